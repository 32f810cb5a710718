"""Shares and means by group, where attempts on one item are not independent.

The distributions come from scipy.special, which loads in a quarter of the time that statsmodels takes. Tests
hold the results against statsmodels.
"""

from dataclasses import dataclass

import numpy as np
from scipy.special import betaincinv, ndtri, stdtrit

from reviewer_app.analysis.arrays import Floats, Ints, Mask, totals

UPPER = 0.975


@dataclass(frozen=True)
class Estimates:
    """By group. An empty group's figures are NaN."""

    total: Floats
    count: Floats
    items: Floats
    value: Floats
    low: Floats
    high: Floats


def shares(hit: Mask | Floats, group: Ints, item: Ints, groups: int) -> Estimates:
    """Jeffreys intervals on the effective sample size. `hit` may also be a score from 0 to 1."""
    clusters = _Clusters(hit, group, item, groups)
    share, count = clusters.mean, clusters.count
    with np.errstate(divide="ignore", invalid="ignore"):
        # Korn and Graubard's effective size, held between repeats that add nothing and that all count.
        measured = share * (1 - share) / clusters.variance * (ndtri(UPPER) / clusters.t) ** 2
        size = np.fmin(np.fmax(measured, count**2 / clusters.squared_sizes), count)
    return Estimates(clusters.total, count, clusters.items, share, *jeffreys(share, size))


def jeffreys(share: Floats, size: Floats) -> tuple[Floats, Floats]:
    shape = share * size + 0.5, (1 - share) * size + 0.5
    low = np.where(share == 0, 0, np.minimum(betaincinv(*shape, 1 - UPPER), share))
    return low, np.where(share == 1, 1, np.maximum(betaincinv(*shape, UPPER), share))


def ratios(amount: Floats, per: Mask | Floats, group: Ints, item: Ints, groups: int) -> Estimates:
    """One total over another, such as cost over correct answers: the delta method on the log scale."""
    top, bottom = _Clusters(amount, group, item, groups), _Clusters(per, group, item, groups)
    with np.errstate(divide="ignore", invalid="ignore", over="ignore"):
        ratio = np.where(bottom.total > 0, top.total / bottom.total, np.nan)
        relative = _Clusters(amount / top.mean[group] - per / bottom.mean[group], group, item, groups)
        spread = np.where(top.total == 0, 1, np.exp(top.t * np.sqrt(relative.variance)))
        return Estimates(top.total, top.count, top.items, ratio, ratio / spread, ratio * spread)


class _Clusters:
    """Each group's mean, and its variance when the item is the unit that was sampled."""

    def __init__(self, values: Floats | Mask, group: Ints, item: Ints, groups: int) -> None:
        span = int(item.max(initial=0)) + 1
        codes, cluster = np.unique(group * span + item, return_inverse=True)
        owner, sizes = codes // span, np.bincount(cluster)
        self.total, self.count = totals(group, values, groups), totals(owner, sizes, groups)
        self.items, self.squared_sizes = totals(owner, sizes > 0, groups), totals(owner, sizes**2, groups)
        self.t = stdtrit(np.where(self.items > 1, self.items - 1, np.nan), UPPER)
        with np.errstate(divide="ignore", invalid="ignore"):
            self.mean = self.total / self.count
            squares = totals(owner, (totals(cluster, values) - sizes * self.mean[owner]) ** 2, groups)
            self.variance = squares / self.count**2 * self.items / (self.items - 1)
