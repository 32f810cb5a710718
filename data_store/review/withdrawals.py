"""Items taken out of the benchmark. They stay stored, with all that was said of them."""

from collections.abc import Iterable
from typing import ClassVar

from data_store.records.ledger import Change
from data_store.records.record import Body, thread_of
from data_store.workspace import Workspace
from task_packs.model.identity import ItemId


class Withdrawal(Body, frozen=True):
    KIND: ClassVar[str] = "withdrawal"

    item: ItemId
    flag: str
    """The thread of the accepted flag."""

    @property
    def subject(self) -> str:
        return self.item


WITHDRAWN = "SELECT subject FROM standing WHERE kind = 'withdrawal'"
"""SQL for the items' ids."""

REPLACED = "(i.authored AND EXISTS (SELECT 1 FROM item WHERE identity = i.identity AND n > i.n AND authored))"
"""SQL: there is a later version of the item `i`."""

IN_USE = f"i.id NOT IN ({WITHDRAWN}) AND NOT {REPLACED}"


def withdrawn(workspace: Workspace) -> set[ItemId]:
    return set(workspace.column(WITHDRAWN))


def withdrawn_for(workspace: Workspace, flags: Iterable[str]) -> list[ItemId]:
    query = "SELECT subject, json_extract(body, '$.flag') FROM standing WHERE kind = 'withdrawal'"
    wanted = set(flags)
    return [item for item, flag in workspace.rows(query) if flag in wanted]


def withdraw_item(made: Change, item: ItemId, flag: str) -> None:
    made.put(Withdrawal(item, flag), thread=thread_of(Withdrawal.KIND, item))


def restore_item(made: Change, item: ItemId) -> None:
    made.withdraw(thread_of(Withdrawal.KIND, item))
