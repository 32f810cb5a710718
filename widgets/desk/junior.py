"""A conversation with the junior underwriter."""

from collections.abc import Mapping, Sequence
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QLineEdit, QMenu, QWidget

from widgets.markup import Page, card, paragraph, words
from widgets.parts import button, column, label, row, unmarked


class JuniorPanel(QWidget):
    asked = Signal(str)

    def __init__(self, topics: Mapping[str, Mapping[str, str]]) -> None:
        """`topics` holds, for each group, its topics' names and the questions that ask for them."""
        super().__init__()
        self.talk, self.allowance = Page("Conversation"), label(role="muted", wrap=True)
        self.question = QLineEdit(placeholderText="Ask in your own words, or pick topics", maxLength=600)
        self.question.setAccessibleName("Question for the junior")
        self.topics, self.send = button("Topics ▾"), button("Ask", self._ask, "primary")
        menu = QMenu(self.topics)
        for group, questions in topics.items():
            submenu = menu.addMenu(unmarked(group))
            for name, question in questions.items():
                submenu.addAction(unmarked(name), partial(self._add, question))
        self.topics.setMenu(menu)
        self.question.returnPressed.connect(self._ask)
        self.setLayout(column(self.talk, row(self.topics, self.question, self.send), self.allowance))
        self.setFocusProxy(self.question)

    def show_talk(self, exchanges: Sequence[tuple[str, str]], allowance: str, *, may_ask: bool) -> None:
        said = [
            paragraph(
                words("The junior holds the applicant's file, and tells you only what you ask.", "muted")
            )
        ]
        for question, reply in exchanges:
            said.append(paragraph(words("You:", strong=True), words(question), gap=10))
            said.append(card("muted", paragraph(words(reply), gap=0)))
        self.talk.show_html("".join(said))
        self.talk.moveCursor(QTextCursor.MoveOperation.End)
        self.allowance.setText(allowance)
        for control in (self.question, self.topics, self.send):
            control.setEnabled(may_ask)

    def _add(self, question: str) -> None:
        """Not sent at once, so that one question can carry several topics, as a model's can."""
        self.question.setText(f"{self.question.text()} {question}".strip())
        self.question.setFocus()

    def _ask(self) -> None:
        if question := self.question.text().strip():
            self.question.clear()
            self.asked.emit(question)
