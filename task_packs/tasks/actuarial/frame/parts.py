"""The types in which a check task describes itself."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal, TypeVar

from task_packs.model.exhibits import Exhibit, Table
from task_packs.model.keys import Margin, Working
from task_packs.model.places import Evidence
from task_packs.tasks.kit.rounding import Floats, half_up

Figures = dict[str, float | Floats]
"""By field id, in the field's unit. A one-column grid is a vector; a triangle has NaN in its empty cells."""

Amount = TypeVar("Amount", float, Floats)


@dataclass(frozen=True)
class Error:
    id: str
    label: str
    definition: str
    """One plain line, shown to the taker."""
    gives: str
    """Completes "The answer matches ...": "the chain ladder on paid losses"."""


@dataclass(frozen=True)
class Scenario:
    """One kind of item at one tier."""

    tier: int
    errors: tuple[str, ...]
    """Those that may be presented. Each must stand clear of the key and of the others in every such item."""
    id: str = ""
    """The condition planted in the data, if any."""
    label: str = ""
    variant: Literal["", "trap", "decoy"] = ""


@dataclass(frozen=True)
class Case:
    """What a simulation publishes."""

    setting: str
    """The question's opening: whose book this is, and what the analyst was asked to work out."""
    exhibits: tuple[Exhibit, ...]
    """The guideline first. The presented figures are added after the last."""
    line: str
    """The line of business."""
    note: str
    """Units, valuation date and basis of the presented figures."""


@dataclass(frozen=True)
class Condition:
    """What the exhibits show to have been planted."""

    id: str
    """That of the scenario."""
    text: str
    evidence: tuple[Evidence, ...]
    """The deciding cells or sentence."""


class Redraw(Exception):
    """A simulation gives up on this draw of the data."""


@dataclass
class Run:
    """One pass through a method: which switches are on, whether it rounds, and whether working is wanted."""

    switches: frozenset[str] = frozenset()
    rounds: bool = False
    shown: bool = False
    """Build working only when this is set: a method runs some thirty times for each item."""
    working: list[Working] = field(default_factory=list)

    @staticmethod
    def of(*switches: str, shown: bool = False) -> "Run":
        return Run(frozenset(switches), shown=shown)

    def __contains__(self, switch: str) -> bool:
        return switch in self.switches

    def rounded(self, value: Amount, decimals: int = 3) -> Amount:
        """Marks a figure that a careful person might round before going on. The key never does."""
        return half_up(value, decimals) if self.rounds else value

    def step(self, text: str, table: Table | None = None, evidence: Iterable[Evidence] = ()) -> None:
        """Say what this pass did, switches included: the scripted solvers' traces are made of these."""
        self.working.append(Working(text, table, tuple(evidence)))


def at_least(check: str, text: str, measured: float, required: float) -> Margin:
    return Margin(check, text, round(min(float(measured / required), 99.0), 3))


def at_most(check: str, text: str, measured: float, allowed: float) -> Margin:
    return at_least(check, text, allowed, max(measured, allowed / 99))
