"""Triangle arithmetic, on arrays with one row an origin, oldest first, and NaN where nothing is known."""

from collections.abc import Iterable, Sequence

import numpy as np

from task_packs.model.exhibits import Measure, Table, Triangle
from task_packs.model.places import Evidence
from task_packs.tasks.kit.rounding import Floats, Ints
from task_packs.tasks.kit.tables import cells, number, table, text


def as_array(triangle: Triangle) -> Floats:
    width = len(triangle.ages)
    return np.array([(*row, *[None] * (width - len(row))) for row in triangle.values], float)


def as_triangle(
    exhibit_id: str,
    title: str,
    values: Floats,
    origins: Iterable[object],
    measure: Measure,
    note: str,
    *,
    segment: str = "",
) -> Triangle:
    """Annual ages, in whole units. Cells beyond the latest diagonal are dropped."""
    rows = tuple(tuple(row[: len(values) - at]) for at, row in enumerate(cells(values, 0)))
    names = tuple(map(str, origins))
    return Triangle(exhibit_id, title, names, ages(values.shape[1]), rows, measure, segment, note=note)


def ages(count: int) -> tuple[int, ...]:
    return tuple(range(12, 12 * count + 1, 12))


def spans(count: int) -> list[str]:
    """Names of the links between `count` annual ages: 12-24 and so on."""
    return [f"{age}-{age + 12}" for age in ages(count - 1)]


def years_back(size: int) -> Floats:
    """How many diagonals before the latest each cell lies; negative in the future."""
    return (size - 1.0) - np.add.outer(np.arange(size), np.arange(size))


def observed(square: Floats) -> Floats:
    return np.where(years_back(square.shape[-1]) >= 0, square, np.nan)


def diagonal(values: Floats, back: int = 0) -> Floats:
    """By age, youngest first, the diagonal `back` years before the latest."""
    return values[::-1].diagonal(-back)


def on_diagonal(exhibit_id: str, size: int, columns: Iterable[int], back: int = 0) -> Evidence:
    return Evidence(exhibit_id, tuple((size - 1 - back - at, str(12 * at + 12)) for at in columns))


def latest(values: Floats) -> Floats:
    """Each origin's latest figure."""
    found: Floats = values[np.arange(len(values)), _latest_age(values)]
    return found


def incrementals(values: Floats) -> Floats:
    return np.diff(values, axis=1, prepend=0.0)


def link_ratios(values: Floats) -> Floats:
    """NaN where the earlier figure is zero."""
    return values[:, 1:] / np.where(values[:, :-1] == 0, np.nan, values[:, :-1])


def weighted_factors(values: Floats, years: int | None = None) -> Floats:
    """Next-age sum over this-age sum, for the latest `years` origins that have both; else for all."""
    used = ~np.isnan(values[:, 1:] + values[:, :-1])
    if years is not None:
        used &= used[::-1].cumsum(axis=0)[::-1] <= years
    factors: Floats = values[:, 1:].sum(axis=0, where=used) / values[:, :-1].sum(axis=0, where=used)
    return factors


def to_ultimate(factors: Floats, tail: float = 1.0) -> Floats:
    """The cumulative factor at each age, the last included."""
    return np.append(factors, tail)[::-1].cumprod()[::-1]


def develop(values: Floats, cdfs: Floats) -> Floats:
    """Each origin's latest figure times the cumulative factor at its age."""
    ultimates: Floats = latest(values) * cdfs[_latest_age(values)]
    return ultimates


def chain_ladder(values: Floats, years: int | None = None) -> Floats:
    return develop(values, to_ultimate(weighted_factors(values, years)))


def by_age(title: str, origins: Sequence[object], values: Floats, decimals: int = 0) -> Table:
    """A triangle, or its link ratios, as a table for the working."""
    width = values.shape[1]
    heads = spans(width + 1) if width < len(origins) else map(str, ages(width))
    columns = (number(head, head, values[:, at], decimals) for at, head in enumerate(heads))
    return table("working", title, text("origin", "Accident year", origins), *columns)


def _latest_age(values: Floats) -> Ints:
    at: Ints = values.shape[1] - 1 - np.isnan(values[:, ::-1]).argmin(axis=1)
    return at
