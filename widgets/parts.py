"""The small pieces that every screen is made of. Text given to them is shown as text."""

from collections.abc import Callable
from html import escape
from typing import TypeVar

from PySide6.QtCore import QEvent, QRect, QSize, Qt
from PySide6.QtGui import QAction, QColor, QEnterEvent, QKeyEvent, QLinearGradient, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

from widgets.theme import colour

L = TypeVar("L", bound=QBoxLayout)

_FADE = 28

STRETCH = None
Part = QWidget | QLayout | None


def label(text: str = "", role: str = "", *, wrap: bool = False) -> QLabel:
    """Roles: `title`, `strong`, `caption`, `muted`, `warning`."""
    made = QLabel(text, textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)
    made.setProperty("role", role)
    return made


class OneLine(QLabel):
    """A label that gives way with an ellipsis, and never widens its panel."""

    def __init__(self, text: str = "", role: str = "") -> None:
        super().__init__(text, textFormat=Qt.TextFormat.PlainText)
        self.setProperty("role", role)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)

    def minimumSizeHint(self) -> QSize:
        return QSize(24, self.fontMetrics().height())

    def sizeHint(self) -> QSize:
        return QSize(self.fontMetrics().horizontalAdvance(self.text()) + 2, self.fontMetrics().height())

    def enterEvent(self, event: QEnterEvent) -> None:
        self.setToolTip(tip(self.text()) if self.sizeHint().width() > self.width() else "")

    def paintEvent(self, event: QPaintEvent) -> None:
        text = self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, self.width())
        with QPainter(self) as painter:
            painter.drawText(self.rect(), self.alignment() | Qt.TextFlag.TextSingleLine, text)


def button(text: str, run: Callable[[], object] | None = None, role: str = "") -> QPushButton:
    """Roles: `primary`, `link`, `tab`."""
    made = QPushButton(unmarked(text), autoDefault=False)
    made.setProperty("role", role)
    made.setCursor(Qt.CursorShape.PointingHandCursor)
    if run:
        made.clicked.connect(lambda: run())
    return made


def unmarked(text: str) -> str:
    """For buttons and menus, which would take an ampersand for a shortcut."""
    return text.replace("&", "&&")


def tip(text: str) -> str:
    """For tooltips, which would take anything that looks like HTML for HTML."""
    return f"<p style='white-space: pre-wrap'>{escape(text)}</p>" if text else ""


def row(*parts: Part, spacing: int = 6, margin: int = 0) -> QHBoxLayout:
    return _filled(QHBoxLayout(), parts, spacing, margin)


def column(*parts: Part, spacing: int = 6, margin: int = 0) -> QVBoxLayout:
    return _filled(QVBoxLayout(), parts, spacing, margin)


def frame(layout: QLayout, role: str = "panel") -> QFrame:
    """Roles: `panel`, `bar`, `inset`, `notice`, or nothing for a plain holder."""
    made = QFrame()
    made.setProperty("role", role)
    made.setLayout(layout)
    return made


def scrolled(content: QWidget) -> QScrollArea:
    area = QScrollArea(widgetResizable=True)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    content.setObjectName("scrolled")
    area.setWidget(content)
    return area


def empty_state(headline: str, advice: str, *buttons: QPushButton) -> QFrame:
    """An empty screen that says what to do next."""
    labels = (label(headline, "title", wrap=True), label(advice, wrap=True))
    for text in labels:
        text.setAlignment(Qt.AlignmentFlag.AlignCenter)
    return frame(column(STRETCH, *labels, row(STRETCH, *buttons, STRETCH), STRETCH, spacing=12, margin=16))


def _filled(layout: L, parts: tuple[Part, ...], spacing: int, margin: int) -> L:
    layout.setSpacing(spacing)
    layout.setContentsMargins(margin, margin, margin, margin)
    for part in parts:
        if part is None:
            layout.addStretch(1)
        elif isinstance(part, QWidget):
            layout.addWidget(part)
        else:
            layout.addLayout(part)
    return layout


def fade_edge(painter: QPainter, box: QRect) -> None:
    """Where a table runs on past the right edge, so that part of a figure is not read as the whole."""
    clear, strip = QColor(colour("panel")), box.adjusted(box.width() - _FADE, 0, 0, 0)
    clear.setAlpha(0)
    fading = QLinearGradient(strip.topLeft(), strip.topRight())
    fading.setColorAt(0, clear)
    fading.setColorAt(1, colour("panel"))
    painter.fillRect(strip, fading)


def swallows_letters(event: QEvent) -> bool:
    """For a form's `event`: while it has the focus, plain keys are typing and not the window's shortcuts."""
    commands = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier
    if event.type() != QEvent.Type.ShortcutOverride or not isinstance(event, QKeyEvent):
        return False
    if event.modifiers() & commands or event.key() == Qt.Key.Key_F1:
        return False
    event.accept()
    return True


def offered_actions(widget: QWidget) -> list[QAction]:
    """For a context menu: the actions added to the widget, or to the nearest holder that has any."""
    holder: QWidget | None = widget
    while holder and not holder.isWindow() and not holder.actions():
        holder = holder.parentWidget()
    return holder.actions() if holder and not holder.isWindow() else []
