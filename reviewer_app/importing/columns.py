"""One sheet's columns, each with an example and a choice of what it holds."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QComboBox, QFrame, QSizePolicy, QWidget

from task_packs.importers.spreadsheets.headings import Role
from task_packs.importers.spreadsheets.preview import SheetSeen
from widgets.parts import STRETCH, OneLine, column, frame, row, tip


class RoleBox(QComboBox):
    def __init__(self, heading: str) -> None:
        super().__init__(maxVisibleItems=len(Role))
        self.setAccessibleName(f"What the column {heading} holds")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.addItems([role.label for role in Role])

    def wheelEvent(self, event: QWheelEvent) -> None:
        """Scrolling the list of columns must not change one."""
        event.ignore()


class Columns(QWidget):
    chosen = Signal(str, object)
    """A heading and its role."""

    def __init__(self) -> None:
        super().__init__()
        self.boxes: list[RoleBox] = []
        self._examples: list[OneLine] = []
        self._headings: list[str] = []
        self._lines: list[QFrame] = []
        self._column = column(STRETCH, spacing=6)
        self._column.setContentsMargins(0, 0, 6, 0)
        self.setLayout(self._column)

    def show_sheet(self, sheet: SheetSeen) -> None:
        """The same headings keep their boxes, and with them the focus."""
        if (headings := [heading.text for heading, _ in sheet.columns]) != self._headings:
            self._build(headings)
        for (heading, example), box, shown in zip(sheet.columns, self.boxes, self._examples, strict=True):
            box.setCurrentIndex(list(Role).index(heading.role))
            shown.setText(example or "(empty)")
            shown.setToolTip(tip(example))

    def _build(self, headings: list[str]) -> None:
        for line in self._lines:
            line.hide()
            line.deleteLater()
        self._headings, self.boxes = headings, [RoleBox(heading) for heading in headings]
        self._examples, self._lines = [OneLine(role="muted") for _ in headings], []
        for at, (heading, box, example) in enumerate(zip(headings, self.boxes, self._examples, strict=True)):
            box.activated.connect(partial(self._choose, heading))
            words = frame(column(OneLine(heading, "strong"), example, spacing=0), "")
            words.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            pair = row(words, box)
            pair.setStretch(0, 1)
            self._lines.append(frame(pair, ""))
            self._column.insertWidget(at, self._lines[-1])

    def _choose(self, heading: str, index: int) -> None:
        self.chosen.emit(heading, list(Role)[index])
