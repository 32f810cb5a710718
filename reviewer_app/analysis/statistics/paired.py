"""Differences between two takers on the same items."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy import stats
from statsmodels.regression.linear_model import OLS
from statsmodels.stats.multitest import multipletests
from statsmodels.stats.sandwich_covariance import cov_cluster

from reviewer_app.analysis.arrays import Floats, Ints
from reviewer_app.analysis.statistics.shares import UPPER


@dataclass(frozen=True)
class Difference:
    value: float
    low: float = np.nan
    high: float = np.nan
    p: float = np.nan
    """NaN, like the interval, where there are too few people or items to measure the spread."""


def difference(gaps: Floats, item: Ints, person: Ints | None = None) -> Difference:
    """The mean of paired gaps from -1 to 1, clustered by item and, where people gave them, by person."""
    mean = float(gaps.mean())
    ways = [item] if person is None else [item, person]
    counts = [len(np.unique(way)) for way in ways]
    if min(counts) < 2:
        return Difference(mean)
    fitted = OLS(gaps, np.ones(len(gaps))).fit()

    def clustered(way: Ints) -> float:
        return float(cov_cluster(fitted, np.unique(way, return_inverse=True)[1]).item())

    # Half a win and half a loss are added, so that a few identical gaps do not claim a perfect measurement.
    variance, freedom = clustered(item) + 1 / counts[0] ** 2, counts[0] - 1.0
    if person is not None:
        by_person, by_both = clustered(person), clustered(item * (person.max() + 1) + person)
        variance += max(by_person - by_both, 0)
        # Satterthwaite's degrees of freedom: the more the people differ, the more their small number counts.
        freedom = (
            min(freedom, (counts[1] - 1) * (variance / max(by_person, by_both)) ** 2) if by_both else freedom
        )
    error = np.sqrt(variance)
    margin = float(stats.t.ppf(UPPER, freedom) * error)
    p = float(2 * stats.t.sf(abs(mean) / error, freedom))
    return Difference(mean, max(mean - margin, -1), min(mean + margin, 1), p)


def established(differences: Sequence[Difference]) -> list[bool]:
    """Which differences stand at 5% after Holm's allowance for having looked at them all."""
    chances = np.nan_to_num([found.p for found in differences], nan=1.0)
    return [*map(bool, multipletests(chances, method="holm")[0])] if differences else []
