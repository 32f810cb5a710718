"""Paired differences as cells. Importing it loads statsmodels, so only pages that compare do."""

from collections.abc import Sequence
from functools import partial

import numpy as np
from msgspec.structs import replace

from reviewer_app.analysis.arrays import Floats, Ints, totals
from reviewer_app.analysis.facts import Attempts
from reviewer_app.analysis.results.selection import Selection
from reviewer_app.analysis.statistics.paired import Difference, difference, established
from widgets.charts.blocks import Stat, Unit


def accuracy_by_item(attempts: Attempts, items: int) -> Floats:
    """Repeats are averaged. NaN where no attempt was scored."""
    scored = totals(attempts.item, attempts.scored, items)
    return totals(attempts.item, attempts.correct, items) / np.where(scored, scored, np.nan)


class Comparisons:
    """A family of differences, judged together."""

    def __init__(self, selection: Selection) -> None:
        self._selection, self._made = selection, list[tuple[Difference, Ints]]()

    def add(self, gaps: Floats, item: Ints, person: Ints | None = None) -> None:
        """Gaps that are NaN had no partner, and are left out."""
        paired = ~np.isnan(gaps)
        who = None if person is None else person[paired]
        found = difference(gaps[paired], item[paired], who) if paired.any() else Difference(np.nan)
        self._made.append((found, item[paired]))

    def judged(self, ahead: str, behind: str) -> Sequence[tuple[Stat, Stat]]:
        """Each difference, and what may be said of it."""
        cells = []
        for (found, items), stands in zip(
            self._made, established([made[0] for made in self._made]), strict=True
        ):
            opens = partial(self._selection.numbers, items) if len(items) else None
            gap = Stat(found.value, Unit.POINTS, found.low, found.high, behind=opens)
            finding = Stat(words="No difference shown" if gap.bounded else "Too few to tell", behind=opens)
            if stands:
                finding = replace(finding, words=ahead if found.value > 0 else behind)
            elif found.low > 0 or found.high < 0:
                finding = replace(finding, aside=f"allowing for {len(self._made)} comparisons")
            cells.append((gap, finding))
        return cells
