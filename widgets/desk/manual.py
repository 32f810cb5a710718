"""A manual, read by section or searched."""

from collections.abc import Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QLineEdit, QWidget

from widgets.parts import column, row
from widgets.text.passages import Passage, in_pieces
from widgets.text.view import TextView


class ManualReader(QWidget):
    opened = Signal(int)
    """A section, by its place."""
    searched = Signal(str)

    def __init__(self, headings: Sequence[str]) -> None:
        super().__init__()
        self.sections, self.text = QComboBox(minimumContentsLength=26, maxVisibleItems=20), TextView("Manual")
        self.sections.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.sections.setAccessibleName("Section")
        self.sections.addItems(list(headings))
        self.words = QLineEdit(placeholderText="Search the manual", clearButtonEnabled=True, maxLength=200)
        self.words.setAccessibleName("Search the manual")
        self.sections.activated.connect(self.opened)
        self.words.textEdited.connect(self._typed)
        self._hits: Sequence[tuple[int, str]] = ()
        self.text.toggled.connect(lambda hit: self._hits and self.opened.emit(self._hits[hit][0]))
        self.setLayout(column(row(self.sections, self.words), self.text))
        self.setFocusProxy(self.words)

    def show_section(self, section: int, text: str) -> None:
        self._hits = ()
        self.sections.setCurrentIndex(section)
        self.words.clear()
        self.text.show_passages(list(in_pieces(Passage(0, text))))

    def show_hits(self, hits: Sequence[tuple[int, str]]) -> None:
        """Paragraphs, each with the place of its section."""
        self._hits = hits
        found = [
            Passage(at, text, link=f"Read all of {self.sections.itemText(section)}", bar="faint")
            for at, (section, text) in enumerate(hits)
        ]
        self.text.show_passages(found or [Passage(0, "No paragraph matches. Try other words.")])

    def _typed(self, words: str) -> None:
        if words.strip():
            self.searched.emit(words)
        else:
            self.opened.emit(self.sections.currentIndex())
