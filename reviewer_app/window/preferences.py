"""The user's look and layout. They belong to the computer, not to a workspace."""

from pathlib import Path

from PySide6.QtCore import QSettings

from data_store.home import home
from widgets.theme import TEXT_SIZE, Mode, apply_theme

TEXT_SIZES = range(10, 23)


def preferences() -> QSettings:
    return QSettings(str(home() / "preferences.ini"), QSettings.Format.IniFormat)


def theme_mode() -> Mode:
    modes: dict[object, Mode] = {"light": "light", "dark": "dark"}
    return modes.get(preferences().value("theme"), "system")


def text_size() -> int:
    return {str(size): size for size in TEXT_SIZES}.get(str(preferences().value("text_size")), TEXT_SIZE)


def apply_look() -> None:
    apply_theme(theme_mode(), text_size())


def recent_workspaces() -> list[Path]:
    """The latest first."""
    return [Path(line) for line in str(preferences().value("workspaces", "")).splitlines()]


def remember_workspace(path: Path) -> None:
    paths = list(dict.fromkeys([path, *recent_workspaces()]))[:50]
    preferences().setValue("workspaces", "\n".join(map(str, paths)))
