"""One pass through the manual, and the record that it leaves."""

from collections.abc import Callable, Mapping, Set
from typing import Any, NamedTuple

from task_packs.model.forms import Answer
from task_packs.tasks.underwriting.applicants.facts import everything_with_wheels, power_units
from task_packs.tasks.underwriting.book.rules import Scope
from task_packs.tasks.underwriting.decisions.sources import Sources

RowName = tuple[str, ...]
"""A table, and the codes that name a row of it."""

Reads = tuple[tuple[Scope, tuple[str, ...]], ...]
"""The topics that rules read, each with where the rule applies."""


class Unknown(Exception):
    """A fact that the applicant cannot supply; the argument is its topic."""


class Reason(NamedTuple):
    text: str
    paragraphs: tuple[str, ...]
    topics: tuple[str, ...] = ()
    rows: tuple[RowName, ...] = ()


class Work:
    def __init__(
        self, sources: Sources, skipping: Set[str] = frozenset(), supposing: Mapping[str, Any] | None = None
    ) -> None:
        """`skipping` holds paragraphs to overlook, and `supposing` facts that replace the file's."""
        self.sources, self._skipping, self._supposing = sources, skipping, supposing or {}
        self.code, self.state, self.line = sources.code, sources.state, sources.line
        self.answers: list[Answer] = []
        """The answer, then any that are just as right."""
        self.reasons: list[Reason] = []
        self.conditions: dict[str, bool] = {}
        """Whether each that was tested passed."""
        self.declined: set[str] = set()
        self.exceptions: list[str] = []
        """The paragraphs that fit, of which the first won."""
        self.close = False
        """Whether a test was passed narrowly."""
        self._paragraphs: dict[str, None] = {}
        self._topics: dict[str, None] = {}

    def fact(self, topic: str) -> Any:
        fact = self._supposing[topic] if topic in self._supposing else self.sources.fact(topic)
        self._topics[topic] = None
        if fact is None:
            raise Unknown(topic)
        return fact

    def overlooks(self, paragraph: str) -> bool:
        return paragraph in self._skipping

    def follows(self, paragraph: str) -> bool:
        """Consults a paragraph, unless it is one to overlook."""
        if self.overlooks(paragraph):
            return False
        self.sources.turn_to(paragraph)
        self._paragraphs[paragraph] = None
        return True

    def note(self, text: str, *paragraphs: str, rows: tuple[RowName, ...] = ()) -> None:
        """A reason, resting on these paragraphs and on all that was consulted since the last one."""
        for paragraph in paragraphs:
            self.follows(paragraph)
        self.reasons.append(Reason(text, tuple(self._paragraphs), tuple(self._topics), rows))
        self._paragraphs, self._topics = {}, {}

    def units(self) -> int:
        count = power_units if self.follows("8.2") else everything_with_wheels
        return count(self.fact("vehicles"))

    def within(self, scope: Scope, line: str = "") -> bool:
        return scope.covers(self.code, self.state, line or self.line)

    @property
    def decision(self) -> str:
        return str(self.answers[0].get("decision", ""))

    @property
    def topics(self) -> list[str]:
        return list(dict.fromkeys(topic for reason in self.reasons for topic in reason.topics))

    @property
    def paragraphs(self) -> list[str]:
        return list(dict.fromkeys(paragraph for reason in self.reasons for paragraph in reason.paragraphs))


Decide = Callable[[Work], list[Answer]]


def topics_read(reads: Reads, code: str, state: str, line: str) -> list[str]:
    return [topic for scope, topics in reads if scope.covers(code, state, line) for topic in topics]
