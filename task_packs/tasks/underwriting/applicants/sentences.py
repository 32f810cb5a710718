"""Each fact as the junior says it, and read back from what was said."""

import re
from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np

from task_packs.model.wording import counted
from task_packs.tasks.kit.wording import Phrasings
from task_packs.tasks.underwriting.applicants.facts import (
    OWN_CARS,
    Affiliate,
    Cooking,
    Earner,
    Receipts,
    Values,
    Vehicles,
    Wing,
)
from task_packs.tasks.underwriting.book.cards import resource
from task_packs.tasks.underwriting.book.manual import listed
from task_packs.tasks.underwriting.book.rules import LEASE_MONTHS

_SAID = Phrasings("UW-junior")
_UNKNOWN = "unknown"
_TYPES: dict[str, Any] = {
    "receipts": Receipts,
    "affiliates": Affiliate,
    "values": Values,
    "cooking": Cooking,
}
_NO_VEHICLES, _SCHEDULE = "The business has no vehicles.", "The vehicle schedule lists "
_ERRANDS = " A couple of employees use their own cars for errands."
_VEHICLES = re.compile(r"(\d+) ([\w -]+) \((?:([\d,]+) lb, )?[a-z ]+(\d*)[a-z ]*\)")
_WING = re.compile(r"(?:Their building is|(\d+)% of the floor area is) made of ([^\n]+?)\.(?:\s|$)")
_EARNER = re.compile(r"(\d+)%[a-z ]*? from (.+?)(?:, (?=and|with|but|\d)|\.(?:\s|$))")


def say(rng: np.random.Generator, topic: str, fact: Any) -> str:
    if topic in _LISTS:
        return _LISTS[topic][0](fact)
    blanks = fact._asdict() if topic in _TYPES else {"n": fact}
    particular = f"{topic} {next(iter(blanks.values()))}"
    return _SAID.say(rng, particular if particular in _SAID.facts else topic, **blanks)


def can_be_unknown(topic: str) -> bool:
    """Whether an honest applicant might be unable to supply it."""
    return f"{topic} {_UNKNOWN}" in _SAID.facts


def say_unknown(rng: np.random.Generator, topic: str) -> str:
    return _SAID.say(rng, f"{topic} {_UNKNOWN}")


def read(topic: str, text: str) -> Any:
    """None where the text does not state the fact."""
    if topic in _LISTS:
        return _LISTS[topic][1](text)
    for name, value in _wordings(topic):
        if stated := _SAID.stated(text, name):
            figures = {blank: int(figure) for blank, figure in stated.blanks.items()}
            given = [int(value) if value.isdigit() else value] if value else []
            return _TYPES[topic](*given, **figures) if topic in _TYPES else [*given, *figures.values()][0]
    return None


@cache
def _wordings(topic: str) -> list[tuple[str, str]]:
    names = [(name, *name.partition(" ")) for name in _SAID.facts]
    return [(name, value) for name, first, _, value in names if first == topic and value != _UNKNOWN]


def _schedule_line(line: Vehicles) -> str:
    term = f"{'leased' if line.months >= LEASE_MONTHS else 'rented'} for {line.months} months"
    weight = f"{line.pounds:,} lb, " if line.pounds else ""
    return f"{counted(line.number, line.kind)} ({weight}{term if line.months else 'owned'})"


def _say_vehicles(vehicles: tuple[Vehicles, ...]) -> str:
    lines = [_schedule_line(line) for line in vehicles if line != OWN_CARS]
    return (f"{_SCHEDULE}{listed(lines)}." if lines else _NO_VEHICLES) + _ERRANDS * (OWN_CARS in vehicles)


def _read_vehicles(text: str) -> tuple[Vehicles, ...] | None:
    if _SCHEDULE not in text and _NO_VEHICLES not in text:
        return None
    found = _VEHICLES.findall(text.partition(_SCHEDULE)[2].partition(").")[0] + ")")
    lines = [
        Vehicles(
            int(number),
            kind if number == "1" else kind[:-1],
            int(pounds.replace(",", "") or 0),
            int(months or 0),
        )
        for number, kind, pounds, months in found
    ]
    return (*lines, *[OWN_CARS] * (_ERRANDS in text))


def _say_construction(wings: tuple[Wing, ...]) -> str:
    if len(wings) == 1:
        return f"Their building is made of {wings[0].materials}."
    parts = (f"{wing.share}% of the floor area is made of {wing.materials}." for wing in wings)
    return f"Their building has been added to. {' Another '.join(parts)}"


def _read_construction(text: str) -> tuple[Wing, ...] | None:
    known = {words: int(iso) for iso, ways in resource("materials")["wording"].items() for words in ways}
    found = [(share, words) for share, words in _WING.findall(text) if words in known]
    return tuple(Wing(int(share or 100), known[words], words) for share, words in found) or None


def _say_split(earners: tuple[Earner, ...]) -> str:
    parts = [f"{share}% from {activity}" for share, activity in earners]
    return f"Revenue splits {', '.join(parts[:-1])}, and {parts[-1]}."


def _read_split(text: str) -> tuple[Earner, ...] | None:
    """Largest first."""
    earners = (Earner(int(share), activity) for share, activity in _EARNER.findall(text))
    return tuple(sorted(earners, reverse=True)) or None


_LISTS: dict[str, tuple[Callable[[Any], str], Callable[[str], Any]]] = {
    "vehicles": (_say_vehicles, _read_vehicles),
    "construction": (_say_construction, _read_construction),
    "revenue_split": (_say_split, _read_split),
}
