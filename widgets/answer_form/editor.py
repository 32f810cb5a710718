"""What every field's editor provides, and the editor of free text."""

from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QLabel, QLineEdit, QPlainTextEdit, QSizePolicy, QVBoxLayout, QWidget

from task_packs.model.forms import Text


def wrapped(text: str = "", role: str = "") -> QLabel:
    """Plain text that never widens its column."""
    label = QLabel(text, wordWrap=True, textFormat=Qt.TextFormat.PlainText)
    label.setProperty("role", role)
    label.setMinimumWidth(1)
    label.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
    return label


class Editor(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.column = QVBoxLayout(self)
        self.column.setContentsMargins(0, 0, 0, 0)
        self.column.setSpacing(4)

    def value(self) -> Any:
        """As an answer holds it; None where nothing can be read."""
        raise NotImplementedError

    def problem(self) -> str:
        """Why what was typed cannot be taken as it stands."""
        return ""

    def complete(self) -> bool:
        return self.value() is not None

    def draft(self) -> Any:
        """Exactly what was typed, as JSON values."""
        return self.value()

    def restore(self, draft: Any) -> None:
        raise NotImplementedError


class TextEditor(Editor):
    def __init__(self, field: Text) -> None:
        super().__init__()
        self.box = QLineEdit() if field.marked_by == "match" else QPlainTextEdit(tabChangesFocus=True)
        self.box.setAccessibleName(field.label)
        self.box.setMaximumHeight(self.fontMetrics().height() * (7 if field.scored else 4))
        self.box.textChanged.connect(self.changed)
        self.column.addWidget(self.box)
        self.setFocusProxy(self.box)

    def value(self) -> str | None:
        return self.draft().strip() or None

    def draft(self) -> str:
        return self.box.text() if isinstance(self.box, QLineEdit) else self.box.toPlainText()

    def restore(self, draft: str) -> None:
        if isinstance(self.box, QLineEdit):
            self.box.setText(draft)
        else:
            self.box.setPlainText(draft)
