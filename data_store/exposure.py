"""Who has seen what. The user's own exposure is also kept in their data folder, to follow them."""

from contextlib import suppress
from pathlib import Path
from typing import ClassVar, Literal

import msgspec

from data_store.home import home
from data_store.records.ledger import change, standing
from data_store.records.record import Body, PersonId, thread_of
from data_store.seat import seat_of
from data_store.workspace import Workspace
from task_packs.model.identity import ItemId
from task_packs.model.instances import Instance

Level = Literal["item", "key", "sat", "sent"]
"""Saw the item alone; saw its key or traces; sat it; was sent it for review."""


class Exposure(Body, frozen=True):
    KIND: ClassVar[str] = "exposure"

    person: PersonId
    level: Level
    item: ItemId
    identity: str
    """Of the instance, across revisions."""
    benchmark: str
    task: str

    @property
    def subject(self) -> str:
        return self.person

    @property
    def thread(self) -> str:
        return thread_of(self.KIND, self.person, self.item, self.level)

    @staticmethod
    def to(instance: Instance, person: PersonId, level: Level) -> "Exposure":
        return Exposure(person, level, instance.item_id, instance.identity, instance.benchmark, instance.task)


class Visit(Body, frozen=True):
    """Time spent on an item in review."""

    KIND: ClassVar[str] = "visit"

    item: ItemId
    seconds: float

    @property
    def subject(self) -> str:
        return self.item


def expose(workspace: Workspace, author: PersonId, exposure: Exposure) -> None:
    """Recorded once, at the first sight."""
    if workspace.value("SELECT 1 FROM record WHERE thread = ?", (exposure.thread,)):
        return
    if author == exposure.person:
        path = _own_log(workspace, author)
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("ab") as log:
            # The line break comes first, so a line cut short by a crash cannot spoil the next.
            log.write(b"\n" + msgspec.json.encode(exposure))
    with change(workspace, author, "See item") as made:
        made.put(exposure, thread=exposure.thread)


def exposures(workspace: Workspace, person: PersonId) -> set[Exposure]:
    """From this workspace and, for the user of this computer, from every other."""
    found = {record.body for record in standing(workspace, Exposure, person)}
    path = _own_log(workspace, person)
    for line in path.read_bytes().splitlines() if path.exists() else ():
        with suppress(msgspec.DecodeError):
            found.add(msgspec.json.decode(line, type=Exposure))
    return found


def _own_log(workspace: Workspace, person: PersonId) -> Path:
    """A packet's workspace knows the user by another id, but shares their one log."""
    seat = seat_of(workspace)
    return (
        home() / "exposure" / f"{thread_of(seat.profile if seat and seat.member == person else person)}.jsonl"
    )
