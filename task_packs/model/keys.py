"""What a taker may not see."""

from functools import cached_property
from typing import Literal

from task_packs.model.exhibits import Exhibit, Table
from task_packs.model.forms import Answer
from task_packs.model.identity import Value, as_stored, digest
from task_packs.model.places import Evidence


class Planted(Value, frozen=True):
    id: str
    """Shared by every item of the task with this condition; a flag can cover them all."""
    label: str
    """A few words for a filter or a column."""
    text: str = ""
    """What was planted in this item, in a sentence or two."""
    evidence: tuple[Evidence, ...] = ()


class Working(Value, frozen=True):
    """One step of the key's derivation."""

    text: str
    table: Table | None = None
    evidence: tuple[Evidence, ...] = ()


class Slip(Value, frozen=True):
    """What a listed error gives."""

    id: str
    label: str
    """Completes "The answer matches ...": "the chain ladder with no Berquist-Sherman adjustment"."""
    answer: Answer
    """Only the fields that the error decides."""


class Rule(Value, frozen=True):
    """A guideline rule that the key rests on. Its id is unique in the benchmark."""

    id: str
    label: str
    evidence: Evidence | None = None


class Margin(Value, frozen=True):
    """How far an item cleared one automatic check."""

    check: str
    text: str
    ratio: float
    """Measured over required: under 1 fails, and just over 1 is thin."""


class Key(Value, frozen=True, kw_only=True, dict=True):
    answer: Answer
    """Empty where the source gave no reference."""
    alternatives: tuple[Answer, ...] = ()
    """Other whole answers that are just as right."""
    tier: int | None = None
    variant: Literal["", "trap", "decoy"] = ""
    symptom: float | None = None
    """Tier 3: the size of the surface symptom, which must not tell a trap from a decoy."""
    direct: Answer = {}  # noqa: RUF012
    """Tier 3: the whole answer that the direct approach gives."""
    planted: Planted | None = None
    working: tuple[Working, ...] = ()
    slips: tuple[Slip, ...] = ()
    rules: tuple[Rule, ...] = ()
    margins: tuple[Margin, ...] = ()
    exhibits: tuple[Exhibit, ...] = ()
    """Shown to reviewers only, such as the facts that a simulated user held back."""
    minutes: float | None = None
    metadata: dict[str, str] = {}  # noqa: RUF012
    """By plain-word name, such as "Line of business". Results can be sliced by these."""

    @cached_property
    def revision(self) -> str:
        return digest(as_stored(self, Key))
