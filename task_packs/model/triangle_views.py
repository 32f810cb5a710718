"""The ways in which an actuary looks at a triangle.

Every view keeps the triangle's row positions and has its ages as column ids, so a cell that is
flagged or pointed at in one view is the same cell in the others.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise, zip_longest
from statistics import fmean, median, mode

from msgspec.structs import replace

from task_packs.model.exhibits import Cell, Column, Exhibit, Measure, Table, Triangle
from task_packs.model.places import CellId

Rows = Sequence[Sequence[float | None]]

_CUMULATIVE = re.compile(r"\bcumulative\b", re.IGNORECASE)
_FULL_HEAT = 8
"""Spreads from the column's other cells at which the shading is strongest."""


@dataclass(frozen=True)
class View:
    id: str
    label: str
    table: Table
    """A row for each origin, then any averages. The first column is `origin`."""
    triangle: Triangle

    def columns(self) -> Iterator[tuple[Column, dict[int, float]]]:
        """Each age's column with its figures by row, leaving out blanks and averages."""
        rows = self.table.rows[: len(self.triangle.origins)]
        for at, column in enumerate(self.table.columns[1:], 1):
            cells = ((r, row[at]) for r, row in enumerate(rows))
            yield column, {r: cell for r, cell in cells if isinstance(cell, int | float)}


@dataclass(frozen=True)
class Heat:
    departure: float
    """From the column's median, as a fraction of it."""
    strength: float
    """From -1 to 1, signed like the departure. Ordinary noise stays within about 0.3 of zero."""


def views_of(triangle: Triangle, exhibits: Iterable[Exhibit] = ()) -> list[View]:
    """Values first, then whatever this triangle and the others of its segment allow."""
    increments, note = _increments(triangle.values), _CUMULATIVE.sub("Incremental", triangle.note)
    views = [
        View("values", "Values", triangle.as_table(), triangle),
        _view(triangle, "incremental", "Incremental", increments, triangle.decimals, note),
    ]
    if len(triangle.ages) > 1:
        views.insert(1, _link_ratios(triangle))
    known = segment_measures(triangle, exhibits)
    unit = ", in the loss triangles' unit"

    def ratio(view_id: str, label: str, top: Measure, bottom: Measure, note: str) -> None:
        if top in known and bottom in known:
            rows = _combined(known[top], known[bottom], _over)
            views.append(_view(triangle, view_id, label, rows, None, note))

    ratio("paid_to_reported", "Paid to reported", "paid", "reported", "Paid over reported losses.")
    ratio(
        "average_case", "Average case reserve", "case", "open_count", f"Case reserves per open claim{unit}."
    )
    if "paid" in known and "closed_count" in known:
        rows = _combined(_increments(known["paid"]), _increments(known["closed_count"]), _over)
        note = f"Losses paid in the period over claims closed in it{unit}."
        views.append(_view(triangle, "paid_per_closure", "Paid per closure", rows, None, note))
    ratio("closure_rates", "Closure rates", "closed_count", "reported_count", "Closed over reported claims.")
    return views


def segment_measures(triangle: Triangle, exhibits: Iterable[Exhibit]) -> dict[Measure, Rows]:
    """The measures of the triangle's segment, with those that follow by adding or subtracting."""
    if triangle.measure == "other":
        return {}
    shape = (triangle.segment, triangle.origins, triangle.ages)
    known: dict[Measure, Rows] = {triangle.measure: triangle.values}
    for other in exhibits:
        if isinstance(other, Triangle) and (other.segment, other.origins, other.ages) == shape:
            known.setdefault(other.measure, other.values)
    sums: tuple[tuple[Measure, Measure, Measure], ...] = (
        ("paid", "case", "reported"),
        ("closed_count", "open_count", "reported_count"),
    )
    for first, second, whole in sums:
        if first in known and second in known:
            known.setdefault(whole, _combined(known[first], known[second], lambda a, b: a + b))
        for given, wanted in ((first, second), (second, first)):
            if whole in known and given in known:
                known.setdefault(wanted, _combined(known[whole], known[given], lambda a, b: a - b))
    return known


def usual_figure(figures: dict[int, float]) -> float:
    """A column's median. Two cells are equally far from theirs, so there the older is the history."""
    return median(figures.values()) if len(figures) > 2 else figures[min(figures)]


