"""Why a person's attempt stays out of a baseline. Nothing is deleted."""

from collections import defaultdict
from typing import ClassVar

from data_store.exposure import Exposure
from data_store.records.ledger import Change, standing
from data_store.records.record import Body, Record, thread_of
from data_store.review.withdrawals import withdrawn
from data_store.sittings.conditions import listed
from data_store.sittings.sitting import Slot
from data_store.sittings.states import State
from data_store.workspace import Workspace
from task_packs.model.errors import UserError
from task_packs.model.identity import AttemptId

_SEEN = {
    "key": "Had seen the item's key or traces",
    "item": "Had seen the item in review",
    "sent": "Had been sent the item for review",
    "sat": "Had sat the item before",
}


class Exclusion(Body, frozen=True, kw_only=True):
    KIND: ClassVar[str] = "exclusion"

    attempt: AttemptId
    reason: str

    @property
    def subject(self) -> str:
        return self.attempt


def exclude(made: Change, attempt: AttemptId, reason: str) -> None:
    if not reason.strip():
        raise UserError("An exclusion needs a reason, which is published with the results.")
    made.put(Exclusion(attempt=attempt, reason=reason.strip()), thread=thread_of(Exclusion.KIND, attempt))


def readmit(made: Change, attempt: AttemptId) -> None:
    """Withdraws a maintainer's exclusion. One that follows from the record cannot be withdrawn."""
    made.withdraw(thread_of(Exclusion.KIND, attempt))


class Grounds:
    """Worked out afresh from the records, so that exposure which comes to light later still counts."""

    def __init__(self, workspace: Workspace, people: set[str]) -> None:
        self.by_maintainer = {r.body.attempt: r.body.reason for r in standing(workspace, Exclusion)}
        self._withdrawn = withdrawn(workspace)
        self._of_item = defaultdict[tuple[str, str], list[Record[Exposure]]](list)
        self._of_task = defaultdict[tuple[str, str, str], list[Record[Exposure]]](list)
        for record in standing(workspace, Exposure, *people) if people else ():
            seen = record.body
            self._of_item[seen.person, seen.identity].append(record)
            if seen.level == "key":
                self._of_task[seen.person, seen.benchmark, seen.task].append(record)

    def knew_task(self, state: State, slot: Slot) -> bool:
        response = state.responses[slot.item]
        keys = self._of_task[state.sitting.person, slot.benchmark, slot.task]
        return response.body.seen_task or any(record.at < response.at for record in keys)

    def reason(self, state: State, slot: Slot) -> str:
        """Empty where the attempt stands."""
        if slot.item in self._withdrawn:
            return "The item was withdrawn"
        response, conditions = state.responses[slot.item], state.sitting.conditions
        opened = state.opened.get(slot.item, response)
        levels = {response.body.seen} | {
            record.body.level
            for record in self._of_item[state.sitting.person, slot.identity]
            if record.at < (opened.at if record.body.level == "sat" else response.at)
        }
        if seen := next((words for level, words in _SEEN.items() if level in levels), ""):
            return seen
        if not conditions.seen_tasks and self.knew_task(state, slot):
            return "Had seen a key of the same task"
        declared = state.closing.tools if state.closing else None
        if barred := [tool for tool in declared or () if tool not in conditions.tools]:
            return f"Declared a tool that the plan does not allow: {listed(barred)}"
        return self.by_maintainer.get(state.sitting.attempt_id(slot.item), "")
