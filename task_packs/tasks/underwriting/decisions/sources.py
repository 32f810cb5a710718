"""Where a decision gets its facts and table entries."""

from abc import ABC, abstractmethod
from typing import Any, NamedTuple

from task_packs.tasks.underwriting.applicants.facts import Facts
from task_packs.tasks.underwriting.book import database
from task_packs.tasks.underwriting.book.cards import cards, states


class Standard(NamedTuple):
    code_2017: str
    code_2012: str
    basis: str
    threshold: int


class Sources(ABC):
    code: str
    state: str
    line: str
    """The one applied for."""

    @abstractmethod
    def fact(self, topic: str) -> Any:
        """None where the applicant cannot supply it."""

    @abstractmethod
    def status(self, line: str) -> str: ...

    @abstractmethod
    def is_written_somewhere(self, line: str) -> bool: ...

    @abstractmethod
    def standards(self) -> list[Standard]:
        """One for each fork of the class's path."""

    def turn_to(self, paragraph: str) -> None:  # noqa: B027
        """Called before a paragraph of the manual is applied."""


class Book(Sources):
    """Straight from the rule set and the company's facts."""

    def __init__(self, code: str, state: str, line: str, facts: Facts, *, stale: bool = False) -> None:
        """With `stale`, appetite comes from the superseded table."""
        self.code, self.state, self.line, self.facts = code, state, line, facts
        self._status = database.superseded_status if stale else database.status

    def fact(self, topic: str) -> Any:
        return self.facts.get(topic)

    def status(self, line: str) -> str:
        return self._status(self.code, self.state, line)

    def is_written_somewhere(self, line: str) -> bool:
        return any(self._status(self.code, state, line) != "no" for state in states())

    def standards(self) -> list[Standard]:
        return [Standard(p.code_2017, p.code_2012, p.basis, p.threshold) for p in cards()[self.code].paths]
