"""A sheet as plain cells, for Excel: each figure, bound and count is a number in a column of its own."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from task_packs.model.exhibits import Cell
from widgets.charts.blocks import Sheet, Stat


class Field(NamedTuple):
    heading: str
    column: int
    """Of the sheet."""
    part: Callable[[Stat], Cell]


def flat_fields(sheet: Sheet) -> Iterator[Field]:
    """Every figure first, so that a heat map stays in one piece; then intervals, counts and notes."""
    for at, heading in enumerate(sheet.columns):
        yield Field(heading, at, lambda stat: stat.value if stat.known else stat.words or None)
    for at, heading in enumerate(sheet.columns):
        stats = [row.stats[at] for row in sheet.rows]
        if any(stat.bounded for stat in stats):
            yield Field(f"{heading}, 95% low", at, lambda stat: stat.low if stat.bounded else None)
            yield Field(f"{heading}, 95% high", at, lambda stat: stat.high if stat.bounded else None)
        if any(stat.counts for stat in stats):
            yield Field(f"{heading}, count", at, lambda stat: stat.count)
            yield Field(f"{heading}, out of", at, lambda stat: stat.of)
        if any(stat.aside for stat in stats):
            yield Field(f"{heading}, note", at, lambda stat: stat.aside)
