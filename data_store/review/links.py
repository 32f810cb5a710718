"""Items that share an id but are worded differently stay apart until a person says that they are one."""

from typing import ClassVar

from data_store.records.ledger import Change
from data_store.records.record import Body, thread_of
from data_store.workspace import Workspace
from task_packs.model.identity import ItemId


class Link(Body, frozen=True):
    KIND: ClassVar[str] = "link"

    item: ItemId
    into: ItemId

    @property
    def subject(self) -> str:
        return self.into


LINKED = """
    SELECT a.n AS item, b.n AS target FROM standing s
    JOIN item_row a ON a.id = json_extract(s.body, '$.item') JOIN item_row b ON b.id = s.subject
    WHERE s.kind = 'link'
"""
"""SQL for each item that is shown under another."""


def linked_into(workspace: Workspace, item: ItemId) -> dict[int, ItemId]:
    query = f"SELECT i.n, i.id FROM ({LINKED} AND s.subject = ?) l JOIN item_row i ON i.n = l.item"
    return dict(workspace.rows(query, (item,)))


def namesakes(workspace: Workspace, n: int) -> list[int]:
    """Items pieced together from traces that have this one's benchmark and id, and are not yet linked."""
    return workspace.column(
        f"""SELECT other.n FROM item_row this JOIN item other USING (identity)
            WHERE this.n = ? AND other.n <> this.n AND NOT other.authored
              AND other.n NOT IN (SELECT item FROM ({LINKED}))""",
        (n,),
    )


def link(made: Change, item: ItemId, into: ItemId) -> None:
    """What was linked into the item moves with it, so links never chain."""
    for moved in (item, *linked_into(made.workspace, item).values()):
        made.put(Link(moved, into), thread=thread_of(Link.KIND, moved))


def unlink(made: Change, into: ItemId) -> None:
    for item in linked_into(made.workspace, into).values():
        made.withdraw(thread_of(Link.KIND, item))
