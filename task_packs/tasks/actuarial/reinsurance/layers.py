"""The arithmetic of excess-of-loss cover."""

import numpy as np
from numpy.typing import NDArray

from task_packs.tasks.kit.rounding import Floats


def in_layer(losses: Floats, retention: float, limit: float) -> Floats:
    """The part of each loss that falls in `limit` excess of `retention`."""
    return np.minimum(np.maximum(losses - retention, 0), limit)


def by_year(year: NDArray[np.intp], amounts: Floats, years: int) -> Floats:
    """Each simulated year's total, which is zero where it has no row. Years are counted from 0."""
    return np.asarray(np.bincount(year, amounts, years), float)
