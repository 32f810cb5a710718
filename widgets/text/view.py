"""Selecting and folding passages, by mouse and by keyboard."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import (
    QContextMenuEvent,
    QGuiApplication,
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
    QTextCursor,
    QWheelEvent,
)
from PySide6.QtWidgets import QMenu

from widgets.parts import offered_actions
from widgets.text.column import PassageColumn, Point
from widgets.text.drawing import Drawn

_Key, _Move = QKeySequence.StandardKey, QTextCursor.MoveOperation
_MOVES = {
    "NextChar": (_Move.NextCharacter, 1),
    "PreviousChar": (_Move.PreviousCharacter, -1),
    "NextWord": (_Move.NextWord, 1),
    "PreviousWord": (_Move.PreviousWord, -1),
    "NextLine": (_Move.Down, 1),
    "PreviousLine": (_Move.Up, -1),
    "StartOfLine": (_Move.StartOfLine, 0),
    "EndOfLine": (_Move.EndOfLine, 0),
}


class TextView(PassageColumn):
    _sliding: Drawn | None = None
    _selecting = False

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.viewport().setMouseTracking(True)

    def copy(self) -> None:
        if text := self.selected_text():
            QGuiApplication.clipboard().setText(text)

    def select_all(self) -> None:
        if self.passages:
            self.held, self.caret = (0, 0), self._end_of(len(self.passages) - 1)
            self.viewport().update()
            self.selection_changed.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not self.passages:
            event.ignore()
            return
        row, position = self.caret or (self.top, 0)
        step = {Qt.Key.Key_Down: 1, Qt.Key.Key_Up: -1}.get(Qt.Key(event.key()))
        for name, (move, onward) in _MOVES.items():
            extend = event.matches(_Key[f"Select{name}"])
            if extend or event.matches(_Key[f"MoveTo{name}"]):
                self.held = self.held or (row, position)
                self.place_caret(self._moved(row, position, move, onward), extend=extend)
                return
        if event.matches(_Key.Copy):
            self.copy()
        elif event.matches(_Key.SelectAll):
            self.select_all()
        elif event.matches(_Key.MoveToStartOfDocument):
            self.place_caret((0, 0))
        elif event.matches(_Key.MoveToEndOfDocument):
            self.place_caret(self._end_of(len(self.passages) - 1))
        elif step and event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            others = range(row + step, len(self.passages) if step > 0 else -1, step)
            starts = (other for other in others if not self.passages[other].start)
            self.place_caret((next(starts, row) if self.caret else row, 0))
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space):
            self.toggled.emit(self.passages[row].ref)
        else:
            super().keyPressEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() != Qt.MouseButton.LeftButton or not (
            found := self._under(event.position().toPoint())
        ):
            return
        row, drawn, point = found
        if _folds(drawn, point):
            self.toggled.emit(drawn.passage.ref)
        elif drawn.boxes.slider.contains(point):
            self._sliding = drawn
            self.mouseMoveEvent(event)
        else:
            self._selecting = True
            extend = bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
            self.place_caret((row, drawn.position_at(point)), extend=extend)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if not (found := self._under(event.position().toPoint())):
            return
        row, drawn, point = found
        if self._sliding:
            track, overflow = self._sliding.boxes.slider, self._sliding.overflow
            self._sliding.slide(
                (point.x() - track.left()) * (1 + overflow / track.width()) - track.width() / 2
            )
            self.viewport().update()
        elif self._selecting:
            self.place_caret((row, drawn.position_at(point)), extend=True)
        else:
            shape = (
                Qt.CursorShape.IBeamCursor if drawn.boxes.body.contains(point) else Qt.CursorShape.ArrowCursor
            )
            self.viewport().setCursor(Qt.CursorShape.PointingHandCursor if _folds(drawn, point) else shape)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._sliding, self._selecting = None, False

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        found = self._under(event.position().toPoint())
        if found and found[1].boxes.body.contains(found[2]):
            row, drawn, point = found
            cursor = QTextCursor(drawn.page.document)
            cursor.setPosition(drawn.position_at(point))
            cursor.select(QTextCursor.SelectionType.WordUnderCursor)
            self.held = (row, cursor.selectionStart())
            self.place_caret((row, cursor.selectionEnd()), extend=True)

    def wheelEvent(self, event: QWheelEvent) -> None:
        turn = event.angleDelta()
        sideways = turn.y() if event.modifiers() & Qt.KeyboardModifier.ShiftModifier else 0
        sideways = sideways or (turn.x() if abs(turn.x()) > abs(turn.y()) else 0)
        if sideways and (found := self._under(event.position().toPoint())):
            found[1].slide(found[1].slid - sideways)
            self.viewport().update()
        else:
            super().wheelEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if self.caret == self.held and (found := self._under(event.pos())):
            self.place_caret((found[0], found[1].position_at(found[2])))
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.addAction("Copy", self.copy).setEnabled(self.caret != self.held)
        menu.addAction("Select all", self.select_all)
        menu.addActions(offered_actions(self))
        menu.popup(event.globalPos())

    def _under(self, point: QPoint) -> tuple[int, Drawn, QPoint] | None:
        """The nearest visible row, with the point measured from its top."""
        rows = list(self.visible_rows())
        if not rows:
            return None
        row, y = next((found for found in reversed(rows) if found[1] <= point.y()), rows[0])
        return row, self.drawn(row), point - QPoint(0, y)

    def _moved(self, row: int, position: int, move: QTextCursor.MoveOperation, onward: int) -> Point:
        cursor = QTextCursor(self.drawn(row).page.document)
        cursor.setPosition(position)
        cursor.movePosition(move)
        if cursor.position() != position or not onward:
            return row, cursor.position()
        if not 0 <= row + onward < len(self.passages):
            return self._end_of(row) if onward > 0 else (row, 0)
        return (row + 1, 0) if onward > 0 else self._end_of(row - 1)

    def _end_of(self, row: int) -> Point:
        return row, self.drawn(row).page.document.characterCount() - 1


def _folds(drawn: Drawn, point: QPoint) -> bool:
    on_heading = drawn.passage.folded is not None and drawn.boxes.heading.contains(point)
    return on_heading or drawn.boxes.link.contains(point)
