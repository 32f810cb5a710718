"""Marks a workspace that a packet made, in which the user works as one member of someone else's panel."""

from typing import Literal

from data_store.records.record import PersonId
from data_store.state import keep, recall
from data_store.workspace import Workspace
from task_packs.model.identity import Value

Work = Literal["review", "sitting"]

_NAME = "seat"


class Seat(Value, frozen=True):
    member: PersonId
    """The id that the maintainer gave them, which may be older than their own profile."""
    profile: PersonId
    work: Work
    """Sittings have a workspace to themselves, so that it never holds a key."""
    secret: str


def seat_of(workspace: Workspace) -> Seat | None:
    seat: Seat | None = recall(workspace, _NAME, Seat)
    return seat


def take_seat(workspace: Workspace, seat: Seat) -> None:
    keep(workspace, _NAME, seat)
