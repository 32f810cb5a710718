"""Takes a sitter from consent to the declaration, a page at a time."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import Signal
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QMainWindow, QWidget

from data_store.failures import StoreUnavailable
from data_store.sittings.clock import Clock
from data_store.sittings.conditions import Tool
from data_store.sittings.paper import Paper, Question
from data_store.sittings.sitting import Background, Draft
from reviewer_app.sitter.pages import ConsentPage, DeclarationPage, OpeningPage, ReadyPage, RulesPage
from reviewer_app.sitter.practice import Practice, practices
from reviewer_app.sitter.preparation import Loader, Preparation
from reviewer_app.sitter.timekeeper import Save
from reviewer_app.window.messages import offer, tell
from task_packs.model.attempts import Ending
from task_packs.model.errors import UserError

if TYPE_CHECKING:
    from reviewer_app.sitter.question import HandIn, QuestionPage

_NOTHING_LEFT = "Since this sitting was given to you, you have seen its items or their tasks' keys."


class SittingWindow(QMainWindow):
    closed = Signal()
    elsewhere_wanted = Signal()
    """The sitter wants to carry on in a copy, as the workspace cannot be saved."""

    def __init__(self, paper: Paper) -> None:
        super().__init__()
        self.setWindowTitle(f"{paper.sitting.name} – Fairmark")
        self._paper, self._warned = paper, False
        self.page = QWidget()
        self._practices: list[Practice] = []
        self._prepared: dict[str, Preparation] = {}
        """Pages that are built, or being built, out of sight; by item."""
        self._question: QuestionPage | None = None
        """The page, while it is an item's."""
        self._loader = Loader(self)

    @property
    def opening(self) -> bool:
        """The sitter has asked for an item, and its page is not yet ready."""
        return isinstance(self.page, OpeningPage)

    def begin(self) -> None:
        """Wherever the sitting had got to."""
        paper = self._paper
        if paper.begun:
            self._open_next()
        elif paper.answered or paper.minutes_for_next() is None:
            self._between()
        elif paper.consented or paper.sitting.informal:
            self._practices = practices(*paper.kinds_of_item())
            self._turn_to(RulesPage(paper.sitting, self._practise, self._open_next, self.close))
            self._loader.later(self._look_ahead)
        else:
            self._turn_to(ConsentPage(paper.sitting, paper.background, self._consent, self.close))
            self._loader.later(lambda: None)

    def carry_on(self, copy: Path, warning: str) -> None:
        """The workspace has moved. A message would take the keys from a sitter who is typing."""
        if type(self.page) is QWidget:
            self.begin()
        if self._question:
            self._question.saved_in(copy)
        if self._saved() and (warning or not self._question):
            tell(self, f"You are now working in {copy}, and your work is saved there.", warning)

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self._saved() and not self._warned:
            self._warned = True
            event.ignore()
            advice = "It is kept while this window is open. Close the window again to leave without it."
            self._not_saved("Your latest work could not be saved.", advice)
            return
        self._turn_to(QWidget())
        self._discard_prepared()
        self.closed.emit()

    def _consent(self, background: Background) -> None:
        with self._saving():
            self._paper.consent(background)
            self.begin()

    def _practise(self) -> None:
        practice = self._practices.pop(0)
        question = practice.question(self._paper.sitting.conditions)
        self._open("Practice", partial(self._prepare_practice, practice), question)

    def _practised(self, practice: Practice, _ending: Ending, _clock: Clock, draft: Draft) -> None:
        self._between(practice.recap(draft.answer))

    def _between(self, news: str = "") -> None:
        paper = self._paper
        if (minutes := paper.minutes_for_next()) is None:
            news = news if paper.sitting.slots else _NOTHING_LEFT
            self._turn_to(DeclarationPage(paper.sitting, news, self._finish))
        else:
            steps = (self._open_next, self.close, self._end_early)
            practise = (self._practices[0].offer, self._practise) if self._practices else None
            self._turn_to(ReadyPage(paper.sitting, self._heading(), minutes, news, *steps, practise))
            self._loader.later(self._look_ahead)

    def _look_ahead(self) -> None:
        """While the sitter reads or rests. Nothing is shown or recorded, and no clock starts."""
        if self._practices and not self._prepare_practice(self._practices[0]).ready:
            self._loader.later(self._look_ahead)
            return
        # Whatever is wrong is told when the sitter asks for the item.
        with suppress(UserError):
            if question := self._paper.peek():
                self._prepare_item(question)

    def _open_next(self) -> None:
        with self._saving():
            if question := self._paper.open_next():
                self._practices = []
                self._open(self._heading(), partial(self._prepare_item, question), question)
            else:
                self._between()

    def _prepare_practice(self, practice: Practice) -> Preparation:
        question = practice.question(self._paper.sitting.conditions)
        return self._prepare("Practice", question, None, partial(self._practised, practice))

    def _prepare_item(self, question: Question) -> Preparation:
        return self._prepare(self._heading(), question, self._paper.save, self._hand_in)

    def _prepare(self, heading: str, question: Question, save: Save | None, hand_in: "HandIn") -> Preparation:
        from reviewer_app.sitter.question import QuestionPage

        paper, item = self._paper, question.instance.item_id
        if (known := self._prepared.get(item)) and known.page.heading != heading:
            self._prepared.pop(item).discard()
        if item not in self._prepared:
            page = QuestionPage(
                self, heading, question, paper.sitting.conditions, paper.folder, save, hand_in
            )
            page.elsewhere_wanted.connect(self.elsewhere_wanted)
            self._prepared[item] = Preparation(page)
        return self._prepared[item]

    def _open(self, heading: str, prepare: Callable[[], Preparation], question: Question) -> None:
        known = self._prepared.get(question.instance.item_id)
        if known and known.ready and known.page.heading == heading:
            self._ask(known, question)
        else:
            self._turn_to(OpeningPage(self._paper.sitting, heading, self.close))
            self._loader.later(lambda: self._ask(prepare(), question))

    def _ask(self, preparation: Preparation, question: Question) -> None:
        from reviewer_app.sitter.menu import add_menu

        page = preparation.page

        def show() -> None:
            del self._prepared[question.instance.item_id]
            if not page.practice:
                self._discard_prepared()
            add_menu(page, self.close, self._end_early)
            self._turn_to(page)
            self._question = page
            # Only now, so that the time taken to lay the item out is not the sitter's.
            page.keeper.start(question.clock)

        def failed() -> None:
            self._discard_prepared()
            self._between()

        preparation.when_ready(show, failed)

    def _discard_prepared(self) -> None:
        while self._prepared:
            self._prepared.popitem()[1].discard()

    def _hand_in(self, ending: Ending, clock: Clock, draft: Draft) -> None:
        with self._saving():
            self._paper.submit(ending, clock, draft)
            self._turn_to(QWidget())
            news = "You skipped that item." if ending is Ending.SKIPPED else "Your answer is saved."
            self._between("Time ran out, and your answer as it stood is saved." if clock.expired else news)

    def _end_early(self) -> None:
        if not self._saved():
            self._not_saved("Your latest work could not be saved, so the sitting stays open.")
            return
        abandoned = "The open item will be recorded as abandoned. " * self._paper.begun
        news = f"{abandoned}Answers that you have submitted stand, and you cannot come back to the rest."
        self._turn_to(DeclarationPage(self._paper.sitting, news, self._finish, self.begin))

    def _finish(self, tools: tuple[Tool, ...], note: str) -> None:
        with self._saving():
            self._paper.finish(tools, note)
            self.close()

    def _heading(self) -> str:
        return f"Question {self._paper.answered + 1} of {len(self._paper.sitting.slots)}"

    def _saved(self) -> bool:
        return not self._question or self._question.save_all()

    @contextmanager
    def _saving(self) -> Iterator[None]:
        try:
            yield
        except StoreUnavailable as error:
            if not self.isVisible():
                raise
            self._not_saved(
                "That could not be saved. Your work is kept while this window is open.", str(error)
            )

    def _not_saved(self, headline: str, detail: str = "") -> None:
        offer(tell(self, headline, detail, problem=True), "Save elsewhere…", self.elsewhere_wanted.emit)

    def _turn_to(self, page: QWidget) -> None:
        if self._question:
            self._question.shut_down()
        self._loader.stop()
        self.page, self._question, self._warned = page, None, False
        self.setCentralWidget(page)
        page.show()
        page.setFocus()
