"""What a reviewer does at the desk: judges the item, answers it, flags it, disputes a verdict."""

from typing import TYPE_CHECKING

from msgspec.structs import replace

from data_store.benchmark.items import item_number
from data_store.benchmark.subjects import Scope, reaches
from data_store.records.record import Record
from data_store.review.dossier import Dossier
from data_store.review.drafts import FlagDraft, draft_of, kept_draft
from data_store.review.flags import Flag, FlagKind
from data_store.review.queue import Order
from data_store.review.reviews import Judgement, OwnAnswer, Review, give
from reviewer_app.underwriting.scope import reach_of_place
from task_packs.model.anchors import answer_anchor
from task_packs.model.forms import Answer
from task_packs.model.verdicts import Outcome

if TYPE_CHECKING:
    from reviewer_app.review.own_answer import OwnAnswerPanel
    from reviewer_app.review.screen import ReviewScreen


class Judging:
    def __init__(self, desk: "ReviewScreen") -> None:
        self._desk, self._context, self._editor = desk, desk.context, desk.verdict.editor
        self.own_answer: OwnAnswerPanel | None = None
        self._came_from = desk.focusWidget()
        desk.verdict.judged.connect(self.judge)
        desk.verdict.flag_wanted.connect(self.flag)
        self._editor.closed.connect(self._editor_closed)

    def judge(self, judgement: Judgement) -> None:
        review, name = self._review(judgement), self._dossier.item.instance.name
        with self._context.act(f"Mark {judgement}", later=True) as made:
            give(made, review)
        # Moving on comes first, or blind mode would lift for a moment and count as a sight of the key.
        self._desk.queue.rows.forget_lines()
        self._desk.queue.onward()
        self._context.refresh()
        if not self._context.item or self._context.item.id != review.item:
            self._context.say(f"Marked {name} {judgement}.")

    def flag(self, **preset: object) -> None:
        """On the selection. An unfinished flag is taken up again, and moves to any selection."""
        desk, item = self._desk, self._dossier.item
        anchor, unfinished = desk.selected_anchor(), self._editor.draft or self._kept()
        draft = unfinished or FlagDraft(
            item=item.id,
            key_revision=item.key.revision,
            reach=reaches(item.instance, item.key)[0],
            blind=self._blind,
        )
        if anchor or not (unfinished and unfinished.begun):
            hand = desk.traces.in_hand
            answer = answer_anchor(hand.trace.attempt, item.instance.form) if hand else None
            draft = replace(draft, anchor=anchor, answer=answer, attempt=answer.attempt if answer else None)
        if anchor and not (unfinished and unfinished.begun) and not self._context.hidden:
            draft = replace(draft, reach=reach_of_place(item, anchor))
        self._open(replace(draft, **preset), enter=True)

    def dispute(self) -> None:
        if head := self._desk.head:
            other = Outcome.INCORRECT if self._dossier.outcome(head) is Outcome.CORRECT else Outcome.CORRECT
            self.flag(kind=FlagKind.WRONG_VERDICT, outcome=other, attempt=head.id)

    def edit(self, record: Record[Flag]) -> None:
        if n := item_number(self._context.workspace, record.body.item):
            self._context.open_place(n, record.body.anchor)
        unfinished = self._editor.draft or self._kept()
        if unfinished and unfinished.begun:
            self._context.say("Save or discard this unfinished flag first.")
            self._open(unfinished, enter=True)
        else:
            self._open(draft_of(self._context.workspace, record), enter=True)

    def item_shown(self, *, moved: bool, veiled: bool) -> None:
        if moved or veiled:
            self._editor.set_aside()
            if (draft := self._kept()) and (draft.blind or not self._context.hidden):
                self._open(draft, enter=False)
        if self._context.hidden:
            self._ask_for_answer()
        self._desk.middle.setCurrentWidget(
            self.own_answer if self._context.hidden and self.own_answer else self._desk.traces
        )

    @property
    def _dossier(self) -> Dossier:
        assert self._desk.dossier
        return self._desk.dossier

    @property
    def _blind(self) -> bool:
        return self._context.hidden and not self._desk.visits.saw_key(self._dossier.item)

    def _review(self, judgement: Judgement) -> Review:
        dossier, queue = self._dossier, self._desk.queue
        answered_blind = bool(dossier.own_answer and dossier.own_answer.blind and not dossier.own_review)
        review = Review(item=dossier.item.id, judgement=judgement, key_revision=dossier.item.key.revision)
        if earlier := dossier.own_review:
            # A change of mind does not change how the item came to be read.
            return replace(review, order=earlier.order, seed=earlier.seed, filtered=earlier.filtered)
        return replace(
            review,
            blind=self._blind or answered_blind,
            order=queue.query.order,
            seed=queue.query.seed if queue.query.order is Order.RANDOM else None,
            filtered=not queue.sampling,
        )

    def _kept(self) -> FlagDraft | None:
        context, item = self._context, self._dossier.item.id
        if context.is_saving(("flag", item)):
            context.flush()
        return kept_draft(context.workspace, context.person.id, item)

    def _open(self, draft: FlagDraft, *, enter: bool) -> None:
        desk, item = self._desk, self._dossier.item
        public = (Scope.ITEM, Scope.TASK)
        offered = [
            r for r in reaches(item.instance, item.key) if r.scope in public or not self._context.hidden
        ]
        if not self._editor.draft:
            self._came_from = desk.focusWidget()
        self._editor.open(
            draft, offered, item.pack.sub_kinds if item.pack else (), self._review(Judgement.FLAWED)
        )
        desk.verdict.buttons.hide()
        desk.show_marks()
        if enter:
            self._editor.enter()

    def _editor_closed(self) -> None:
        desk, focus = self._desk, self._desk.focusWidget()
        if focus and (focus is self._editor or self._editor.isAncestorOf(focus)):
            back = self._came_from
            (
                back if back and back.isVisible() and not desk.verdict.buttons.isAncestorOf(back) else desk
            ).setFocus()
        desk.item.view.clear_selection()
        desk.traces.clear_selection()
        desk.show_marks()

    def _ask_for_answer(self) -> None:
        if not self.own_answer:
            from reviewer_app.review.own_answer import OwnAnswerPanel

            self.own_answer = OwnAnswerPanel(self._context)
            self.own_answer.given.connect(self._answered)
            self._desk.middle.addWidget(self.own_answer)
        self.own_answer.show_item(self._dossier.item)

    def _answered(self, answer: Answer) -> None:
        own = OwnAnswer(item=self._dossier.item.id, answer=answer, blind=self._blind)
        with self._context.act("Give own answer") as made:
            give(made, own)
        self._desk.setFocus()
