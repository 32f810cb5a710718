"""A person's verdict on an attempt, recorded beside the scorer's."""

from typing import ClassVar

from data_store.records.ledger import Change, standing
from data_store.records.record import Body, Record, thread_of
from data_store.workspace import Workspace
from task_packs.model.identity import AttemptId, ItemId
from task_packs.model.verdicts import Outcome


class Override(Body, frozen=True, kw_only=True):
    KIND: ClassVar[str] = "override"

    item: ItemId
    attempt: AttemptId
    outcome: Outcome
    reason: str

    @property
    def subject(self) -> str:
        return self.item


OVERRIDDEN = """
    SELECT json_extract(body, '$.attempt') AS attempt, min(json_extract(body, '$.outcome')) AS outcome
    FROM standing WHERE kind = 'override' GROUP BY 1
    HAVING count(DISTINCT json_extract(body, '$.outcome')) = 1
"""
"""SQL for the outcome that people give each attempt. While they disagree, the scorer's verdict stands."""


def override_thread(attempt: AttemptId) -> str:
    return thread_of(Override.KIND, attempt)


def override(made: Change, body: Override) -> None:
    made.put(body, thread=override_thread(body.attempt))


def overrides(workspace: Workspace, *items: ItemId) -> dict[AttemptId, list[Record[Override]]]:
    found: dict[AttemptId, list[Record[Override]]] = {}
    for record in standing(workspace, Override, *items):
        found.setdefault(record.body.attempt, []).append(record)
    return found


def outcome_after(scored: Outcome, records: list[Record[Override]]) -> Outcome:
    given = {record.body.outcome for record in records}
    return given.pop() if len(given) == 1 else scored
