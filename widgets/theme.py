"""Colours and type. Widgets ask for them by name as they draw, so a change of theme reaches them all."""

import json
from collections.abc import Callable
from functools import cache, lru_cache
from pathlib import Path
from string import Template
from typing import Any, ClassVar, Literal, TypeVar, cast

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QFontDatabase, QFontMetrics, QPalette
from PySide6.QtWidgets import QApplication

import resources

Mode = Literal["system", "light", "dark"]
F = TypeVar("F", bound=Callable[..., Any])

TEXT_SIZE = 13
_FOLDER = Path(resources.__file__).parent / "theme"
_ROLES = {
    "Window": "window",
    "Base": "panel",
    "AlternateBase": "inset",
    "Button": "panel",
    "Light": "panel",
    "WindowText": "text",
    "Text": "text",
    "ButtonText": "text",
    "PlaceholderText": "muted",
    "Highlight": "selection",
    "HighlightedText": "text",
    "Link": "accent",
    "Accent": "accent",
    "Mid": "border",
    "Midlight": "line",
    "Dark": "faint",
    "ToolTipBase": "panel",
    "ToolTipText": "text",
}


class _Look:
    scheme = "light"
    size = TEXT_SIZE
    caches: ClassVar[list[Callable[[], None]]] = []


def kept_until_restyled(most: int | None = None) -> Callable[[F], F]:
    """Caches a function whose results depend on the colours or the size of text."""

    def cached(function: F) -> F:
        kept = lru_cache(most)(function)
        _Look.caches.append(kept.cache_clear)
        return cast(F, kept)

    return cached


def apply_theme(mode: Mode = "system", text_size: int = TEXT_SIZE) -> None:
    app = QApplication.instance()
    assert isinstance(app, QApplication)
    dark = app.styleHints().colorScheme() == Qt.ColorScheme.Dark if mode == "system" else mode == "dark"
    _Look.scheme, _Look.size = "dark" if dark else "light", text_size
    for forget in _Look.caches:
        forget()
    palette = QPalette(colour("panel"), colour("window"))
    for role, name in _ROLES.items():
        palette.setColor(QPalette.ColorRole[role], colour(name))
    for role in ("WindowText", "Text", "ButtonText"):
        palette.setColor(QPalette.ColorGroup.Disabled, QPalette.ColorRole[role], colour("faint"))
    # Otherwise disabled words are etched with a pale ghost.
    palette.setColor(QPalette.ColorGroup.Disabled, QPalette.ColorRole.Light, Qt.GlobalColor.transparent)
    sizes = {"small_size": text_size - 1, "title_size": text_size + 2, "clock_size": text_size + 7}
    style = Template((_FOLDER / "style.qss").read_text(encoding="utf-8"))
    files = {"folder": _FOLDER.as_posix(), "scheme": _Look.scheme}
    if not app.styleSheet():
        app.setStyle("Fusion")
    # Changed in place, a style sheet restyles each widget once for every ancestor that it has.
    app.setStyleSheet("")
    app.setFont(font())
    app.setPalette(palette)
    app.setStyleSheet(style.substitute(_colours(_Look.scheme), **sizes, **files))


def is_dark() -> bool:
    return _Look.scheme == "dark"


@kept_until_restyled()
def colour(name: str) -> QColor:
    """A name from resources/theme. A tone (`accent`, `good`, `bad`, `warn`, `muted`) also has a `_soft`."""
    return QColor(_colours(_Look.scheme)[name])


@kept_until_restyled()
def font(kind: str = "body") -> QFont:
    """`body`, `strong`, `small`, `caption`, `title`, `figures` or `code`."""
    system = QFontDatabase.SystemFont.FixedFont if kind == "code" else QFontDatabase.SystemFont.GeneralFont
    made = QFontDatabase.systemFont(system)
    liked = ["Consolas", "Menlo", "DejaVu Sans Mono"] if kind == "code" else ["Segoe UI", "Inter"]
    made.setFamilies([next(filter(QFontDatabase.hasFamily, liked), made.family())])
    steps = {"small": -1, "caption": -1, "code": -1, "title": 2}
    made.setPixelSize(_Look.size + steps.get(kind, 0))
    if kind in ("strong", "caption", "title"):
        made.setWeight(QFont.Weight.DemiBold)
    if kind == "figures":
        made.setFeature(QFont.Tag("tnum"), 1)
    return made


@kept_until_restyled()
def metrics(kind: str = "body") -> QFontMetrics:
    return QFontMetrics(font(kind))


@cache
def _colours(scheme: str) -> dict[str, str]:
    return dict(json.loads((_FOLDER / f"{scheme}.json").read_bytes()))
