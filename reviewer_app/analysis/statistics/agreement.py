"""Per cent agreement and Krippendorff's alpha, with intervals for which the item is the unit sampled."""

from collections import Counter
from collections.abc import Sequence
from math import comb
from typing import NamedTuple

import numpy as np
from nltk.metrics.agreement import AnnotationTask
from scipy.special import stdtrit

from data_store.panel.ratings import Unit
from reviewer_app.analysis.statistics.shares import UPPER, shares

_GROUPS = 20
_FEWEST_ITEMS = 5


class Figure(NamedTuple):
    value: float
    low: float | None = None
    high: float | None = None


def per_cent(units: Sequence[Unit]) -> Figure:
    """Each unit's share of agreeing pairs, averaged."""
    agreeing = [sum(comb(n, 2) for n in Counter(u.ratings).values()) / comb(len(u.ratings), 2) for u in units]
    _, items = np.unique([unit.item for unit in units], return_inverse=True)
    found = shares(np.array(agreeing), np.zeros(len(units), np.int64), items, 1)
    return Figure(float(found.value[0]), float(found.low[0]), float(found.high[0]))


def alpha(units: Sequence[Unit]) -> Figure | None:
    """Nominal, with a delete-a-group jackknife interval. None where every rating is the same."""
    if (value := _alpha(units)) is None:
        return None
    items = sorted({unit.item for unit in units})
    groups = min(len(items), _GROUPS)
    if groups < _FEWEST_ITEMS:
        return Figure(value)
    group = {item: place % groups for place, item in enumerate(items)}
    without = [_alpha([unit for unit in units if group[unit.item] != left]) for left in range(groups)]
    known = np.array([each for each in without if each is not None])
    # With no spread to measure, an interval of no width would claim a certainty that is not there.
    if len(known) < groups or np.ptp(known) < 1e-12:
        return Figure(value)
    margin = float(stdtrit(groups - 1, UPPER) * np.sqrt((groups - 1) * known.var()))
    return Figure(value, max(value - margin, -1.0), min(value + margin, 1.0))


def _alpha(units: Sequence[Unit]) -> float | None:
    if len({rating for unit in units for rating in unit.ratings}) < 2:
        return None
    rated = [
        (coder, at, rating) for at, unit in enumerate(units) for coder, rating in enumerate(unit.ratings)
    ]
    return float(AnnotationTask(rated).alpha())
