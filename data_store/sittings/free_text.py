"""Free-text answers that wait for a person, offered with nothing to say who wrote them."""

from dataclasses import dataclass, field
from functools import cache, partial
from typing import ClassVar

from data_store.benchmark.attempts import attempt_heads
from data_store.benchmark.items import Item, item_number, load_item
from data_store.records.ledger import Change, standing
from data_store.records.record import Body, PersonId, thread_of
from data_store.review.overrides import Override, override, overrides
from data_store.sittings.states import states
from data_store.workspace import Workspace
from task_packs.model.forms import Answer
from task_packs.model.identity import AttemptId, digest
from task_packs.model.verdicts import Outcome, Verdict
from task_packs.scoring.scorer import score_answer


class OvertimeMark(Body, frozen=True, kw_only=True):
    """A person's mark of a later answer. Their mark of the timed one is an `Override`."""

    KIND: ClassVar[str] = "overtime_mark"

    attempt: AttemptId
    outcome: Outcome
    reason: str

    @property
    def subject(self) -> str:
        return self.attempt


@dataclass(frozen=True)
class Waiting:
    item: Item
    answer: Answer
    attempt: AttemptId = field(repr=False)
    overtime: bool = False


def waiting(workspace: Workspace, marker: PersonId) -> list[Waiting]:
    """On items that people sat. Models' answers are shuffled in, and the marker's own are left out."""
    sat = [(state.sitting, r.body) for state in states(workspace) for r in state.responses.values()]
    worded = {
        r.item for _, r in sat if any(isinstance(v, str) for v in (r.answer | (r.overtime or {})).values())
    }
    numbers = [number for item in worded if (number := item_number(workspace, item))]
    own = {sitting.attempt_id(response.item) for sitting, response in sat if sitting.person == marker}
    later = {s.attempt_id(r.item): r.overtime for s, r in sat if r.overtime and r.overtime != r.answer}
    marked, marked_later = overrides(workspace), {r.body.attempt for r in standing(workspace, OvertimeMark)}
    found, load = [], cache(partial(load_item, workspace))
    for number in numbers:
        for head in attempt_heads(workspace, number):
            if head.id in own:
                continue
            if head.id not in marked and head.verdicts and _needs_person(head.verdicts[0]):
                found.append(Waiting(load(number), head.answer, head.id))
            if head.id in later.keys() - marked_later:
                item = load(number)
                if _needs_person(score_answer(item.instance.form, item.key, later[head.id])):
                    found.append(Waiting(item, later[head.id], head.id, overtime=True))
    return sorted(found, key=lambda each: (each.item.id, digest(marker, each.attempt, each.overtime)))


def give_mark(made: Change, answer: Waiting, outcome: Outcome, note: str = "") -> None:
    reason = f"Marked without knowing who wrote it. {note}".strip()
    if answer.overtime:
        mark = OvertimeMark(attempt=answer.attempt, outcome=outcome, reason=reason)
        made.put(mark, thread=thread_of(mark.KIND, answer.attempt))
    else:
        override(made, Override(item=answer.item.id, attempt=answer.attempt, outcome=outcome, reason=reason))


def _needs_person(verdict: Verdict) -> bool:
    return verdict.outcome is Outcome.UNSCORED and any(part.correct is None for part in verdict.parts)
