"""Typing into a cell or the formula bar, and pointing at cells to build a formula."""

import re
from dataclasses import dataclass
from typing import cast

from ironcalc import quote_name
from PySide6.QtCore import QEvent, QObject, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit

from task_packs.model.errors import UserError
from widgets.spreadsheet import formulas
from widgets.spreadsheet.areas import Area, Place, references
from widgets.spreadsheet.grid import ARROWS, Grid, Key, Modifier


@dataclass
class _Edit:
    sheet: int
    place: Place
    selection: Area
    box: QLineEdit
    amending: bool
    """After F2 the arrow keys move through the text; otherwise they point at cells, or leave."""
    pointed: tuple[int, int] | None = None
    """The stretch of text that the next move of the selection replaces."""


class Entry(QObject):
    said = Signal(str)
    """A hint or a refusal for the status line."""
    sheet_wanted = Signal(int)

    def __init__(self, grid: Grid) -> None:
        super().__init__(grid)
        self._grid, self._book = grid, grid.book
        self._edit: _Edit | None = None
        self._steering = False
        self.bar, self.in_cell = QLineEdit(), QLineEdit(grid.viewport())
        self.bar.setAccessibleName("Formula bar")
        self.in_cell.setAccessibleName("Cell")
        self.in_cell.setStyleSheet(
            "border: 2px solid palette(link); border-radius: 0; padding: 0; min-height: 0"
        )
        self.in_cell.hide()
        for box in (self.bar, self.in_cell):
            box.installEventFilter(self)
            box.textEdited.connect(self._typed)
        grid.typed.connect(self.begin)
        grid.opened.connect(self._amend)
        grid.pressed_away.connect(self.commit_unless_pointing)
        grid.moved.connect(self._moved)
        for bar in (grid.verticalScrollBar(), grid.horizontalScrollBar()):
            bar.valueChanged.connect(self._place_box)
            bar.rangeChanged.connect(self._place_box)

    @property
    def editing(self) -> bool:
        return self._edit is not None

    def unfinished(self) -> tuple[int, Place, str]:
        """The sheet and cell that the person is at, and what they have typed there but not entered."""
        edit = self._edit
        return (
            (edit.sheet, edit.place, edit.box.text()) if edit else (self._book.sheet, self._grid.anchor, "")
        )

    def begin(self, text: str, box: QLineEdit | None = None, *, amending: bool = False) -> None:
        if self._edit:
            self._edit.box.setFocus()
            self._edit.box.insert(text)
            return
        self._book.settle_sheets()
        self._edit = _Edit(
            self._book.sheet, self._grid.anchor, self._grid.area, box or self.in_cell, amending
        )
        self._grid.copied = None
        if self._grid.isVisible():
            self._grid.scrollTo(self._grid.currentIndex())
        self._show(text, len(text))
        self._edit.box.setFocus()

    def commit(self, *, over_selection: bool = False) -> bool:
        """False where the formula cannot be entered, and so is still being typed."""
        if (edit := self._edit) is None:
            return True
        self._go_home(edit)
        try:
            if over_selection or self._book.changing or edit.box.text() != self._book.content(edit.place):
                self._book.enter(edit.place, edit.box.text(), edit.selection if over_selection else None)
        except UserError as error:
            self.said.emit(f"⚠ {error}")
            edit.box.setFocus()
            return False
        self._finish(edit, keep_selection=over_selection)
        return True

    def commit_unless_pointing(self) -> bool:
        self._grid.held = not (self._can_point() or self.commit())
        return not self._grid.held

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.MouseButtonPress:
            if self._edit:
                self._edit.box, self._edit.amending, self._edit.pointed = cast(QLineEdit, watched), True, None
            else:
                self.begin(self.bar.text(), self.bar, amending=True)
        elif event.type() == QEvent.Type.KeyPress:
            if not self._edit:
                self.begin(self.bar.text(), self.bar, amending=True)
            return self._pressed(cast(_Edit, self._edit), cast(QKeyEvent, event))
        return False

    def _pressed(self, edit: _Edit, event: QKeyEvent) -> bool:
        key, control = event.key(), bool(event.modifiers() & Modifier.ControlModifier)
        if key == Key.Key_Tab and (offered := self._completions()):
            before = re.sub(r"[A-Za-z.]+$", f"{offered[0]}(", self._before_cursor())
            self._show(before + edit.box.text()[edit.box.cursorPosition() :], len(before))
        elif key in (Key.Key_Return, Key.Key_Enter, Key.Key_Tab, Key.Key_Backtab):
            if self.commit(over_selection=control) and not control:
                self._grid.advance(event)
        elif key == Key.Key_Escape:
            self._go_home(edit)
            self._finish(edit, keep_selection=True)
        elif key == Key.Key_F2:
            edit.amending, edit.pointed = not edit.amending, None
        elif key == Key.Key_F4:
            edit.pointed = None
            self._show(*self._book.cycled(edit.box.text(), edit.box.cursorPosition()))
        elif key in ARROWS and not edit.amending:
            if self.commit_unless_pointing():
                self._grid.navigate(event)
        else:
            return False
        return True

    def _amend(self) -> None:
        if not self._edit:
            self.begin(self._book.content(self._grid.anchor), amending=True)

    def _before_cursor(self) -> str:
        box = self._edit.box if self._edit else None
        return box.text()[: box.cursorPosition()] if box and box.text().startswith(("=", "+", "-")) else ""

    def _can_point(self) -> bool:
        before = self._before_cursor().rstrip()
        after_operator = before.endswith(tuple("=+-*/^(,;:<>&")) and before.count('"') % 2 == 0
        return self._edit is not None and (self._edit.pointed is not None or after_operator)

    def _completions(self) -> list[str]:
        word = re.search(r"[-=+*/^(,;<>& ]([A-Za-z][A-Za-z.]*)$", self._before_cursor())
        return [name for name in formulas.FUNCTIONS if name.startswith(word[1].upper())] if word else []

    def _moved(self) -> None:
        if (edit := self._edit) is None:
            self.bar.setText(self._book.content(self._grid.anchor))
            self.bar.setCursorPosition(0)
        elif not self._steering and self._can_point():
            sheet = (
                ""
                if self._book.sheet == edit.sheet
                else f"{quote_name(self._book.sheets[self._book.sheet])}!"
            )
            start, end = edit.pointed or (edit.box.cursorPosition(),) * 2
            text, name = edit.box.text(), sheet + self._grid.area.name
            edit.pointed = (start, start + len(name))
            self._show(text[:start] + name + text[end:], edit.pointed[1])
            edit.box.setFocus()

    def sheet_shown(self, place: Place) -> None:
        """Another sheet has come up. A formula that is being typed carries on in the bar."""
        self._steering = True
        self._grid.select(place)
        self._steering = False
        if edit := self._edit:
            cursor = edit.box.cursorPosition()
            edit.box = edit.box if self._book.sheet == edit.sheet else self.bar
            self._show(edit.box.text(), cursor)
            edit.box.setFocus()
        else:
            self._grid.setFocus()

    def _typed(self, text: str) -> None:
        if not self._edit:
            self.begin(text, self.bar, amending=True)
        edit = cast(_Edit, self._edit)
        edit.box, edit.pointed = cast(QLineEdit, self.sender()), None
        if self._book.sheet == edit.sheet and self._grid.area != Area.at(edit.place):
            self._go_home(edit)
        self._show(text, edit.box.cursorPosition())

    def _show(self, text: str, cursor: int) -> None:
        edit = cast(_Edit, self._edit)
        for box in (self.bar, self.in_cell):
            if box.text() != text:
                box.setText(text)
        edit.box.setCursorPosition(cursor)
        sheets = self._book.sheets
        named = references(text) if formulas.is_formula(text) else ()
        if formulas.is_formula(text):
            # So that it is ready by the time that the first formula is.
            self._book.calculator.helper.start()
        here = sheets[self._book.sheet].casefold()
        self._grid.outlined = [
            ref.area for ref in named if (ref.sheet or sheets[edit.sheet]).casefold() == here
        ]
        self._grid.viewport().update()
        self._place_box()
        function, offered = formulas.open_function(self._before_cursor()), self._completions()
        arguments = formulas.FUNCTIONS.get(function, "").replace(
            ",", "," if self._book.decimal_mark == "." else ";"
        )
        hint = f"{function}({arguments})" if arguments else ""
        self.said.emit(f"Tab for {'   '.join(offered[:5])}" if offered else hint)

    def _place_box(self) -> None:
        if edit := self._edit:
            room = self._grid.rectangle(Area.at(edit.place)).adjusted(-1, -1, 1, 1)
            wanted = self.in_cell.fontMetrics().horizontalAdvance(self.in_cell.text()) + 16
            edge = self._grid.viewport().width()
            room.setWidth(max(room.width(), min(wanted, max(edge - room.left(), edge // 2))))
            if room.left() < edge < room.right():
                room.moveRight(edge)
            self.in_cell.setGeometry(room)
            self.in_cell.setVisible(self._book.sheet == edit.sheet)

    def _go_home(self, edit: _Edit) -> None:
        edit.pointed = None
        if self._book.sheet != edit.sheet:
            self.sheet_wanted.emit(edit.sheet)
        self._steering = True
        self._grid.select(edit.place)
        self._steering = False

    def _finish(self, edit: _Edit, *, keep_selection: bool) -> None:
        self._edit, self._grid.outlined, self._grid.held = None, [], False
        self._grid.setFocus()
        self.in_cell.hide()
        self._grid.select_area(edit.selection if keep_selection else Area.at(edit.place))
