"""The arrays that the analysis works on, and sums over their groups."""

from collections.abc import Hashable, Iterable
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

_Name = TypeVar("_Name", bound=Hashable)

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Mask = NDArray[np.bool_]


def totals(group: Ints, values: Floats | Mask | Ints, groups: int = 0) -> Floats:
    """The sum of the values in each group, for groups numbered from 0."""
    return np.bincount(group, values, groups).astype(np.float64)


def numbered(names: Iterable[_Name]) -> tuple[Ints, list[_Name]]:
    """A number for each name, and the distinct names in the order first met."""
    numbers: dict[_Name, int] = {}
    return np.array([numbers.setdefault(name, len(numbers)) for name in names], np.int64), [*numbers]


def medians_and_largest(group: Ints, values: Floats, groups: int) -> tuple[Floats, Floats]:
    """NaN for an empty group."""
    ordered = np.append(values[np.lexsort((values, group))], np.nan)
    sizes = np.bincount(group, minlength=groups)
    starts = np.cumsum(sizes) - sizes

    def at(offset: Ints) -> Floats:
        return ordered[np.where(sizes, starts + offset, -1)]

    return (at((sizes - 1) // 2) + at(sizes // 2)) / 2, at(sizes - 1)
