"""Marks free-text answers one at a time, with nothing to say whether a person or a model wrote them."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QLineEdit, QPlainTextEdit, QWidget

from data_store.exposure import Exposure, expose
from data_store.sittings.free_text import Waiting, give_mark
from reviewer_app.window.context import Context
from task_packs.model.forms import show_answer
from task_packs.model.verdicts import Outcome
from task_packs.model.wording import counted
from widgets.exhibits.item_view import ItemView
from widgets.parts import STRETCH, OneLine, button, column, frame, label, row


class MarkingDesk(QWidget):
    done = Signal()

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self._shown: Waiting | None = None
        self._waiting: Sequence[Waiting] = ()
        self.title, self.left, self.item = OneLine(role="title"), label(role="muted"), ItemView()
        self.key, self.answer = _text("The key"), _text("The answer to mark")
        self.note = QLineEdit(placeholderText="Why, if it is not plain. Optional.")
        self.note.setAccessibleName("Why")
        self.marks = {}
        for key, outcome in zip("123", (Outcome.CORRECT, Outcome.PARTIAL, Outcome.INCORRECT), strict=True):
            self.marks[outcome] = button(
                f"{outcome.sign} {outcome.label}  ({key})", partial(self._mark, outcome)
            )
            QShortcut(QKeySequence(key), self, partial(self._mark, outcome), autoRepeat=False)
        marking = column(
            row(label("Mark free text", "title"), STRETCH, self.left),
            label("People's and models' answers are mixed, and your own are left out.", "muted", wrap=True),
            label("The key", "caption"),
            self.key,
            label("The answer to mark", "caption"),
            self.answer,
            self.note,
            row(*self.marks.values(), STRETCH, button("Back", self.done.emit)),
            spacing=8,
            margin=12,
        )
        whole = row(frame(column(self.title, self.item, margin=12)), frame(marking), spacing=8)
        for at in (0, 1):
            whole.setStretch(at, 1)
        self.setLayout(whole)
        self.setFocusProxy(self.marks[Outcome.CORRECT])

    def show_next(self, waiting: Sequence[Waiting]) -> None:
        self._waiting = waiting
        if not waiting:
            self._shown = None
            self.done.emit()
            return
        item, workspace, person = waiting[0].item, self._context.workspace, self._context.person.id
        instance = item.instance
        expose(workspace, person, Exposure.to(instance, person, "key"))
        if not self._shown or self._shown.item.id != item.id:
            looked_up = instance.environment.exhibit_ids if instance.environment else ()
            self.item.show_item(instance, instance.exhibits, on_request=set(looked_up))
        self._shown = waiting[0]
        self.title.setText(instance.title or instance.task)
        self.left.setText(f"{counted(len(waiting), 'answer')} left")
        accepted = (show_answer(instance.form, each) for each in (item.key.answer, *item.key.alternatives))
        self.key.setPlainText("\n\nOr:\n".join(accepted))
        self.answer.setPlainText(show_answer(instance.form, self._shown.answer))

    def _mark(self, outcome: Outcome) -> None:
        if self._shown:
            with self._context.act("Mark an answer", later=True) as made:
                give_mark(made, self._shown, outcome, self.note.text())
            self.note.clear()
            self.show_next(self._waiting[1:])
            self._context.refresh()


def _text(name: str) -> QPlainTextEdit:
    box = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
    box.setAccessibleName(name)
    return box
