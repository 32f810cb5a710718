"""Figures for each group of attempts, each able to find the items behind it."""

from functools import cached_property, partial

import numpy as np
from msgspec.structs import replace

from reviewer_app.analysis.arrays import Floats, Ints, Mask, medians_and_largest, totals
from reviewer_app.analysis.facts import Attempts
from reviewer_app.analysis.results.selection import Selection
from reviewer_app.analysis.statistics.shares import Estimates, ratios, shares
from widgets.charts.blocks import Stat, Unit

MEASURES = (
    *("Accuracy", "Completion", "Accuracy over all attempted", "Cost per correct answer"),
    *("Median time", "Slowest time", "Tokens per attempt", "Items"),
)
Stats = list[Stat]


class Tally:
    def __init__(self, selection: Selection, attempts: Attempts, group: Ints, groups: int) -> None:
        self._selection, self.attempts, self._group, self._groups = selection, attempts, group, groups
        self._all = np.ones(len(attempts), bool)

    @staticmethod
    def by_taker(selection: Selection, chosen: Mask | None = None) -> "Tally":
        attempts = selection.attempts if chosen is None else selection.attempts.where(chosen)
        return Tally(selection, attempts, attempts.taker, len(selection.takers))

    def measures(self) -> list[tuple[Stat, ...]]:
        """By group, under the headings of `MEASURES`."""
        shares = self.accuracy(), self.completion(), self._once_marked(self.share(self.attempts.correct))
        spent = self.cost_per_correct(), *self.times(), self.mean(self.attempts.tokens, Unit.COUNT)
        return list(zip(*shares, *spent, self.items(), strict=True))

    def accuracy(self) -> Stats:
        return self.share(self.attempts.correct, self.attempts.scored)

    def completion(self) -> Stats:
        return self.share(self.attempts.finished)

    def share(self, hit: Mask, among: Mask | None = None, *, opens_hits: bool = False) -> Stats:
        among = self._all if among is None else among
        found = shares(hit[among], self._group[among], self.attempts.item[among], self._groups)
        stats = self._stats(found, Unit.SHARE, among & hit if opens_hits else among)
        return [
            replace(stat, count=int(count), of=int(of)) if of else stat
            for stat, count, of in zip(stats, found.total.tolist(), found.count.tolist(), strict=True)
        ]

    def mean_score(self, scores: Floats) -> Stats:
        known = ~np.isnan(scores)
        found = shares(scores[known].clip(0, 1), self._group[known], self.attempts.item[known], self._groups)
        return self._stats(found, Unit.SHARE, known)

    def cost_per_correct(self) -> Stats:
        """Everything spent, over the correct answers that it bought."""
        attempts, known = self.attempts, ~np.isnan(self.attempts.cost)
        found = ratios(
            attempts.cost[known],
            attempts.correct[known],
            self._group[known],
            attempts.item[known],
            self._groups,
        )
        stats = self._once_marked(self._noting_gaps(self._stats(found, Unit.DOLLARS, known), known))
        return [
            replace(stat, words="None correct") if stat.behind and not stat.known else stat for stat in stats
        ]

    def mean(self, values: Floats, unit: Unit) -> Stats:
        known = ~np.isnan(values)
        count = totals(self._group, known, self._groups)
        means = totals(self._group[known], values[known], self._groups) / np.where(count, count, np.nan)
        return self._noting_gaps(self._plain(means, unit, known), known)

    def times(self) -> tuple[Stats, Stats]:
        """The median and the slowest."""
        seconds, known = self.attempts.seconds, ~np.isnan(self.attempts.seconds)
        median, slowest = medians_and_largest(self._group[known], seconds[known], self._groups)
        return (
            self._noting_gaps(self._plain(median, Unit.SECONDS, known), known),
            self._plain(slowest, Unit.SECONDS, seconds == slowest[self._group]),
        )

    def count(self, chosen: Mask | None = None) -> Stats:
        chosen = self._all if chosen is None else chosen
        return self._plain(totals(self._group, chosen, self._groups), Unit.COUNT, chosen)

    def items(self) -> Stats:
        span = len(self._selection.facts.items)
        owners = np.unique(self._group * span + self.attempts.item) // max(span, 1)
        return self._plain(totals(owners, owners >= 0, self._groups), Unit.COUNT, self._all)

    def _behind(self, chosen: Mask, group: int) -> list[int]:
        return self._selection.numbers(self.attempts.item[chosen & (self._group == group)])

    def _plain(self, values: Floats, unit: Unit, chosen: Mask) -> Stats:
        present, takers = totals(self._group, chosen, self._groups).tolist(), self._sole_takers
        return [
            Stat(value, unit, behind=partial(self._behind, chosen, group), taker=takers[group])
            if present[group]
            else Stat(value, unit)
            for group, value in enumerate(values.tolist())
        ]

    @cached_property
    def _sole_takers(self) -> list[str]:
        """For each group, the id of its taker, if it has only one."""
        facts = self._selection.facts
        taker, sole = facts.attempts.taker[self.attempts.row], np.full(self._groups, -1)
        sole[self._group] = taker
        sole[self._group[sole[self._group] != taker]] = -1
        ids = [*(each.id for each in facts.takers), ""]
        return [ids[place] for place in sole.tolist()]

    def _stats(self, found: Estimates, unit: Unit, chosen: Mask) -> Stats:
        bounds = zip(
            self._plain(found.value, unit, chosen), found.low.tolist(), found.high.tolist(), strict=True
        )
        return [replace(stat, low=low, high=high) for stat, low, high in bounds]

    def _once_marked(self, stats: Stats) -> Stats:
        """Where answers were given and none has a score, none correct would be a false result."""
        finished, scored = (
            totals(self._group, chosen, self._groups)
            for chosen in (self.attempts.finished, self.attempts.scored)
        )
        unmarked = ((finished > 0) & (scored == 0)).tolist()
        return [Stat(unit=stat.unit) if blank else stat for stat, blank in zip(stats, unmarked, strict=True)]

    def _noting_gaps(self, stats: Stats, known: Mask) -> Stats:
        counts = (totals(self._group, chosen, self._groups).tolist() for chosen in (known, self._all))
        return [
            replace(stat, aside=f"from {some:,.0f} of {every:,.0f}") if 0 < some < every else stat
            for stat, some, every in zip(stats, *counts, strict=True)
        ]
