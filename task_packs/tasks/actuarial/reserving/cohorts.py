"""Simulates accident years cell by cell: counts first, then amounts per claim, so that triangles reconcile.

The find tasks need three books an item, and patterns that differ by year, at little cost.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from task_packs.model.exhibits import Measure, Triangle
from task_packs.tasks.actuarial.reserving.case_adequacy import average_case
from task_packs.tasks.kit.rounding import Floats, half_up
from task_packs.tasks.kit.tables import Papers
from task_packs.tasks.kit.triangles import as_array, as_triangle, incrementals

_TITLES: dict[Measure, str] = {
    "paid": "paid losses",
    "reported": "reported losses",
    "reported_count": "reported counts",
    "closed_count": "closed counts",
    "open_count": "open counts",
}
_CLAIM_SPREAD = 0.8
"""The coefficient of variation of one claim about its cell's average."""


def curve(first: float, shape: float, size: int) -> Floats:
    """A Weibull share of the whole at each age, starting from `first`."""
    shares: Floats = 1 - (1 - first) ** (np.arange(1.0, size + 1) ** shape)
    return shares


@dataclass
class Triangles:
    """Losses are in $000."""

    paid: Floats
    reported: Floats
    reported_count: Floats
    closed_count: Floats
    open_count: Floats

    @property
    def average_case(self) -> Floats:
        return average_case(self.paid, self.reported, self.open_count)

    def exhibits(self, years: Sequence[int], segment: str = "", prefix: str = "") -> list[Triangle]:
        valued = f"at December 31, {years[-1]}"
        notes = (f"Cumulative, $000 {valued}, gross, including ALAE.", f"Claims {valued}.")
        return [
            as_triangle(
                prefix + measure,
                f"{segment} {title.removesuffix(' losses')}" if segment else title.capitalize(),
                getattr(self, measure),
                years,
                measure,
                notes["count" in measure],
                segment=segment,
            )
            for measure, title in _TITLES.items()
        ]

    @staticmethod
    def read(papers: Papers, prefix: str = "") -> "Triangles":
        return Triangles(*(as_array(papers.triangle(prefix + measure)) for measure in _TITLES))

    def faults(self) -> list[str]:
        failed = {
            "Open counts are not reported less closed.": np.abs(
                self.reported_count - self.closed_count - self.open_count
            )
            > 0,
            "Paid losses exceed reported losses.": self.paid > self.reported,
            "Paid losses or closed counts fall.": (incrementals(self.paid) < 0)
            | (incrementals(self.closed_count) < 0),
            "There are case reserves with no open claim.": (self.open_count <= 0)
            & (self.reported > self.paid),
        }
        return [fault for fault, cells in failed.items() if cells.any()]


def simulate_cohorts(
    rng: np.random.Generator,
    claims: Floats,
    severity: Floats,
    *,
    reported: Floats,
    paid: Floats,
    closed: Floats,
    noise: float,
) -> Triangles:
    """Whole squares. `claims` and `severity` are by year; the shares are by age, or by year and age.

    `closed` is a share of the claims reported by then. A `noise` of 1 is that of the claims themselves.
    """
    size = len(claims)
    known = 1 - 0.18 * 0.28 ** np.arange(size)
    shocks = noise * rng.normal(size=(4, size, size))
    # A claim reserved too high stays so for a while.
    for age in range(1, size):
        shocks[3, :, age] = 0.8 * shocks[3, :, age - 1] + 0.6 * shocks[3, :, age]
    new = np.outer(claims, np.diff(known, prepend=0))
    counts = half_up(np.maximum(new + shocks[0] * np.sqrt(new), 0)).cumsum(axis=1)
    shut = half_up(counts * closed + shocks[1] * np.sqrt(counts * closed * (1 - closed)) / 2)
    shut = np.maximum.accumulate(np.minimum(shut, counts - 1), axis=1)

    def amounts(count: Floats, share_a_claim: Floats, shock: Floats) -> Floats:
        wobble = np.exp(shock * _CLAIM_SPREAD / np.sqrt(count + 8))
        return half_up(count * severity[:, None] * share_a_claim * wobble)

    per_closure = np.diff(paid, prepend=0) / np.maximum(np.diff(known * closed, prepend=0), 1e-4)
    settled = amounts(incrementals(shut), per_closure, shocks[2]).cumsum(axis=1)
    case = amounts(counts - shut, (reported - paid) / (known * (1 - closed)), shocks[3])
    return Triangles(settled, settled + case, counts, shut, counts - shut)
