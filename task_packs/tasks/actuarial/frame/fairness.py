"""The checks that each item must clear. None knows which figures are presented, so redraws cannot leak it."""

import re
from collections.abc import Iterator
from itertools import combinations
from typing import TYPE_CHECKING, Generic, TypeVar

from task_packs.model.exhibits import Exhibit, Prose
from task_packs.model.keys import Margin
from task_packs.tasks.actuarial.frame.figures import Ruler
from task_packs.tasks.actuarial.frame.parts import Figures, Run, Scenario, at_least, at_most

if TYPE_CHECKING:
    from task_packs.tasks.actuarial.frame.task import CheckTask

Data = TypeVar("Data")

APART = 3.0
"""Tolerances between the key and each error that applies, and between errors."""
INERT = 0.5
"""An error that moves no figure by more tolerances than this does not apply to the item."""
ROUNDING = 0.7

SEPARATE = "Errors separate"
SIGNAL = "Signal above noise"
TIER_3 = "Tier 3 earns its name"


class Study(Generic[Data]):
    """One item's key, and what each switch would have given."""

    def __init__(self, task: "CheckTask[Data]", data: Data) -> None:
        self.task, self.data = task, data
        self.fields = task.fields(data)
        self.key = task.method(data, Run())
        self._from_key = Ruler(self.fields, self.key)
        self._results: dict[tuple[str, ...], tuple[Figures, float]] = {}

    def figures(self, *switches: str) -> Figures:
        return self._result(switches)[0]

    def distance(self, *switches: str) -> float:
        return self._result(switches)[1]

    def applies(self, error: str) -> bool:
        return self.distance(error) > INERT

    def margins(self, scenario: Scenario) -> Iterator[Margin]:
        """Lazily, the likeliest failures first."""
        task = self.task
        labels = {error.id: f"“{error.label}”" for error in task.errors}
        live = [error for error in labels if error in scenario.errors or self.applies(error)]
        nearest = min(live, key=self.distance)
        yield _apart(f"The nearest error, {labels[nearest]}, and the key", self.distance(nearest))

        rulers = {error: Ruler(self.fields, self.figures(error)) for error in scenario.errors}
        gaps = [(rulers[a](self.figures(b)), a, b) for a in scenario.errors for b in live if a != b]
        if gaps:
            gap, a, b = min(gaps)
            yield _apart(f"The two closest errors, {labels[a]} and {labels[b]},", gap)

        if scenario.variant == "trap":
            yield _apart("The direct route and the key", self.distance(task.direct), TIER_3)
        if scenario.variant == "decoy":
            miss = self.distance(task.direct)
            yield at_most(
                TIER_3, f"On this decoy the direct route is {miss:.2f} tolerances out.", miss, INERT
            )
            if task.overcorrection:
                yield _apart("Correcting the decoy and the key", self.distance(task.overcorrection), TIER_3)

        miss = self._from_key(task.method(self.data, Run(rounds=True)))
        said = f"Rounding along the way uses {miss:.2f} of the tolerance; {ROUNDING} is allowed."
        yield at_most("Honest rounding passes", said, miss, ROUNDING)
        for switch, reading in task.readings.items():
            miss = self.distance(switch)
            yield at_most("Rival readings agree", f"{reading} uses {miss:.2f} of the tolerance.", miss, 1)

        if len(live) > 1:
            gap, a, b = min((self.distance(a, b), a, b) for a, b in combinations(live, 2))
            said = f"No two errors cancel: {labels[a]} with {labels[b]} is nearest, at {gap:,.1f} tolerances."
            yield at_least(SEPARATE, said, gap, 1)

    def faults(self, scenario: Scenario, exhibits: tuple[Exhibit, ...]) -> Iterator[tuple[str, str]]:
        """Of the checks that pass or fail with no margin."""
        task = self.task
        for fault in task.reconcile(self.data):
            yield "Exhibits reconcile", fault
        found = task.condition(self.data)
        if (found.id if found else "") != scenario.id:
            yield "No accidental plant", f"The exhibits show “{found.id if found else 'nothing'}”."
        for error in ("", *scenario.errors):
            if not task.plausible(self.data, self.figures(error) if error else self.key):
                yield "Look of the figure", f"The figures of “{error or 'the key'}” are implausible."
        # Every error's and scenario's tag has an underscore, and no memo has cause for one.
        telling = re.compile("|".join(("_", "decoy", r"trap\b", "planted", *task.unsaid)))
        for memo in exhibits:
            if (
                isinstance(memo, Prose)
                and memo.id != "guideline"
                and (word := telling.search(memo.text.lower()))
            ):
                yield "No key in the taker's copy", f"{memo.title} says “{word[0]}”."

    def _result(self, switches: tuple[str, ...]) -> tuple[Figures, float]:
        if switches not in self._results:
            figures = self.task.method(self.data, Run.of(*switches))
            self._results[switches] = figures, self._from_key(figures)
        return self._results[switches]


def _apart(what: str, gap: float, check: str = SEPARATE) -> Margin:
    return at_least(check, f"{what} are {gap:,.1f} tolerances apart; {APART:g} are required.", gap, APART)
