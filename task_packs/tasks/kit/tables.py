"""Builds tables column by column, holding each figure exactly as it is displayed, and reads them back."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from task_packs.model.exhibits import Cell, Column, Exhibit, Prose, Table, Triangle
from task_packs.model.places import Evidence
from task_packs.tasks.kit.rounding import Floats, half_up
from task_packs.tasks.kit.years import Dates

Filled = tuple[Column, list[Cell]]
"""A column and its cells."""


def text(column_id: str, title: str, values: Iterable[Any]) -> Filled:
    return Column(column_id, title), [None if value is None else str(value) for value in values]


def date(column_id: str, title: str, values: ArrayLike) -> Filled:
    """From dates, ISO text or `datetime64`; None and NaT stay empty."""
    days = np.asarray(values, "datetime64[D]").astype(str).tolist()
    return Column(column_id, title, "date"), [None if day == "NaT" else day for day in days]


def plain(column_id: str, title: str, values: ArrayLike) -> Filled:
    """Whole numbers without separators, such as years."""
    return Column(column_id, title, "plain"), cells(values, 0)


def number(column_id: str, title: str, values: ArrayLike, decimals: int = 0) -> Filled:
    return Column(column_id, title, "number", decimals), cells(values, decimals)


def percent(column_id: str, title: str, fractions: ArrayLike, decimals: int = 1) -> Filled:
    return Column(column_id, title, "percent", decimals), cells(fractions, decimals + 2)


def cells(values: ArrayLike, decimals: int) -> list[Any]:
    """Rounded half up; NaN and None are left empty."""
    rounded = half_up(np.asarray(values, float), decimals)
    empty = np.isnan(rounded)
    filled = np.where(empty, 0, rounded).astype(float if decimals else np.int64)
    found: list[Any] = (np.where(empty, np.array(None), filled) if empty.any() else filled).tolist()
    return found


def table(table_id: str, title: str, *columns: Filled, note: str = "") -> Table:
    heads, values = zip(*columns, strict=True)
    return Table(table_id, title, heads, tuple(zip(*values, strict=True)), note)


def cells_at(exhibit: str, rows: Iterable[int], *columns: str) -> Evidence:
    return Evidence(exhibit, tuple((int(row), column) for row in rows for column in columns))


class Papers:
    """An item's exhibits, read back by id."""

    def __init__(self, exhibits: Sequence[Exhibit]) -> None:
        self._by_id = {exhibit.id: exhibit for exhibit in exhibits}

    def __contains__(self, exhibit_id: str) -> bool:
        return exhibit_id in self._by_id

    def prose(self, exhibit_id: str) -> str:
        """Empty where the item has no such exhibit."""
        exhibit = self._by_id.get(exhibit_id)
        return exhibit.text if isinstance(exhibit, Prose) else ""

    def table(self, exhibit_id: str) -> Table:
        exhibit = self._by_id[exhibit_id]
        assert isinstance(exhibit, Table)
        return exhibit

    def triangle(self, exhibit_id: str) -> Triangle:
        exhibit = self._by_id[exhibit_id]
        assert isinstance(exhibit, Triangle)
        return exhibit

    def figures(self, exhibit_id: str, column_id: str) -> Floats:
        """An empty cell is NaN."""
        return np.array(self.table(exhibit_id).column(column_id), float)

    def dates(self, exhibit_id: str, column_id: str) -> Dates:
        """An empty cell is NaT."""
        return np.array(self.table(exhibit_id).column(column_id), "datetime64[D]")

    def labels(self, exhibit_id: str, column_id: str) -> tuple[str, ...]:
        return tuple("" if cell is None else str(cell) for cell in self.table(exhibit_id).column(column_id))
