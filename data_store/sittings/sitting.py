"""A sitting, and the records that a sitter makes. None holds a key, a tier or a seed."""

from typing import Any, ClassVar

from data_store.records.record import Body, PersonId
from data_store.sittings.clock import Clock
from data_store.sittings.conditions import Conditions, Tool
from task_packs.model.attempts import Ending, Step
from task_packs.model.forms import Answer
from task_packs.model.identity import AttemptId, ItemId, Value, digest


class Slot(Value, frozen=True):
    """An item as a plan or a sitting lists it."""

    item: ItemId
    identity: str
    benchmark: str
    task: str
    area: str = ""


class Sitting(Body, frozen=True, kw_only=True):
    """Whole in itself, so it can be sat in a workspace that holds neither its plan nor any key."""

    KIND: ClassVar[str] = "sitting"

    id: str
    plan: str
    name: str
    person: PersonId
    slots: tuple[Slot, ...]
    conditions: Conditions
    informal: bool = False

    @property
    def subject(self) -> str:
        return self.person

    @property
    def pseudonym(self) -> str:
        """It differs from plan to plan, so that one cannot be unmasked through another."""
        return f"Sitter {digest('' if self.informal else self.plan, self.person)[:5].upper()}"

    def attempt_id(self, item: ItemId) -> AttemptId:
        return AttemptId(digest("sitting", self.id, item))


class Background(Value, frozen=True):
    credential: str = ""
    years: int | None = None
    area: str = ""


class _OfSitting(Body, frozen=True, kw_only=True):
    sitting: str

    @property
    def subject(self) -> str:
        return self.sitting


class Consent(_OfSitting, frozen=True, kw_only=True):
    """To the sitting's conditions, consent text included."""

    KIND: ClassVar[str] = "consent"

    background: Background


class Opened(_OfSitting, frozen=True, kw_only=True):
    KIND: ClassVar[str] = "opened"

    item: ItemId


class Response(_OfSitting, frozen=True, kw_only=True):
    """Final. It becomes an attempt wherever the keys are."""

    KIND: ClassVar[str] = "response"

    item: ItemId
    ending: Ending
    answer: Answer
    """The timed one."""
    overtime: Answer | None = None
    clock: Clock
    confidence: str = ""
    explanation: str = ""
    seen: str = ""
    """What the sitter's own computer knew them to have seen by then, if anything: a level of exposure."""
    seen_task: bool = False


class Workings(_OfSitting, frozen=True, kw_only=True):
    """The bulky part of a response."""

    KIND: ClassVar[str] = "workings"

    item: ItemId
    steps: tuple[Step, ...] = ()
    notes: str = ""
    files: dict[str, bytes] = {}  # noqa: RUF012


class Closing(_OfSitting, frozen=True, kw_only=True):
    """Ends a sitting. Items that were never opened go back to the plan."""

    KIND: ClassVar[str] = "closing"

    tools: tuple[Tool, ...] | None = None
    """As the sitter declared; None where someone else closed the sitting."""
    note: str = ""


class Draft(Value, frozen=True):
    """Work on the open item. It is overwritten, not appended."""

    form: dict[str, Any] = {}  # noqa: RUF012
    answer: Answer = {}  # noqa: RUF012
    confidence: str = ""
    explanation: str = ""
    objection: str = ""
    """Why the item is unfair or unclear; it becomes a flag."""
    notes: str = ""
    steps: tuple[Step, ...] = ()
    files: dict[str, bytes] = {}  # noqa: RUF012
    tools: dict[str, Any] = {}  # noqa: RUF012
    """What each tool needs to carry on, such as a half-typed formula. It is not handed in."""
