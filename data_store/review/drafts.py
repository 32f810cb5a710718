"""A flag while it is being written, and what saving or withdrawing one means for the review."""

import msgspec
from msgspec.structs import replace

from data_store.benchmark.subjects import Reach, Scope
from data_store.records.ledger import Change, standing
from data_store.records.record import PersonId, Record
from data_store.review.flags import Flag, FlagKind, Severity
from data_store.review.overrides import Override, override, override_thread
from data_store.review.reviews import Judgement, Review, give, opinion_thread
from data_store.state import keep, recall
from data_store.workspace import Workspace
from task_packs.model.errors import UserError
from task_packs.model.identity import AttemptId, ItemId, Value
from task_packs.model.places import Anchor
from task_packs.model.verdicts import Outcome

_BLOCKING = (FlagKind.UNFAIR, FlagKind.WRONG_KEY, FlagKind.LEAK, FlagKind.WRONG_VERDICT, FlagKind.HARNESS)


class FlagDraft(Value, frozen=True, kw_only=True):
    item: ItemId
    key_revision: str
    reach: Reach
    thread: str = ""
    """Of the flag being edited; empty for a new one."""
    kind: FlagKind | None = None
    severity: Severity | None = None
    """None until the reviewer departs from the kind's usual one."""
    sub_kind: str = ""
    note: str = ""
    proposed: str = ""
    anchor: Anchor | None = None
    attempt: AttemptId | None = None
    """The one on show, which a flag of some kinds is about."""
    answer: Anchor | None = None
    """That attempt's final answer, where such a flag points if nothing was selected."""
    outcome: Outcome | None = None
    """For a wrong verdict: what it should be."""
    blind: bool = False

    @property
    def shown_severity(self) -> Severity:
        return self.severity or (Severity.BLOCKS if self.kind in _BLOCKING else Severity.DISTRACTS)

    @property
    def overrides(self) -> bool:
        return self.kind is FlagKind.WRONG_VERDICT and bool(self.attempt and self.outcome)

    @property
    def begun(self) -> bool:
        return bool(self.note.strip() or self.proposed.strip())

    def as_flag(self) -> Flag:
        if not self.kind:
            raise UserError("Pick a kind for this flag.")
        if self.overrides and not self.note.strip():
            raise UserError("Say in the note why the verdict is wrong.")
        anchored = self.anchor.attempt if self.anchor else None
        return Flag(
            **{name: getattr(self, name) for name in ("item", "key_revision", "reach", "blind")},
            anchor=self.anchor or (self.answer if self.kind.about_attempt else None),
            kind=self.kind,
            severity=self.shown_severity,
            sub_kind=self.sub_kind,
            note=self.note.strip(),
            proposed=self.proposed.strip(),
            attempt=anchored or (self.attempt if self.kind.about_attempt else None),
        )


def draft_of(workspace: Workspace, record: Record[Flag]) -> FlagDraft:
    """For editing a saved flag."""
    draft = FlagDraft(thread=record.thread, **msgspec.structs.asdict(record.body))
    own = _own_override(workspace, record)
    return replace(draft, outcome=own.body.outcome) if own else draft


def keep_draft(workspace: Workspace, person: PersonId, item: ItemId, draft: FlagDraft | None) -> None:
    keep(workspace, f"flag/{person}/{item}", draft)


def kept_draft(workspace: Workspace, person: PersonId, item: ItemId) -> FlagDraft | None:
    draft: FlagDraft | None = recall(workspace, f"flag/{person}/{item}", FlagDraft)
    return draft


def kept_drafts(workspace: Workspace, person: PersonId) -> list[FlagDraft]:
    names = workspace.column("SELECT name FROM state WHERE name GLOB ?", (f"flag/{person}/*",))
    return [draft for name in names if (draft := recall(workspace, name, FlagDraft))]


def save_flag(made: Change, draft: FlagDraft, review: Review | None = None) -> None:
    """A flag that faults the item also judges it flawed; `review` says how the reviewer came to it."""
    flag, workspace = draft.as_flag(), made.workspace
    earlier = standing(workspace, Flag, thread=draft.thread) if draft.thread else []
    made.put(flag, thread=draft.thread or None)
    if draft.overrides and flag.attempt and draft.outcome:
        override(
            made, Override(item=flag.item, attempt=flag.attempt, outcome=draft.outcome, reason=flag.note)
        )
    elif earlier and _own_override(workspace, earlier[0]) and earlier[0].body.attempt:
        made.withdraw(override_thread(earlier[0].body.attempt))
    if not flag.faults_item:
        if any(record.body.faults_item for record in earlier):
            _unless_still_faulted(made, flag.item)
    # A rule can be flagged by someone who has not read the item that the flag is stored at.
    elif (review or flag.reach.scope is not Scope.RULE) and not _judged_flawed(
        made, flag.item, flag.key_revision
    ):
        plain = Review(
            item=flag.item, judgement=Judgement.FLAWED, key_revision=flag.key_revision, filtered=True
        )
        give(made, replace(review or plain, judgement=Judgement.FLAWED))
    keep_draft(workspace, made.author, flag.item, None)


def withdraw_flag(made: Change, record: Record[Flag]) -> None:
    """With the override and the judgement that came with it."""
    if _own_override(made.workspace, record) and record.body.attempt:
        made.withdraw(override_thread(record.body.attempt))
    made.withdraw(record.thread)
    if record.body.faults_item:
        _unless_still_faulted(made, record.body.item)


def _own_override(workspace: Workspace, record: Record[Flag]) -> Record[Override] | None:
    flag = record.body
    if flag.kind is not FlagKind.WRONG_VERDICT or not flag.attempt:
        return None
    found = standing(workspace, Override, thread=override_thread(flag.attempt))
    return next((each for each in found if each.author == record.author), None)


def _judged_flawed(made: Change, item: ItemId, key: str = "") -> bool:
    own = standing(made.workspace, Review, thread=opinion_thread(Review, made.author, item))
    return any(r.body.judgement is Judgement.FLAWED and key in ("", r.body.key_revision) for r in own)


def _unless_still_faulted(made: Change, item: ItemId) -> None:
    flags = (r.body for r in standing(made.workspace, Flag) if r.author == made.author)
    if _judged_flawed(made, item) and not any(flag.item == item and flag.faults_item for flag in flags):
        made.withdraw(opinion_thread(Review, made.author, item))
