"""In blind mode, in place of the traces: the form on which the reviewer may answer the item."""

from functools import partial
from typing import Any

from PySide6.QtCore import QEvent, Signal
from PySide6.QtWidgets import QFrame

from data_store.benchmark.items import Item
from data_store.state import keep, recall
from reviewer_app.window.context import Context
from widgets.answer_form.view import AnswerFormView
from widgets.parts import STRETCH, button, column, frame, label, row, scrolled, swallows_letters


class OwnAnswerPanel(QFrame):
    given = Signal(dict)

    def __init__(self, context: Context) -> None:
        super().__init__()
        self.setProperty("role", "panel")
        self._context, self._name = context, ""
        self.form: AnswerFormView | None = None
        self._holder = column(STRETCH)
        self.problem = label(role="warning", wrap=True)
        self.submit = button("Answer, and show the key", self.give, "primary")
        self.submit.setToolTip("Ctrl+Enter")
        about = label("Optional and untimed. You can judge the item without answering.", "muted", wrap=True)
        parts = (scrolled(frame(self._holder, "")), self.problem, row(self.submit, STRETCH))
        self.setLayout(column(label("Your answer", "title"), about, *parts, margin=10))

    def show_item(self, item: Item) -> None:
        context = self._context
        if self._name == (name := f"answer/{context.person.id}/{item.id}"):
            return
        if self.form:
            self.form.hide()
            self.form.deleteLater()
        self._name, self.form = name, AnswerFormView(item.instance.form, item.instance.exhibits)
        context.flush()
        self.form.restore(recall(context.workspace, name, dict[str, Any]) or {})
        self.form.changed.connect(self._keep)
        self._holder.insertWidget(0, self.form)
        self.setFocusProxy(self.form)
        self.problem.clear()

    def give(self) -> None:
        assert self.form
        problems = self.form.problems() or ["Fill in the form first."] * (not self.form.answer())
        self.problem.setText("\n".join(problems))
        if not problems:
            self.given.emit(self.form.answer())

    def event(self, event: QEvent) -> bool:
        return swallows_letters(event) or super().event(event)

    def _keep(self) -> None:
        assert self.form
        self._context.save_soon(
            self._name, partial(keep, self._context.workspace, self._name, self.form.draft()), typed=True
        )
