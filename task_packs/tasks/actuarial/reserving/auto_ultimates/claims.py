"""Simulates ten years of commercial auto liability claims, one by one, and adds them up."""

from dataclasses import dataclass

import numpy as np

from task_packs.tasks.kit.rounding import Floats, Ints, half_up
from task_packs.tasks.kit.triangles import years_back

YEARS = 10
EDGES = (10_000, 100_000)
"""Of the size bands, in the latest accident year and at a scale of 1."""
SCALES = (0.4, 0.6, 1.0, 1.5, 2.5)
"""Books differ in the size of their claims, so that the length of a figure says little of the error in it."""

_LIMIT = 1_000_000
# The share of reported claims still open, by band and age.
_OPEN = np.array(
    [
        [0.55, 0.27, 0.10, 0.04, 0.016, 0.008, 0.004, 0.003, 0.002, 0.0015],
        [0.76, 0.48, 0.27, 0.14, 0.075, 0.042, 0.026, 0.017, 0.012, 0.009],
        [0.94, 0.78, 0.56, 0.36, 0.21, 0.125, 0.078, 0.052, 0.036, 0.026],
    ]
)
_ADEQUACY = np.array([0.60, 0.67, 0.74, 0.83, 0.89, 0.93, 0.96, 0.98, 0.99, 1])
# Defence costs and advances paid on a claim that is still open, as a share of its final cost.
_INTERIM = np.array([0.02, 0.05, 0.08, 0.11, 0.13, 0.15, 0.16, 0.17, 0.18, 0.19])
# A drive to close files reaches the young ones most.
_REACH = np.array([1, 1, 1, 0.8, 0.6, 0.4, 0.2, 0, 0, 0])


@dataclass(frozen=True)
class Claims:
    """Whole squares by accident year and age, in $000. `paid` and `closed` have a layer for each band."""

    paid: Floats
    closed: Floats
    case: Floats
    reported_count: Floats


def simulate_claims(rng: np.random.Generator, tier: int, scenario: str, trend: float, scale: float) -> Claims:
    back = np.arange(YEARS)[::-1]
    growth = rng.uniform(0, 0.08) if tier > 1 else 0
    oldest = rng.uniform(4500, 6000) if tier == 1 else rng.uniform(2400, 6000 / (1 + growth) ** 9)
    counts = rng.poisson(oldest * (1 + growth) ** back[::-1] * rng.normal(1, 0.01 * tier, YEARS))
    year = np.repeat(np.arange(YEARS), counts)
    size = np.exp(rng.normal(np.log(rng.uniform(6000, 8500)), 1.35 if tier == 1 else 1.5, len(year)))
    band = (size > EDGES[0]).astype(int) + (size > EDGES[1])
    size = np.minimum(size * ((1 + trend) ** -back)[year], _LIMIT) * scale / 1000

    still_open, adequacy = _practice(rng, tier, scenario, np.bincount(band) / len(band))
    closes = _first_age(rng, 1 - still_open.reshape(-1, YEARS), band * YEARS + year)
    reports = _first_age(rng, _reporting(rng), year)
    closes = np.maximum(closes, reports)

    def by_then(ages: Ints, weights: Floats | None = None) -> Floats:
        cell = (band * YEARS + year) * (YEARS + 1) + ages
        totals = np.bincount(cell, weights, 3 * YEARS * (YEARS + 1)).reshape(3, YEARS, -1)
        return totals.cumsum(axis=2, dtype=float)[..., :YEARS]

    settled = by_then(closes, size)
    pending = by_then(reports, size) - settled
    reported_count, closed = by_then(reports).sum(axis=0), by_then(closes)
    # Examiners' errors on single files, which average out where many are open.
    estimate = rng.lognormal(0, 0.5 / np.sqrt(reported_count - closed.sum(axis=0) + 1))
    return Claims(
        paid=half_up(settled + pending * _INTERIM),
        closed=closed,
        case=half_up(pending.sum(axis=0) * (1 - _INTERIM) * adequacy * estimate),
        reported_count=reported_count,
    )


def _practice(rng: np.random.Generator, tier: int, scenario: str, mix: Floats) -> tuple[Floats, Floats]:
    """The share open by band, year and age, and case adequacy by year and age."""
    back = years_back(YEARS)
    phased = (back <= 0) + (back == 1) * (rng.uniform(0.3, 0.6) if tier > 1 else 0)
    still_open = np.repeat(_OPEN[:, None] ** rng.uniform(0.92, 1.04), YEARS, axis=1)
    step = rng.uniform(1.4, 1.5) if tier == 1 else rng.uniform(1.25, 1.45)
    if tier == 3:
        rise, young = rng.uniform(0.115, 0.175), mix * still_open[:, 0, :2].mean(axis=1)
        sped = slice(1) if scenario == "small_claims_faster" else slice(3)
        still_open[sped] *= 1 - rise / young[sped].sum() * phased * _REACH
        # As much as closing only small claims would lift the average case, so its size tells nothing.
        step = (1 - rise / young.sum()) ** -0.8
    level = 1 + (step - 1) * phased * (scenario == "case_strengthened")
    return np.minimum.accumulate(still_open, axis=2), np.minimum(_ADEQUACY * level, 1.08)


def _reporting(rng: np.random.Generator) -> Floats:
    """The share reported by year and age. The oldest years were slower, so the averaging window matters."""
    late = rng.uniform(0.11, 0.17) + rng.uniform(0.10, 0.15) * np.array([1, 1, 1, 0.6, 0, 0, 0, 0, 0, 0])
    shares: Floats = 1 - late[:, None] * 0.22 ** np.arange(YEARS)
    return shares


def _first_age(rng: np.random.Generator, shares: Floats, row: Ints) -> Ints:
    """For each claim, an age drawn from its row of cumulative shares; `YEARS` if it is later than all."""
    # Lifting each row by its number lets one search serve every row.
    ladder = (shares + np.arange(len(shares))[:, None]).ravel()
    return np.searchsorted(ladder, rng.random(len(row)) + row) - row * YEARS
