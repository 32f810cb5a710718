"""The attempts that a page is about."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from reviewer_app.analysis.arrays import Ints, Mask
from reviewer_app.analysis.facts import Attempts, Facts
from reviewer_app.analysis.results.asking import Basis
from task_packs.model.attempts import Taker
from task_packs.model.wording import counted


@dataclass(frozen=True)
class Selection:
    facts: Facts
    basis: Basis

    def on(self, *, flagged: bool, overrides: bool) -> "Selection":
        return Selection(self.facts, replace(self.basis, flagged=flagged, overrides=overrides))

    @cached_property
    def items(self) -> Mask:
        basis = self.basis
        wanted = [
            basis.benchmark in (None, item.benchmark)
            and basis.task in (None, item.task)
            and basis.tier in (None, item.tier)
            for item in self.facts.items
        ]
        return np.logical_and(wanted, (basis.flagged | ~self.facts.flagged) & ~self.facts.withdrawn)

    @cached_property
    def everyone(self) -> Attempts:
        facts = self.facts
        attempts = (
            facts.attempts if self.basis.overrides else replace(facts.attempts, credit=facts.first_credit)
        )
        return attempts.where(self.items[attempts.item])

    @property
    def size(self) -> str:
        earlier = int((self.items & self.facts.replaced).sum())
        said = counted(int(self.items.sum()) - earlier, "item")
        said += f" and {counted(earlier, 'earlier version')}" * bool(earlier)
        said += f", {counted(len(self.everyone), 'attempt')}"
        gone = int(self.facts.withdrawn.sum())
        return said + f"; {counted(gone, 'withdrawn item')} left out" * bool(gone)

    @cached_property
    def _field(self) -> tuple[Attempts, list[Taker]]:
        takers, attempts = self.facts.takers, self.everyone
        attempts = attempts.where(
            np.array([taker.kind != "person" for taker in takers], bool)[attempts.taker]
        )
        tried, scored, correct = (
            np.bincount(attempts.taker[chosen], minlength=len(takers)).tolist()
            for chosen in (slice(None), attempts.scored, attempts.correct)
        )
        order = sorted(
            np.flatnonzero(tried).tolist(),
            key=lambda t: (
                takers[t].kind == "scripted",
                not scored[t],
                -correct[t] / max(scored[t], 1),
                takers[t].label,
            ),
        )
        place = np.zeros(len(takers), np.int64)
        place[order] = range(len(order))
        return replace(attempts, taker=place[attempts.taker]), [takers[t] for t in order]

    @property
    def attempts(self) -> Attempts:
        """Numbered as in `takers`. People are left out: they are compared on their own items only."""
        return self._field[0]

    @property
    def takers(self) -> list[Taker]:
        """The most accurate first, and scripted solvers last."""
        return self._field[1]

    @cached_property
    def labels(self) -> list[str]:
        return [self.label(taker) for taker in self.takers]

    def label(self, taker: Taker) -> str:
        """Takers that differ only in a setting are numbered."""
        alike = [other for other in self.facts.takers if other.label == taker.label]
        return f"{taker.label} #{alike.index(taker) + 1}" if len(alike) > 1 else taker.label

    def numbers(self, places: Ints) -> list[int]:
        """Items as the workspace numbers them."""
        return [self.facts.items[place].n for place in np.unique(places).tolist()]
