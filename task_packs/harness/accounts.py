"""Tokens and money, added up so that what is unknown stays unknown."""

from dataclasses import dataclass, field
from typing import TypeVar

from task_packs.model.attempts import Usage

_Number = TypeVar("_Number", int, float)


@dataclass
class Account:
    """The requests of one attempt."""

    entries: list[Usage] = field(default_factory=list)
    cost_sources: set[str] = field(default_factory=set)

    def total(self, seconds: float | None = None) -> Usage:
        reasoning = [entry.reasoning_tokens for entry in self.entries if entry.reasoning_tokens is not None]
        return Usage(
            seconds,
            _sum([entry.input_tokens for entry in self.entries]),
            _sum([entry.output_tokens for entry in self.entries]),
            sum(reasoning) if reasoning else None,
            _sum([entry.cost for entry in self.entries]),
        )


def _sum(parts: list[_Number | None]) -> _Number | None:
    known = [part for part in parts if part is not None]
    return sum(known) if known and len(known) == len(parts) else None


@dataclass
class Spending:
    """The requests of a whole run."""

    known: float = 0.0
    priced: int = 0
    unpriced: int = 0
    tokens: int = 0

    def add(self, usage: Usage) -> None:
        self.known += usage.cost or 0
        self.priced += usage.cost is not None
        self.unpriced += usage.cost is None
        self.tokens += usage.tokens or 0

    @property
    def cost(self) -> float | None:
        return self.known if self.priced and not self.unpriced else None

    def __str__(self) -> str:
        if not self.priced:
            return "cost unknown" if self.unpriced else "no reply yet"
        return f"{'at least ' if self.unpriced else ''}{dollars(self.known)}"


def dollars(amount: float) -> str:
    return f"${amount:,.2f}" if amount >= 0.1 or not amount else f"${amount:.6f}".rstrip("0")
