"""Takes a sitter from consent to the declaration, a page at a time."""

from PySide6.QtCore import Signal
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QMainWindow, QWidget

from data_store.sittings.clock import Clock
from data_store.sittings.conditions import Tool
from data_store.sittings.paper import Paper, Question
from data_store.sittings.sitting import Background, Draft
from reviewer_app.sitter.menu import add_menu
from reviewer_app.sitter.pages import ConsentPage, DeclarationPage, ReadyPage, RulesPage
from reviewer_app.sitter.practice import practice_question, practice_recap
from reviewer_app.sitter.question import HandIn, QuestionPage
from reviewer_app.sitter.timekeeper import Save
from reviewer_app.window.messages import tell
from task_packs.model.attempts import Ending

_NOTHING_LEFT = "Since this sitting was given to you, you have seen its items or their tasks' keys."


class SittingWindow(QMainWindow):
    closed = Signal()

    def __init__(self, paper: Paper) -> None:
        super().__init__()
        self.setWindowTitle(f"{paper.sitting.name} – Fairmark")
        self._paper, self._warned = paper, False
        self.page = QWidget()

    def begin(self) -> None:
        """Wherever the sitting had got to."""
        paper = self._paper
        if paper.begun:
            self._open_next()
        elif paper.answered or paper.minutes_for_next() is None:
            self._between()
        elif paper.consented or paper.sitting.informal:
            self._turn_to(RulesPage(paper.sitting, self._practise, self._open_next, self.close))
        else:
            self._turn_to(ConsentPage(paper.sitting, paper.background, self._consent, self.close))

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self._saved() and not self._warned:
            self._warned = True
            event.ignore()
            advice = "It is kept while this window is open. Close the window again to leave without it."
            tell(self, "Your latest work could not be saved.", advice, problem=True)
            return
        self._turn_to(QWidget())
        self.closed.emit()

    def _consent(self, background: Background) -> None:
        self._paper.consent(background)
        self.begin()

    def _practise(self) -> None:
        question = practice_question(hard_stop=self._paper.sitting.conditions.hard_stop)
        self._ask("Practice", question, lambda *_: None, self._practised)

    def _practised(self, _ending: Ending, _clock: Clock, draft: Draft) -> None:
        self._between(practice_recap(draft.answer))

    def _between(self, news: str = "") -> None:
        paper = self._paper
        if (minutes := paper.minutes_for_next()) is None:
            news = news if paper.sitting.slots else _NOTHING_LEFT
            self._turn_to(DeclarationPage(paper.sitting, news, self._finish))
        else:
            steps = (self._open_next, self.close, self._end_early)
            self._turn_to(ReadyPage(paper.sitting, self._heading(), minutes, news, *steps))

    def _open_next(self) -> None:
        if question := self._paper.open_next():
            self._ask(self._heading(), question, self._paper.save, self._hand_in)
        else:
            self._between()

    def _ask(self, heading: str, question: Question, save: Save, hand_in: HandIn) -> None:
        paper = self._paper
        page = QuestionPage(heading, question, paper.sitting.conditions, paper.folder, save, hand_in)
        add_menu(page, self.close, self._end_early)
        self._turn_to(page)
        # Only now, so that the time taken to lay the item out is not the sitter's.
        page.keeper.start()

    def _hand_in(self, ending: Ending, clock: Clock, draft: Draft) -> None:
        self._paper.submit(ending, clock, draft)
        self._turn_to(QWidget())
        news = "You skipped that item." if ending is Ending.SKIPPED else "Your answer is saved."
        self._between("Time ran out, and your answer as it stood is saved." if clock.expired else news)

    def _end_early(self) -> None:
        if not self._saved():
            tell(self, "Your latest work could not be saved, so the sitting stays open.", problem=True)
            return
        abandoned = "The open item will be recorded as abandoned. " * self._paper.begun
        news = f"{abandoned}Answers that you have submitted stand, and you cannot come back to the rest."
        self._turn_to(DeclarationPage(self._paper.sitting, news, self._finish, self.begin))

    def _finish(self, tools: tuple[Tool, ...], note: str) -> None:
        self._paper.finish(tools, note)
        self.close()

    def _heading(self) -> str:
        return f"Question {self._paper.answered + 1} of {len(self._paper.sitting.slots)}"

    def _saved(self) -> bool:
        return not isinstance(self.page, QuestionPage) or self.page.save_all()

    def _turn_to(self, page: QWidget) -> None:
        if isinstance(self.page, QuestionPage):
            self.page.shut_down()
        self.page, self._warned = page, False
        self.setCentralWidget(page)
        page.show()
        page.setFocus()
