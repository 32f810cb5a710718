"""The few kinds of draw that a company is made of."""

import math
from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate
from typing import TypeVar

import numpy as np

T = TypeVar("T")
Rng = np.random.Generator

CUT = 2
"""Noise stops at this many standard deviations."""


def between(rng: Rng, low: float, high: float) -> float:
    return low + (high - low) * rng.random()


def whole(rng: Rng, low: int, high: int) -> int:
    """Both ends included."""
    return int(between(rng, low, high + 1))


def noise(rng: Rng, sigma: float) -> float:
    while abs(deviation := rng.standard_normal()) > CUT:
        pass
    return math.exp(sigma * deviation)


def weighted(rng: Rng, options: Sequence[T], weights: Sequence[float]) -> T:
    return dealt_from(rng.random(), options, weights)


def dealt_from(luck: float, options: Sequence[T], weights: Sequence[float]) -> T:
    """`luck` lies from 0 up to 1."""
    edges = list(accumulate(weights))
    return options[bisect_right(edges, luck * edges[-1])]


def roughly(figure: float, digits: int = 3) -> int:
    """As an applicant would give it."""
    return int(round(figure, min(digits - len(str(int(figure))), 0)))
