"""Guidelines and memos, filled in from the wording under `resources/` and read back from an item.

Wording is a `str.format` template. A blank with a format, such as `{trend:.1%}` or `{cap:,.0f}`, reads back
as the figure that was printed; one without reads back as text.
"""

import re
import tomllib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from importlib.resources import files
from string import Formatter
from typing import Any, TypeVar

import numpy as np

from task_packs.model.exhibits import Prose
from task_packs.model.keys import Rule
from task_packs.model.places import Evidence

T = TypeVar("T")


def pick(rng: np.random.Generator, options: Sequence[T]) -> T:
    return options[int(rng.random() * len(options))]


def shuffled(rng: np.random.Generator, options: Sequence[T]) -> list[T]:
    return [options[at] for at in rng.permutation(len(options))]


@dataclass(frozen=True)
class Guideline:
    """`resources/guidelines/<task>.md`. A numbered paragraph that opens in bold is a rule."""

    task: str

    @cached_property
    def _template(self) -> str:
        return (files("resources") / "guidelines" / f"{self.task}.md").read_text("utf-8").strip()

    def exhibit(self, **parameters: object) -> Prose:
        return Prose("guideline", "Guideline", self._template.format(**parameters))

    def parameters(self, text: str) -> dict[str, Any]:
        found = _pattern(self._template).fullmatch(text)
        if found is None:
            raise ValueError(f"this is not the guideline of {self.task}")
        return _blanks(self._template, found)

    @cached_property
    def rules(self) -> tuple[Rule, ...]:
        headings = re.findall(r"^\d+\. \*\*(.+?)\.\*\*", self._template, re.MULTILINE)
        return tuple(
            Rule(f"{self.task}/{re.sub(r'[^a-z0-9]+', '_', heading.lower())}", heading, self.at(heading))
            for heading in headings
        )

    def at(self, heading: str) -> Evidence:
        return Evidence("guideline", quote=f"{heading}.")


@dataclass(frozen=True)
class Statement:
    """A fact as one memo put it."""

    quote: str
    blanks: dict[str, Any]


@dataclass(frozen=True)
class Phrasings:
    """`resources/phrasings/<name>.toml`: for each fact, a list of ways to say it."""

    name: str

    @cached_property
    def facts(self) -> dict[str, list[str]]:
        return tomllib.loads((files("resources") / "phrasings" / f"{self.name}.toml").read_text("utf-8"))

    def say(self, rng: np.random.Generator, fact: str, **blanks: object) -> str:
        return pick(rng, self.facts[fact]).format(**blanks)

    def several(self, rng: np.random.Generator, fact: str, count: int, **blanks: object) -> list[str]:
        """Different entries of one list."""
        return [phrasing.format(**blanks) for phrasing in shuffled(rng, self.facts[fact])[:count]]

    def memo(
        self, rng: np.random.Generator, facts: Iterable[str], *, words: int = 150, **blanks: object
    ) -> str:
        """The facts, shuffled among enough of the file's `asides` to reach `words`, three to a paragraph.

        It starts with an `opening` and ends with a `closing`, where the file has them. Facts joined
        by a space, as in "charge finished", stay together and in that order.
        """
        ends = [self.say(rng, end, **blanks) if end in self.facts else "" for end in ("opening", "closing")]
        said = [" ".join(self.say(rng, part, **blanks) for part in fact.split()) for fact in facts]
        # A random target, so that length says nothing of which facts were given.
        wanted = words + 50 * rng.random() - sum(len(part.split()) for part in (*ends, *said))
        for aside in shuffled(rng, self.facts["asides"]):
            if wanted <= 0:
                break
            said.append(aside.format(**blanks))
            wanted -= len(said[-1].split())
        said = shuffled(rng, said)
        body = [" ".join(said[at : at + 3]) for at in range(0, len(said), 3)]
        return "\n\n".join(filter(None, (ends[0], *body, ends[1])))

    def dictionary(self, rng: np.random.Generator, fields: Iterable[str], **blanks: object) -> str:
        """A list that defines the fields in order, then a memo that brings the whole to a memo's length."""
        entries = "\n".join(f"- {self.say(rng, field, **blanks)}" for field in fields)
        return f"{entries}\n\n{self.memo(rng, (), words=170 - len(entries.split()), **blanks)}"

    def stated(self, text: str, fact: str) -> Statement | None:
        """Where the text states the fact. A phrasing that is read back must not start with a text blank."""
        for phrasing in self.facts[fact]:
            if found := _pattern(phrasing).search(text):
                return Statement(found[0], _blanks(phrasing, found))
        return None


@cache
def _parts(template: str) -> list[tuple[str, str | None, str | None]]:
    return [(literal, name, spec) for literal, name, spec, _ in Formatter().parse(template)]


@cache
def _pattern(template: str) -> re.Pattern[str]:
    figure, words = r"([-+]?\d(?:[\d,]*\d)?(?:\.\d+)?%?)", r"([^\n]*?)"
    return re.compile(
        "".join(
            re.escape(literal) + ("" if name is None else figure if spec else words)
            for literal, name, spec in _parts(template)
        )
    )


def _blanks(template: str, found: re.Match[str]) -> dict[str, Any]:
    blanks = [(name, spec) for _, name, spec in _parts(template) if name is not None]
    return {
        name: float(printed.replace(",", "").replace("%", "e-2")) if spec else printed
        for (name, spec), printed in zip(blanks, found.groups(), strict=True)
    }
