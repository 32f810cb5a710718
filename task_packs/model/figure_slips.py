"""Spots an amount that is a thousand times out of scale. It looks at the exhibits, never at a key."""

import re
from collections.abc import Iterable, Iterator
from statistics import median
from typing import NamedTuple

from task_packs.model.exhibits import Exhibit, Prose, tables_of
from task_packs.model.figure_entry import MONEY

_LEEWAY = 30
"""About the square root of a thousand: past it, the slip is the nearer explanation."""
_NOT_MONEY = 300
_LONG = 100
_LEEWAY_BELOW_THOUSANDS = 10
"""An answer drawn from tables in thousands is seldom a tenth of their smallest column's typical cell."""


class Span(NamedTuple):
    """In dollars, the amounts that the exhibits make believable."""

    low: float
    high: float

    def doubt(self, value: float, unit: str) -> str:
        """A caution for the person, or nothing."""
        dollars = abs(value) * MONEY.get(unit, 0)
        if dollars > self.high:
            return "That is far larger than anything in the exhibits. Check the unit."
        if 0 < dollars < self.low:
            return "That is far smaller than the amounts in the exhibits. Check the unit."
        return ""


def span_of(exhibits: Iterable[Exhibit]) -> Span | None:
    # Below 100 dollars a figure is more likely a factor or a count than an amount.
    kept = ((size, [n * size for n in run if n * size >= 100]) for size, run in _amounts(exhibits))
    if not (runs := [(size, run) for size, run in kept if run]):
        return None
    # Where a short table in thousands gives the scale, a long one may be simulated years, which nobody adds.
    summarised = any(size > 1 and len(run) <= _LONG for size, run in runs)
    largest = max(max(run) if summarised and len(run) > _LONG else sum(run) for _, run in runs)
    # Beside amounts in thousands, a much smaller column is likely to hold counts or factors.
    typical = [median(run) for size, run in runs if size > 1]
    main = [amount for amount in typical if amount > max(typical) / _NOT_MONEY]
    low = min(main) / _LEEWAY_BELOW_THOUSANDS if main else min(min(run) for _, run in runs) / _LEEWAY
    return Span(low, largest * _LEEWAY)


def _amounts(exhibits: Iterable[Exhibit]) -> Iterator[tuple[int, list[float]]]:
    """Each column of figures, with the dollars in one of its units."""
    for exhibit in exhibits:
        if isinstance(exhibit, Prose):
            for digits, word in re.findall(r"\$([1-9][\d,]*(?:\.\d+)?) ?(m\b|million|)", exhibit.text):
                yield 1, [float(digits.replace(",", "")) * (10**6 if word else 1)]
        for table in tables_of(exhibit):
            for at, column in enumerate(table.columns):
                if column.kind == "number":
                    size = _size(column.title) or _size(f"{table.title} {table.note}") or 1
                    cells = (row[at] for row in table.rows)
                    yield size, [abs(cell) for cell in cells if isinstance(cell, int | float)]


def _size(words: str) -> int | None:
    if re.search(r"\$ ?000|thousands", words, re.IGNORECASE):
        return 10**3
    return 10**6 if re.search(r"\$m\b|millions", words, re.IGNORECASE) else None
