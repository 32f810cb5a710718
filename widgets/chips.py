"""Small rounded buttons that flow over as many lines as they need."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from PySide6.QtCore import QEvent, QRect, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QPainter, QPaintEvent, QPen, QResizeEvent
from PySide6.QtWidgets import QAbstractButton, QMenu, QSizePolicy, QWidget

from widgets.parts import tip, unmarked
from widgets.theme import colour, font, kept_until_restyled, metrics

_GAP = 4
_WIDEST = 250


@dataclass(frozen=True)
class Chip:
    id: str
    text: str
    on: bool = False
    tone: str = ""
    """With a tone the chip keeps its colour, and is ringed when on. Without, it is grey or blue."""
    hint: str = ""


def chip_size(text: str) -> QSize:
    return QSize(min(_width(text) + 18, _WIDEST), metrics("small").height() + 7)


@kept_until_restyled(300)
def _width(text: str) -> int:
    return metrics("small").horizontalAdvance(text)


def draw_pill(painter: QPainter, box: QRect, text: str, tone: str, ring: str = "") -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(QPen(colour(ring), 1.5) if ring else QPen(Qt.PenStyle.NoPen))
    painter.setBrush(colour(f"{tone}_soft"))
    painter.drawRoundedRect(QRectF(box).adjusted(1, 1, -1, -1), box.height() / 2 - 1, box.height() / 2 - 1)
    painter.setPen(colour(tone))
    painter.setFont(font("small"))
    if _width(text) > box.width() - 10:
        text = metrics("small").elidedText(text, Qt.TextElideMode.ElideMiddle, box.width() - 10)
    painter.drawText(box, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextSingleLine, text)


class _Button(QAbstractButton):
    chip = Chip("", "")

    def paintEvent(self, event: QPaintEvent) -> None:
        chip = self.chip
        ring = "text" if self.hasFocus() else "accent" if chip.on else ""
        with QPainter(self) as painter:
            draw_pill(painter, self.rect(), chip.text, chip.tone or ("accent" if chip.on else "muted"), ring)

    def nextCheckState(self) -> None:
        """The bar's owner decides what is on."""


class ChipBar(QWidget):
    clicked = Signal(str)
    height_changed = Signal()

    def __init__(self, name: str, *, one_line: bool = False) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.chips: list[Chip] = []
        self._one_line = one_line
        self._buttons: list[_Button] = []
        self.setSizePolicy(
            QSizePolicy.Policy.Fixed if one_line else QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed
        )
        self.setFixedHeight(0)

    def show_chips(self, chips: Sequence[Chip]) -> None:
        """Buttons are reused, since making widgets is the slow part of moving to the next item."""
        if list(chips) == self.chips:
            return
        self.chips = list(chips)
        while len(self._buttons) < len(chips):
            self._buttons.append(self._new_button())
        for button, chip in zip(self._buttons, chips, strict=False):
            if button.chip != chip:
                button.chip = chip
                button.setAccessibleName(chip.hint or chip.text)
                button.setToolTip(tip(chip.hint))
                button.setChecked(chip.on)
                button.update()
        for place, button in enumerate(self._buttons):
            button.setVisible(place < len(chips))
        self._flow()

    def button(self, chip_id: str) -> QAbstractButton:
        return self._buttons[[chip.id for chip in self.chips].index(chip_id)]

    def offer(self, chip_id: str, choices: Iterable[tuple[str, Callable[[], object]]]) -> None:
        """A menu under that chip."""
        menu, button = QMenu(self), self.button(chip_id)
        menu.aboutToHide.connect(menu.deleteLater)
        for text, run in choices:
            menu.addAction(unmarked(text), run)
        menu.popup(button.mapToGlobal(button.rect().bottomLeft()))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._flow()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.StyleChange:
            self._flow()

    def _new_button(self) -> _Button:
        button = _Button(self)
        button.setCheckable(True)
        button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        button.setCursor(Qt.CursorShape.PointingHandCursor)
        button.clicked.connect(lambda: self.clicked.emit(button.chip.id))
        # A late child would otherwise come last in the window's tab order.
        policy = self.focusPolicy()
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        QWidget.setTabOrder(self._buttons[-1] if self._buttons else self, button)
        self.setFocusPolicy(policy)
        return button

    def _flow(self) -> None:
        x = y = bottom = 0
        for button, chip in zip(self._buttons, self.chips, strict=False):
            size = chip_size(chip.text)
            if not self._one_line:
                size.setWidth(min(size.width(), self.width()))
                if x and x + size.width() > self.width():
                    x, y = 0, y + size.height() + _GAP
            button.setGeometry(x, y, size.width(), size.height())
            x, bottom = x + size.width() + _GAP, y + size.height()
        if bottom != self.maximumHeight():
            self.setFixedHeight(bottom)
            self.height_changed.emit()
        if self._one_line:
            self.setFixedWidth(max(x - _GAP, 0))
