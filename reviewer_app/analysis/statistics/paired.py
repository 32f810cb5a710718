"""Differences between two takers on the same items, and intervals that allow for both person and item."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy import stats
from statsmodels.regression.linear_model import OLS
from statsmodels.stats.multitest import multipletests
from statsmodels.stats.sandwich_covariance import cov_cluster

from reviewer_app.analysis.arrays import Floats, Ints, Mask
from reviewer_app.analysis.statistics.shares import UPPER, jeffreys, shares


@dataclass(frozen=True)
class Difference:
    value: float
    low: float = np.nan
    high: float = np.nan
    p: float = np.nan
    """NaN, like the interval, where there are too few people or items to measure the spread."""


def difference(gaps: Floats, item: Ints, person: Ints | None = None) -> Difference:
    """The mean of paired gaps from -1 to 1, clustered by item and, where people gave them, by person."""
    mean, (variance, freedom) = float(gaps.mean()), _spread(gaps, item, person)
    error = np.sqrt(variance)
    margin = float(stats.t.ppf(UPPER, freedom) * error)
    p = float(2 * stats.t.sf(abs(mean) / error, freedom))
    low, high = np.clip([mean - margin, mean + margin], -1, 1).tolist()
    return Difference(mean, low, high, p)


def panel_interval(hit: Mask, item: Ints, person: Ints) -> tuple[float, float]:
    """For people's share. It is never narrower than the interval that allows for items alone."""
    alone, (variance, freedom) = (
        shares(hit, np.zeros_like(item), item, 1),
        _spread(hit.astype(float), item, person),
    )
    size = (
        alone.value
        * (1 - alone.value)
        / variance
        * (stats.norm.ppf(UPPER) / stats.t.ppf(UPPER, freedom)) ** 2
    )
    low, high = jeffreys(alone.value, np.where(size > 0, size, alone.items))
    return min(low.item(), alone.low.item()), max(high.item(), alone.high.item())


def _spread(values: Floats, item: Ints, person: Ints | None) -> tuple[float, float]:
    """The variance of the mean, and its degrees of freedom. NaN without two of each kind of cluster."""
    counts = [len(np.unique(way)) for way in (item, person) if way is not None]
    if min(counts) < 2:
        return np.nan, np.nan
    fitted = OLS(values, np.ones(len(values))).fit()

    def clustered(way: Ints) -> float:
        return float(cov_cluster(fitted, np.unique(way, return_inverse=True)[1]).item())

    # Half a win and half a loss are added, so that a few identical gaps do not claim a perfect measurement.
    variance, freedom = clustered(item) + 1 / counts[0] ** 2, counts[0] - 1.0
    if person is not None:
        by_person, by_both = clustered(person), clustered(item * (person.max() + 1) + person)
        variance += max(by_person - by_both, 0)
        # Satterthwaite's degrees of freedom: the more the people differ, the more their small number counts.
        if by_both:
            freedom = min(freedom, (counts[1] - 1) * (variance / max(by_person, by_both)) ** 2)
    return variance, freedom


def established(differences: Sequence[Difference]) -> list[bool]:
    """Which differences stand at 5% after Holm's allowance for having looked at them all."""
    chances = np.nan_to_num([found.p for found in differences], nan=1.0)
    return [*map(bool, multipletests(chances, method="holm")[0])] if differences else []
