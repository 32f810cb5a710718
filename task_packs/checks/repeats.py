"""Check 16: items that occur twice, whole or with their figures rescaled."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.spatial import KDTree

from task_packs.model.identity import digest
from task_packs.model.instances import Instance

_ROUNDING = 0.002
"""Rounding to whole numbers moves a series whose largest figure is 500 by up to this share of it."""
_FEWEST_FIGURES = 10
_PER_SERIES, _PER_ITEM = 16, 96


@dataclass(frozen=True, slots=True)
class Fingerprint:
    item: str
    benchmark: str
    contents: tuple[str, ...]
    """Hashes, any one of which makes another item that has it a repeat."""
    layout: str
    figures: NDArray[np.float32]
    shape: NDArray[np.float32]
    """Each figure over the largest of its series, which rescaling leaves alone."""


def fingerprint(instance: Instance, data: dict[str, list[float]], answer: str | None) -> Fingerprint:
    """Given an `answer`, the same data and answer make a repeat however the item is worded."""
    contents = [digest(instance.revision, instance.opening)]
    figures: list[float] = []
    shape: list[float] = []
    layout = []
    for name, values in data.items():
        values = values[:_PER_SERIES]
        largest = max(map(abs, values), default=0)
        coarse = largest < 1 / _ROUNDING and all(value == int(value) for value in values)
        if len(values) > 2 and not coarse and largest < 1e30 and len(figures) < _PER_ITEM:
            layout.append((name, len(values)))
            figures += values
            shape += [value / largest for value in values]
    if answer and len(figures) >= _FEWEST_FIGURES:
        contents.append(digest(instance.task, data, answer))
    arrays = np.array(figures, np.float32), np.array(shape, np.float32)
    return Fingerprint(
        instance.name, instance.benchmark, tuple(contents), digest(instance.task, layout), *arrays
    )


def repeats(items: Sequence[Fingerprint], earlier: Sequence[Fingerprint] = ()) -> Iterator[tuple[str, str]]:
    """The item and the fault, for each that repeats one before it or one in `earlier`."""
    everything = [*earlier, *items]
    first: dict[str, int] = {}
    layouts: dict[str, dict[bytes, int]] = defaultdict(dict)

    def named(at: int) -> str:
        return f"item {everything[at].item}" + (" of the other pack" if at < len(earlier) else "")

    for at, item in enumerate(everything):
        original = min(first.setdefault(content, at) for content in item.contents)
        namesake = first.setdefault(f"id {item.item} of {item.benchmark}", at) if at >= len(earlier) else at
        if original < at >= len(earlier):
            yield item.item, f"it repeats {named(original)}"
        elif namesake < at:
            yield item.item, "another item has the same id"
        if len(item.figures) >= _FEWEST_FIGURES:
            # Items with the very same figures share a reference table, and are compared once.
            layouts[item.layout].setdefault(item.figures.tobytes(), at)
    for distinct in layouts.values():
        places = list(distinct.values())
        for copy, original in _rescaled([everything[at] for at in places]):
            if places[copy] >= len(earlier):
                yield everything[places[copy]].item, f"it is a rescaled copy of {named(places[original])}"


def _rescaled(items: list[Fingerprint]) -> Iterator[tuple[int, int]]:
    shapes = np.array([item.shape for item in items])
    distances, nearest = KDTree(shapes).query(shapes, k=[1, 2, 3], p=np.inf, distance_upper_bound=_ROUNDING)
    for at, rank in zip(*np.nonzero(np.isfinite(distances)), strict=True):
        other = np.asarray(nearest)[at, rank]
        # Flat series, such as a limit repeated down a column, have the same shape in any item.
        moved = items[at].shape[items[at].figures != items[other].figures]
        if other < at and len(np.unique(moved)) >= _FEWEST_FIGURES - 2:
            yield int(at), int(other)
