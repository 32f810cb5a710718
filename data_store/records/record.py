"""A record, and the base of what records hold."""

from dataclasses import dataclass
from datetime import UTC, datetime
from typing import ClassVar, Generic, NewType, TypeVar
from uuid import NAMESPACE_OID, uuid4, uuid5

from task_packs.model.identity import Value

PersonId = NewType("PersonId", str)


class Body(Value, frozen=True):
    KIND: ClassVar[str]
    """Stored in users' files, so it never changes."""

    @property
    def subject(self) -> str:
        """What the record is about, and is looked up by: an item's id, a plan's, a person's."""
        raise NotImplementedError


B = TypeVar("B", bound=Body, covariant=True)


@dataclass(frozen=True)
class Record(Generic[B]):
    id: str
    thread: str
    """Shared by a record and its edits: the lasting id of a flag or a review."""
    author: PersonId
    at: datetime
    body: B
    conflicted: bool
    """Another edit of the same thread was made without sight of this one."""


def new_id() -> str:
    return str(uuid4())


def thread_of(*names: str) -> str:
    """For something of which there is one, such as one person's review of one item."""
    return str(uuid5(NAMESPACE_OID, "\0".join(names)))


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="milliseconds")
