"""Finds a class from everyday words."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLineEdit, QWidget

from task_packs.model.exhibits import Cell
from widgets.markup import Page, link, paragraph, words
from widgets.parts import column


class ClassSearch(QWidget):
    searched = Signal(str)
    followed = Signal(str, str)
    """A table's id, and a code to look up in it."""

    def __init__(self, onward: Mapping[str, str]) -> None:
        """`onward` holds the titles of the tables that a class leads to, by id."""
        super().__init__()
        self._onward = onward
        self.words = QLineEdit(
            placeholderText="What does the business do?", clearButtonEnabled=True, maxLength=200
        )
        self.words.setAccessibleName("Search the classes")
        self.found = Page("Classes")
        self.words.textChanged.connect(self.searched)
        self.found.followed.connect(lambda target: self.followed.emit(*target.split("/", 1)))
        self.setLayout(column(self.words, self.found))
        self.setFocusProxy(self.words)

    def show_classes(self, rows: Sequence[Sequence[Cell]]) -> None:
        """Each row is a code, a title, a description and everyday names."""
        entries = (
            paragraph(words(f"{code}  {title}", strong=True), gap=10)
            + paragraph(words(str(description)), words(f"Also called: {names}.", "muted", small=True), gap=1)
            + paragraph(
                " · ".join(link(name, f"{table}/{code}", small=True) for table, name in self._onward.items()),
                gap=1,
            )
            for code, title, description, names in rows
        )
        advice = (
            "No class matches. Try other words."
            if self.words.text().strip()
            else "Try “plumber”, “taco truck” or a code."
        )
        self.found.show_html("".join(entries) or paragraph(words(advice, "muted")))
