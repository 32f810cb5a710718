"""Cuts a stream into lists of bounded weight."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

T = TypeVar("T")

RUN_BYTES = 400_000
"""Fits the processor's cache, where one stage at a time over a run beats all stages over each record."""


def in_runs(things: Iterable[T], weight: Callable[[T], int], enough: int) -> Iterator[list[T]]:
    """A run ends with the thing that brings it to `enough`, so a heavy one is never held with many others."""
    run, total = list[T](), 0
    for thing in things:
        run.append(thing)
        total += weight(thing)
        if total >= enough:
            yield run
            run, total = [], 0
    if run:
        yield run
