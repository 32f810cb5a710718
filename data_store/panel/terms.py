"""What a maintainer asks for when handing out work, and what the planner makes of it."""

from dataclasses import dataclass, field
from enum import StrEnum

from data_store.panel.handouts import Ask
from data_store.panel.members import Member
from data_store.seat import Work


class Pick(StrEnum):
    SPREAD = "spread"
    RANDOM = "random"
    QUEUE = "queue"

    @property
    def label(self) -> str:
        return {
            Pick.SPREAD: "Spread over tasks, tiers and conditions",
            Pick.RANDOM: "A random sample, to estimate the flaw rate",
            Pick.QUEUE: "The head of the queue, most suspect first",
        }[self]


@dataclass(frozen=True, kw_only=True)
class Terms:
    work: Work
    people: tuple[Member, ...]
    count: int = 0
    """Items for each person; 0 fills their hours."""
    overlap: int = 1
    """People for each item."""
    pick: Pick = Pick.SPREAD
    seed: int = 1
    tasks: tuple[str, ...] = ()
    tiers: tuple[int, ...] = ()
    items: tuple[int, ...] | None = None
    credentials: tuple[str, ...] = ()
    """Only their holders are given items. With none, each benchmark's usual ones are preferred."""
    blind: bool = False
    plan: str = ""
    """The id of the baseline that sittings are dealt from; empty draws a new one."""
    message: str = ""


@dataclass
class Share:
    """One person's part of a hand-out."""

    member: Member
    asks: list[Ask] = field(default_factory=list)
    sittings: list[str] = field(default_factory=list)
    tasks: list[str] = field(default_factory=list)
    """Of each item."""
    minutes: float = 0.0


@dataclass
class Proposal:
    shares: list[Share]
    warnings: list[str]
