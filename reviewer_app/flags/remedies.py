"""What a maintainer can do with accepted flags: withdraw their items, or correct the key."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QFrame, QLineEdit

from data_store.benchmark.items import Item, item_number, load_item
from data_store.review.decisions import Raised, Status
from data_store.review.remedies import correct, items_of, withdraw_items
from data_store.review.withdrawals import restore_item, withdrawn_for
from reviewer_app.review.against_key import against_key
from reviewer_app.window.context import Context
from task_packs.model.errors import UserError
from task_packs.model.forms import Choice, ChoiceSet
from task_packs.model.wording import counted, shortened
from widgets.markup import Page, paragraph, section, words
from widgets.parts import STRETCH, button, column, frame, label, row, scrolled


class Remedies(QFrame):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self._flags: list[Raised] = []
        self.withdraw, self.restore = button("", self.withdraw_items), button("", self._restore)
        self.correct = button("Correct the key…", self.correct_key)
        self.setLayout(row(self.withdraw, self.restore, self.correct, STRETCH))

    def show_flags(self, flags: list[Raised]) -> None:
        workspace, self._flags = self._context.workspace, flags
        accepted = bool(flags) and all(raised.status is Status.ACCEPTED for raised in flags)
        reached = len(items_of(workspace, flags)) if accepted else 0
        gone = len(withdrawn_for(workspace, (raised.record.thread for raised in flags)))
        self.withdraw.setText(f"Withdraw {counted(reached, 'item')}")
        self.restore.setText(f"Restore {counted(gone, 'item')}")
        self.withdraw.setVisible(bool(reached))
        self.restore.setVisible(bool(gone))
        self.correct.setVisible(accepted and len({raised.flag.item for raised in flags}) == 1)

    def withdraw_items(self) -> None:
        with self._context.act("Withdraw items") as made:
            count = withdraw_items(made, self._flags)
        self._context.say(f"Withdrew {counted(count, 'item')} from the queue, sittings and results.")

    def correct_key(self) -> None:
        workspace = self._context.workspace
        if n := item_number(workspace, self._flags[0].flag.item):
            KeyDialog(self._context, self._flags, load_item(workspace, n)).open()

    def _restore(self) -> None:
        with self._context.act("Restore items") as made:
            for item in withdrawn_for(made.workspace, (raised.record.thread for raised in self._flags)):
                restore_item(made, item)


class KeyDialog(QDialog):
    def __init__(self, context: Context, flags: list[Raised], item: Item) -> None:
        from widgets.answer_form.view import AnswerFormView

        super().__init__(context.window)
        self.setWindowTitle(f"Correct the key of {item.instance.name}")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.resize(860, min(self.screen().availableSize().height() - 70, 900))
        self._context, self._flags, self._item = context, flags, item
        self.form = AnswerFormView(item.instance.form, item.instance.exhibits)
        # With the choices set, the fields that depend on them are on show.
        chosen = (field.id for field in item.instance.form if isinstance(field, Choice | ChoiceSet))
        self.form.restore({field: item.key.answer.get(field) for field in chosen})
        self.reason = QLineEdit(
            placeholderText="Why it changes. This is kept with the key, and goes to the reviewer"
        )
        self.reason.setAccessibleName("Reason")
        proposed = "\n".join(shortened(raised.flag.proposed, 300) for raised in flags if raised.flag.proposed)
        now = Page("The key now")
        now.show_html(
            paragraph(words("The key now", strong=True), gap=0)
            + against_key(item.instance.form, item.key)
            + section("Proposed", paragraph(proposed and words(proposed)))
        )
        form = scrolled(frame(column(self.form, STRETCH), ""))
        sides = row(frame(column(now, margin=10)), frame(column(form, margin=10)), spacing=12)
        sides.setStretch(0, 2)
        sides.setStretch(1, 3)
        about = "Fill in only what changes. Every attempt is marked again, and its earlier verdict is kept."
        buttons = row(
            STRETCH, button("Cancel", self.reject), button("Correct the key", self._correct, "primary")
        )
        self.setLayout(column(label(about, wrap=True), sides, self.reason, buttons, spacing=12, margin=16))

    def _correct(self) -> None:
        context = self._context
        if problems := self.form.problems():
            raise UserError(problems[0])
        with context.act("Correct key", later=True) as made:
            changed = correct(made, self._flags, self._item, self.form.answer(), self.reason.text())
        self.accept()
        context.refresh()
        context.say(
            f"Corrected the key. The verdict changed on {counted(changed, 'attempt')}. Ctrl+Z undoes it."
        )
