"""What the screen asks of its reader, and what comes back."""

from dataclasses import dataclass, field

from reviewer_app.analysis.results.asking import Basis, ServiceLevel
from widgets.charts.blocks import Block


@dataclass(frozen=True)
class Request:
    page: str
    """Empty for the first."""
    basis: Basis
    level: ServiceLevel
    picks: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Reply:
    page: str
    blocks: list[Block]
    advice: str
    """What to do next, where there are no blocks."""
    pages: dict[str, bool]
    """Every title, and whether it has anything to show."""
    packs: dict[str, str]
    tasks: dict[str, str]
    """Like `packs`, the words for each value that can be chosen."""
    tiers: list[int]
    summary: str
