"""What one person was given at one time."""

from typing import ClassVar

from data_store.records.ledger import standing
from data_store.records.record import Body, PersonId
from data_store.seat import Work
from data_store.workspace import Workspace
from task_packs.model.identity import ItemId, Value


class Ask(Value, frozen=True):
    """One item to review."""

    item: ItemId
    credentials: tuple[str, ...] = ()
    """Any one of them makes the review a qualified one."""
    wanted: int = 1
    """How many qualified reviews the item should have in all."""
    second_look: str = ""
    """For an item that has changed since the person flagged it: the revision of the key to look at."""
    replaces: ItemId | None = None
    """The withdrawn item for which it was drawn."""


class Handout(Body, frozen=True, kw_only=True):
    KIND: ClassVar[str] = "handout"

    id: str
    member: PersonId
    work: Work
    asks: tuple[Ask, ...] = ()
    sittings: tuple[str, ...] = ()
    blind: bool = False
    sample: int | None = None
    """Where the items are a simple random sample: the seed of the order that they head."""
    sender: str = ""
    message: str = ""
    recalled: bool = False
    """What was not done has gone to others."""

    @property
    def subject(self) -> str:
        return self.member


def handouts(workspace: Workspace, *people: PersonId) -> list[Handout]:
    return [record.body for record in standing(workspace, Handout, *people)]
