"""Items and verdicts on which reviewers differ, and the adjudicator's rulings. No opinion is erased."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime
from typing import ClassVar

import msgspec

from data_store.records.ledger import Change, standing
from data_store.records.record import Body, PersonId, Record, thread_of
from data_store.records.transfer import lines_in
from data_store.review.overrides import Override, override
from data_store.review.reviews import Judgement, Review
from data_store.workspace import Workspace
from task_packs.model.errors import UserError
from task_packs.model.identity import AttemptId, ItemId
from task_packs.model.verdicts import Outcome


class Ruling(Body, frozen=True, kw_only=True):
    KIND: ClassVar[str] = "ruling"

    item: ItemId
    attempt: AttemptId | None = None
    """Set where it settles a verdict, and not the item."""
    decision: str
    """A judgement; for a verdict, an outcome."""
    reason: str
    over: tuple[str, ...]
    """The records of the opinions that the adjudicator had before them."""

    @property
    def subject(self) -> str:
        return self.item


@dataclass(frozen=True)
class Opinion:
    record: str
    author: PersonId
    at: datetime
    view: Judgement | Outcome
    reason: str = ""
    blind: bool = False


@dataclass(frozen=True)
class Disagreement:
    item: ItemId
    attempt: AttemptId | None
    opinions: list[Opinion]
    rulings: list[Record[Ruling]]

    @property
    def settled(self) -> bool:
        """A contrary opinion that the adjudicator never saw opens it again, as do two unlike rulings."""
        decisions = {ruling.body.decision for ruling in self.rulings}
        seen = {record for ruling in self.rulings for record in ruling.body.over}
        return len(decisions) == 1 and all(o.record in seen or o.view in decisions for o in self.opinions)


def disagreements(workspace: Workspace) -> list[Disagreement]:
    """Unsettled ones first, and of those the ones where sound stands against flawed."""
    said = defaultdict[tuple[ItemId, AttemptId | None], dict[str, Opinion]](dict)
    rulings = defaultdict[tuple[ItemId, AttemptId | None], list[Record[Ruling]]](list)
    for ruling in standing(workspace, Ruling):
        rulings[ruling.body.item, ruling.body.attempt].append(ruling)
    for r in standing(workspace, Review):
        said[r.body.item, None][r.id] = Opinion(r.id, r.author, r.at, r.body.judgement, blind=r.body.blind)
    # A ruling on a verdict is itself an override, which supersedes those that it settles.
    settled = (id_ for each in rulings.values() for r in each if r.body.attempt for id_ in r.body.over)
    own = {(r.author, r.body.attempt, r.body.reason) for each in rulings.values() for r in each}
    given = [(o.id, o.author, o.at, o.body) for o in standing(workspace, Override)]
    given += [
        (o.id, o.author, o.at, msgspec.json.decode(o.body, type=Override))
        for o in lines_in(workspace, "id", settled)
    ]
    for id_, author, at, body in given:
        if (author, body.attempt, body.reason) not in own:
            said[body.item, body.attempt][id_] = Opinion(id_, author, at, body.outcome, body.reason)
    found = [
        Disagreement(*about, sorted(opinions.values(), key=lambda o: (o.at, o.record)), rulings[about])
        for about, opinions in said.items()
        if about in rulings or len({opinion.view for opinion in opinions.values()}) > 1
    ]
    stark = {Judgement.SOUND, Judgement.FLAWED}
    return sorted(
        found, key=lambda d: (d.settled, not stark <= {o.view for o in d.opinions}, d.item, d.attempt or "")
    )


def rule(made: Change, on: Disagreement, decision: Judgement | Outcome, reason: str) -> None:
    if not (reason := reason.strip()):
        raise UserError("Give the reason for your decision. It is kept beside the reviewers' opinions.")
    over = tuple(opinion.record for opinion in on.opinions)
    ruling = Ruling(item=on.item, attempt=on.attempt, decision=decision, reason=reason, over=over)
    made.put(ruling, thread=thread_of(Ruling.KIND, on.item, on.attempt or ""))
    if on.attempt:
        override(made, Override(item=on.item, attempt=on.attempt, outcome=Outcome(decision), reason=reason))


def ruled(workspace: Workspace) -> dict[ItemId, Judgement]:
    """The judgement of each item whose disagreement is settled."""
    if not standing(workspace, Ruling):
        return {}
    settled = (each for each in disagreements(workspace) if each.settled and not each.attempt)
    return {each.item: Judgement(each.rulings[0].body.decision) for each in settled}
