"""A box for one cell of Python."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QTextCursor
from PySide6.QtWidgets import QPlainTextEdit

_INDENT = " " * 4


class CodeEditor(QPlainTextEdit):
    run_asked = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Python code")
        self.setPlaceholderText("Type Python here. Shift+Enter runs it; Alt+Up brings back earlier code.")
        self._history: list[str] = []
        self._back, self._typed = 0, ""

    def remember(self, code: str) -> None:
        self._history.append(code)
        self._back = 0

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, held = event.key(), event.modifiers()
        cursor = self.textCursor()
        before = cursor.block().text()[: cursor.positionInBlock()]
        if key in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            if held & Qt.KeyboardModifier.ShiftModifier:
                self.run_asked.emit()
            else:
                indent = before[: len(before) - len(before.lstrip())]
                self.insertPlainText(f"\n{indent}{_INDENT if before.rstrip().endswith(':') else ''}")
        elif key == Qt.Key.Key_Tab:
            self.insertPlainText(_INDENT)
        elif (
            key == Qt.Key.Key_Backspace
            and before.endswith(_INDENT)
            and not (before.strip() or cursor.hasSelection())
        ):
            for _ in _INDENT:
                cursor.deletePreviousChar()
        elif key in (Qt.Key.Key_Up, Qt.Key.Key_Down) and held & Qt.KeyboardModifier.AltModifier:
            self._recall(1 if key == Qt.Key.Key_Up else -1)
        elif key == Qt.Key.Key_Backtab:
            self.focusPreviousChild()
        else:
            super().keyPressEvent(event)

    def _recall(self, step: int) -> None:
        if not self._back:
            self._typed = self.toPlainText()
        self._back = max(0, min(self._back + step, len(self._history)))
        self.setPlainText(self._history[-self._back] if self._back else self._typed)
        self.moveCursor(QTextCursor.MoveOperation.End)
