"""A maintainer's word that a task has been reviewed enough, as its items and keys then stood."""

from collections import defaultdict
from typing import ClassVar

from data_store.benchmark.items import item_names
from data_store.records.ledger import Change, standing
from data_store.records.record import Body, Record, thread_of
from data_store.review.decisions import Status, raised_flags
from data_store.review.disagreements import disagreements
from data_store.review.flags import Severity
from data_store.review.withdrawals import IN_USE
from data_store.workspace import Workspace
from task_packs.model.errors import UserError
from task_packs.model.identity import digest
from task_packs.model.wording import counted


class SignOff(Body, frozen=True):
    KIND: ClassVar[str] = "sign_off"

    task: str
    contents: str
    """A hash of the task's items and keys."""

    @property
    def subject(self) -> str:
        return self.task


def sign_off(made: Change, task: str) -> None:
    if objection := _objections(made.workspace).get(task):
        raise UserError(f"{task or 'This task'} has {objection}. Decide on them before you sign it off.")
    made.put(SignOff(task, _contents(made.workspace).get(task, "")), thread=thread_of(SignOff.KIND, task))


def reopen(made: Change, task: str) -> None:
    made.withdraw(thread_of(SignOff.KIND, task))


def sign_offs(workspace: Workspace) -> dict[str, tuple[Record[SignOff], str]]:
    """Each with why it has lapsed, if it has."""
    if not (signed := standing(workspace, SignOff)):
        return {}
    contents, objections = _contents(workspace), _objections(workspace)

    def lapse(body: SignOff) -> str:
        changed = body.contents != contents.get(body.task, "")
        return "its items or keys have changed" if changed else objections.get(body.task, "")

    return {record.body.task: (record, lapse(record.body)) for record in signed}


def _contents(workspace: Workspace) -> dict[str, str]:
    held = defaultdict[str, list[tuple[str, str]]](list)
    for task, item, key in workspace.rows(
        f"""SELECT i.task, i.id, k.revision FROM item i JOIN item_key k ON k.n = i.key
            WHERE {IN_USE} ORDER BY i.id"""
    ):
        held[task].append((item, key))
    return {task: digest(items) for task, items in held.items()}


def _objections(workspace: Workspace) -> dict[str, str]:
    flags = (raised for raised in raised_flags(workspace) if raised.status is Status.OPEN)
    in_use = set(workspace.column(f"SELECT id FROM item i WHERE {IN_USE}"))
    undecided = {
        "open blocking flag": [
            raised.flag.item for raised in flags if raised.flag.severity is Severity.BLOCKS
        ],
        "unsettled disagreement": [
            d.item for d in disagreements(workspace) if not d.settled and d.item in in_use
        ],
    }
    said = defaultdict[str, list[str]](list)
    for noun, items in undecided.items():
        names = item_names(workspace, items)
        tasks = [names[item][1] for item in items if item in names]
        for task in set(tasks):
            said[task].append(counted(tasks.count(task), noun))
    return {task: " and ".join(parts) for task, parts in said.items()}
