"""The years in which items are set, and dates as fractions of years."""

import numpy as np
from numpy.typing import NDArray

from task_packs.tasks.kit.rounding import Floats, Ints

Dates = NDArray[np.datetime64]


def recent_years(rng: np.random.Generator, count: int) -> Ints:
    """Oldest first, ending at a recent year end."""
    return int(rng.integers(2023, 2026)) - np.arange(count)[::-1]


def year_of(dates: Dates) -> Ints:
    return 1970 + dates.astype("datetime64[Y]").astype(np.int64)


def in_years(dates: Dates, *, by_day: bool = False) -> Floats:
    """July 1, 2024 is 2024.5. Counted by months, a date is taken as the first of its month."""
    if not by_day:
        return 1970 + np.array(dates.astype("datetime64[M]"), np.float64) / 12
    year = dates.astype("datetime64[Y]")
    start, end = year.astype("datetime64[D]"), (year + 1).astype("datetime64[D]")
    times: Floats = 1970 + year.astype(float) + (dates - start) / (end - start)
    return times
