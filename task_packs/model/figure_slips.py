"""Spots an amount that is a thousand times out of scale. It looks at the exhibits, never at a key."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from task_packs.model.exhibits import Exhibit, Prose, tables_of
from task_packs.model.figure_entry import MONEY

_LEEWAY = 30
"""About the square root of a thousand: past it, the slip is the nearer explanation."""


class Span(NamedTuple):
    """In dollars, from the smallest amount that the exhibits show to their largest total."""

    low: float
    high: float

    def doubt(self, value: float, unit: str) -> str:
        """A caution for the person, or nothing."""
        dollars = abs(value) * MONEY.get(unit, 0)
        if dollars > self.high * _LEEWAY:
            return "That is far larger than anything in the exhibits. Check the unit."
        if 0 < dollars < self.low / _LEEWAY:
            return "That is far smaller than the amounts in the exhibits. Check the unit."
        return ""


def span_of(exhibits: Iterable[Exhibit]) -> Span | None:
    # Below 100 dollars a figure is more likely a factor or a count than an amount.
    runs = [kept for run in _amounts(exhibits) if (kept := [amount for amount in run if amount >= 100])]
    return Span(min(map(min, runs)), max(map(sum, runs))) if runs else None


def _amounts(exhibits: Iterable[Exhibit]) -> Iterator[list[float]]:
    for exhibit in exhibits:
        if isinstance(exhibit, Prose):
            for digits, word in re.findall(r"\$([1-9][\d,]*(?:\.\d+)?) ?(m\b|million|)", exhibit.text):
                yield [float(digits.replace(",", "")) * (10**6 if word else 1)]
        for table in tables_of(exhibit):
            for at, column in enumerate(table.columns):
                if column.kind == "number":
                    size = _size(column.title) or _size(f"{table.title} {table.note}") or 1
                    cells = (row[at] for row in table.rows)
                    yield [abs(cell) * size for cell in cells if isinstance(cell, int | float)]


def _size(words: str) -> int | None:
    if re.search(r"\$ ?000|thousands", words, re.IGNORECASE):
        return 10**3
    return 10**6 if re.search(r"\$m\b|millions", words, re.IGNORECASE) else None
