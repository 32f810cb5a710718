"""The tests for a change in case adequacy, and the Berquist-Sherman restatement."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from task_packs.tasks.kit.rounding import Floats
from task_packs.tasks.kit.triangles import diagonal, years_back

EARLIER = (2, 3, 4)
"""The diagonals that the latest is compared with, in years back."""


def average_case(paid: Floats, reported: Floats, open_count: Floats) -> Floats:
    """Zero where no claim is open."""
    return (reported - paid) / np.where(open_count == 0, np.inf, open_count)


def restated(paid: Floats, open_count: Floats, latest_average: Floats, trend: float) -> Floats:
    """Reported losses at the latest diagonal's case adequacy. `latest_average` is by age."""
    return paid + open_count * latest_average / (1 + trend) ** years_back(len(paid))


@dataclass(frozen=True)
class Comparison:
    """The youngest ages of the latest diagonal, beside the mean of the earlier diagonals."""

    latest: Floats
    earlier: Floats

    @staticmethod
    def of(values: Floats, ages: int, trend: float = 0.0) -> "Comparison":
        earlier = [diagonal(values, back)[:ages] * (1 + trend) ** back for back in EARLIER]
        return Comparison(diagonal(values)[:ages], np.mean(earlier, axis=0))

    @cached_property
    def ratio(self) -> float:
        return float((self.latest / self.earlier).mean())

    @cached_property
    def rise(self) -> float:
        return float((self.latest - self.earlier).mean())