def heat(view: View) -> dict[CellId, Heat]:
    """How far each cell is from the others at its age. A cell with nothing to go by is left out."""
    departures: dict[str, dict[int, float]] = {}
    for column, figures in view.columns():
        if len(figures) > 1 and (usual := usual_figure(figures)):
            departures[column.id] = {row: (figure - usual) / abs(usual) for row, figure in figures.items()}
    sizes = {age: [abs(departure) for departure in rows.values()] for age, rows in departures.items()}
    pooled = median([size for column in sizes.values() for size in column] or [0])
    heats = {}
    for age, rows in departures.items():
        # A short column cannot show its own noise; 1.5 turns a median distance into a deviation.
        spread = max(1.5 * (median(sizes[age]) if len(rows) > 4 else pooled), 0.005)
        for row, departure in rows.items():
            heats[row, age] = Heat(departure, max(-1, min(1, departure / spread / _FULL_HEAT)))
    return heats


def origin_step(triangle: Triangle) -> int:
    """The time from one origin to the next, in the unit of the ages."""
    latest = [
        max((age for age, cell in zip(triangle.ages, row, strict=False) if cell is not None), default=0)
        for row in triangle.values
    ]
    steps = [older - newer for older, newer in pairwise(latest) if older > newer > 0]
    return mode(steps or [later - age for age, later in pairwise(triangle.ages) if later > age] or [12])


def calendar_periods(triangle: Triangle) -> tuple[dict[CellId, int], dict[int, str]]:
    """Each cell's valuation date as a position in time, and the names of the positions that have one."""
    step, ages = origin_step(triangle), triangle.ages
    cells = {(r, str(age)): r * step + age for r in range(len(triangle.origins)) for age in ages}
    # An origin's own period ends one step in, unless the ages count from nothing or stop short of it.
    end = step if step in ages and 0 not in ages else min(ages, default=0)
    return cells, {r * step + end: origin for r, origin in enumerate(triangle.origins)}


def _link_ratios(triangle: Triangle) -> View:
    ratios = _combined([row[1:] for row in triangle.values], [row[:-1] for row in triangle.values], _over)
    width = len(triangle.ages) - 1
    by_age: list[list[tuple[float, float]]] = [[] for _ in range(width)]
    for row in triangle.values:
        for pairs, (earlier, later) in zip(by_age, pairwise(row), strict=False):
            if earlier is not None and later is not None:
                pairs.append((earlier, later))

    def simple(pairs: list[tuple[float, float]]) -> float | None:
        each = [later / earlier for earlier, later in pairs if earlier]
        return fmean(each) if each else None

    def weighted(pairs: list[tuple[float, float]]) -> float | None:
        return _over(sum(later for _, later in pairs), sum(earlier for earlier, _ in pairs))

    averages = (
        ("Simple average", *map(simple, by_age)),
        ("Volume-weighted", *map(weighted, by_age)),
        ("Latest five, weighted", *(weighted(pairs[-5:]) for pairs in by_age)),
    )
    ages = (Column(str(later), f"{age}–{later}", "number", 3) for age, later in pairwise(triangle.ages))
    table = Table(
        triangle.id,
        triangle.title,
        (Column("origin", triangle.origin_title), *ages),
        (*_padded(triangle, ratios, width), *averages),
        "Each figure over the one before it.",
    )
    return View("link_ratios", "Link ratios", table, triangle)


def _view(triangle: Triangle, view_id: str, label: str, rows: Rows, decimals: int | None, note: str) -> View:
    """Without `decimals`, the figures are ratios, shown to about four digits."""
    if decimals is None:
        usual = median([abs(cell) for row in rows for cell in row if cell] or [1])
        decimals = max(0, 4 - len(str(int(usual))))
    shown = replace(triangle, values=tuple(map(tuple, rows)), decimals=decimals)
    table = replace(shown.as_table(), note=note)
    return View(view_id, label, table, triangle)


def _padded(triangle: Triangle, rows: Rows, width: int) -> Iterator[tuple[Cell, ...]]:
    for origin, row in zip(triangle.origins, rows, strict=True):
        yield (origin, *row, *[None] * (width - len(row)))


def _over(top: float, bottom: float) -> float | None:
    return top / bottom if bottom else None


def _combined(first: Rows, second: Rows, combine: Callable[[float, float], float | None]) -> Rows:
    return [
        [None if a is None or b is None else combine(a, b) for a, b in zip_longest(one, other)]
        for one, other in zip(first, second, strict=True)
    ]


def _increments(rows: Rows) -> Rows:
    return _combined(rows, [[0, *row[:-1]] for row in rows], lambda later, earlier: later - earlier)
