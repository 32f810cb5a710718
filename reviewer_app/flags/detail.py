"""The chosen flags, beside the list: what each says, its status, and the talk about it."""

from functools import partial

from PySide6.QtWidgets import QFrame, QLineEdit

from data_store.benchmark.items import item_number, load_instance, load_item
from data_store.benchmark.subjects import reaches
from data_store.records.record import PersonId
from data_store.review.decisions import Comment, Raised, Status, decide
from data_store.review.drafts import draft_of, kept_draft, withdraw_flag
from data_store.state import keep, recall
from reviewer_app.flags.cards import flag_card
from reviewer_app.flags.editor import FlagEditor
from reviewer_app.flags.remedies import Remedies
from reviewer_app.window.context import Context
from task_packs.model.errors import UserError
from task_packs.model.instances import Instance
from task_packs.model.wording import counted
from widgets.chips import Chip, ChipBar
from widgets.markup import Page, link, paragraph, section, words
from widgets.parts import column, frame, label

_MOST_SHOWN = 20


class FlagDetail(QFrame):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self.setProperty("role", "panel")
        self.setMinimumWidth(300)
        self._context = context
        self.flags: list[Raised] = []
        self.page, self.editor, self.statuses = Page("Flag"), FlagEditor(context), ChipBar("Status")
        self.comment = QLineEdit(placeholderText="Add a comment, and press Enter")
        self.comment.setAccessibleName("Comment")
        self.remedies = Remedies(context)
        deciding = frame(column(self.remedies, label("STATUS", "caption"), self.statuses), "")
        self._replies = frame(column(deciding, self.comment), "")
        deciding.setVisible(not context.seat)
        self.setLayout(column(self.page, self.editor, self._replies, margin=10))
        self.page.followed.connect(lambda target: self.act(*target.split(":")))
        self.statuses.clicked.connect(lambda status: self.set_status(Status(status)))
        self.comment.returnPressed.connect(self._add_comment)
        self.comment.textEdited.connect(self._keep_comment)
        self.editor.closed.connect(self._replies.show)

    def show_flags(self, flags: list[Raised], names: dict[PersonId, str]) -> None:
        context, before, self.flags = self._context, self._draft_name, flags
        if before != self._draft_name:
            self.editor.set_aside()
            context.flush()
            self.comment.setText(recall(context.workspace, self._draft_name, str) or "")
        self._replies.setVisible(bool(flags) and not self.editor.draft)
        self.statuses.show_chips([Chip(s, s.capitalize(), {f.status for f in flags} == {s}) for s in Status])
        self.remedies.show_flags(flags)
        if len(flags) == 1:
            self.page.show_html(self._html(flags[0], names))
        else:
            advice = f"{counted(len(flags), 'flag')} chosen. A status or a comment goes to them all."
            said = paragraph(words(advice if flags else "Choose a flag to read it.", "muted"))
            self.page.show_html(
                said + "".join(self._witness(raised, names) for raised in flags[:_MOST_SHOWN])
            )

    def set_status(self, status: Status) -> None:
        with self._context.act(f"Mark flag {status}") as made:
            for raised in self.flags:
                if raised.status is not status or raised.disputed:
                    decide(made, raised.record.thread, status)

    def act(self, verb: str, record: str = "") -> None:
        """`place`, `edit` or `withdraw`: on one of the chosen flags, or on them all."""
        context, flags = self._context, [raised for raised in self.flags if record in ("", raised.record.id)]
        own = [raised for raised in flags if raised.record.author == context.person.id]
        n = item_number(context.workspace, flags[0].flag.item) if flags else None
        if verb == "place" and n:
            context.open_place(n, flags[0].flag.anchor)
        elif len(own) < len(flags):
            raise UserError("Only a flag's author can edit or withdraw it. Reject it, or add a comment.")
        elif verb == "withdraw":
            with context.act("Withdraw flag") as made:
                for raised in own:
                    withdraw_flag(made, raised.record)
        elif n:
            item = load_item(context.workspace, n)
            context.flush()
            draft = kept_draft(context.workspace, context.person.id, item.id)
            if draft and draft.thread != own[0].record.thread:
                context.say("Save or discard this unfinished flag on the same item first.")
            sub_kinds = item.pack.sub_kinds if item.pack else ()
            draft = draft or draft_of(context.workspace, own[0].record)
            self.editor.open(draft, reaches(item.instance, item.key), sub_kinds)
            self._replies.hide()
            self.editor.enter()

    @property
    def _draft_name(self) -> str:
        return f"comment/{self._context.person.id}/{self.flags[0].record.thread if self.flags else ''}"

    def _html(self, raised: Raised, names: dict[PersonId, str]) -> str:
        context, anchor = self._context, raised.flag.anchor
        shown = flag_card(raised, lambda person: names.get(person, "Someone else"), context.person.id)
        shown += section("Quote", paragraph(words(anchor.quote)) if anchor and anchor.quote else "")
        if not (n := item_number(context.workspace, raised.flag.item)):
            return shown
        instance = load_item(context.workspace, n).instance
        self._note_sight(raised, instance)
        title = paragraph(words(instance.title or instance.task, strong=True), gap=0)
        title += paragraph(link("Go to the item", "place:"), gap=1)
        return title + shown + section("Question", paragraph(words(instance.shown_question, "muted")))

    def _witness(self, raised: Raised, names: dict[PersonId, str]) -> str:
        context = self._context
        shown = flag_card(raised, lambda person: names.get(person, "Someone else"), context.person.id)
        if not (n := item_number(context.workspace, raised.flag.item)):
            return shown
        self._note_sight(raised, instance := load_instance(context.workspace, n))
        return (
            paragraph(
                link(f"{instance.task} {instance.name}", f"place:{raised.record.id}", small=True), gap=10
            )
            + shown
        )

    def _note_sight(self, raised: Raised, instance: Instance) -> None:
        """Someone else's note may well give the key away."""
        if raised.record.author != self._context.person.id:
            self._context.saw_key(instance)

    def _keep_comment(self, text: str) -> None:
        name = self._draft_name
        self._context.save_soon(name, partial(keep, self._context.workspace, name, text or None), typed=True)

    def _add_comment(self) -> None:
        if text := self.comment.text().strip():
            with self._context.act("Comment on flag") as made:
                for raised in self.flags:
                    made.put(Comment(raised.record.thread, text))
            self.comment.clear()
            self._keep_comment("")
