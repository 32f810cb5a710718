"""What an item is to be about."""

from collections.abc import Callable
from dataclasses import dataclass

from task_packs.tasks.underwriting.applicants.facts import Facts
from task_packs.tasks.underwriting.book.rules import Codes
from task_packs.tasks.underwriting.decisions.work import Work

Holds = Callable[[Work, Facts], object]

ANY_LINE = ("GL", "GL", "PROP", "PROP", "BOP", "BOP", "AUTO", "AUTO", "WC", "WC", "CYBER")
"""Fewer applicants come for cyber."""


@dataclass(frozen=True)
class Scenario:
    """Companies are drawn until one fits. The fields after `holds` only say where to look."""

    id: str
    label: str
    weight: float
    """Out of 100 in its task and tier."""
    holds: Holds = lambda work, facts: True
    lines: Codes = ANY_LINE
    classes: Codes = ()
    states: Codes = ()
    staff: int = 1
    """The fewest people."""
    near_miss: bool = False
    """An exception looks live, and is not."""
    lure: tuple[str, ...] = ()
    """Topics that no rule reads here, and that the junior volunteers."""
    loose_count: bool = False
    """The junior passes on the owner's count of vehicles, and holds back the schedule."""
    refer: bool = False
    """The applicant cannot supply a deciding fact."""
    mixed: str = ""
    """For a business in two classes: `plain`, or what misleads, which is its `name` or its own `code`."""
    size: tuple[float, float] | None = None
    """The applicant's own figure over its store or only standard."""
    holding: tuple[int, ...] = ()
    """The shares that its owners may have in another company."""
