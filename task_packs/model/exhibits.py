"""What a taker reads: prose, tables, triangles and databases."""

from functools import cached_property
from typing import Literal

from task_packs.model.identity import Value, digest

Cell = str | int | float | None
Measure = Literal["paid", "reported", "case", "reported_count", "closed_count", "open_count", "other"]


class _Exhibit(Value, frozen=True, dict=True, tag_field="kind"):
    id: str
    """Unique in its instance, and fit to be a file name: `paid`, `claims_memo`."""
    title: str
    """Two or three words; it labels a tab and a sheet."""

    @cached_property
    def hash(self) -> str:
        return digest(self)


class Prose(_Exhibit, frozen=True, tag="prose"):
    text: str
    """Markdown."""


class Column(Value, frozen=True):
    id: str
    title: str
    kind: Literal["text", "number", "percent", "plain", "date"] = "text"
    """A percent holds a fraction; plain is a number without separators, such as a year; dates are ISO."""
    decimals: int | None = None
    """As displayed; None shows what the figure has."""


class Table(_Exhibit, frozen=True, tag="table"):
    columns: tuple[Column, ...]
    rows: tuple[tuple[Cell, ...], ...]
    note: str = ""
    """Units, valuation date and basis."""

    def column(self, column_id: str) -> list[Cell]:
        at = [column.id for column in self.columns].index(column_id)
        return [row[at] for row in self.rows]

    def records(self) -> list[dict[str, Cell]]:
        ids = [column.id for column in self.columns]
        return [dict(zip(ids, row, strict=True)) for row in self.rows]


class Triangle(_Exhibit, frozen=True, tag="triangle"):
    """Cumulative, oldest origin first; each row stops at its latest valuation."""

    origins: tuple[str, ...]
    ages: tuple[int, ...]
    values: tuple[tuple[int | float | None, ...], ...]
    measure: Measure = "other"
    segment: str = ""
    """Triangles of one segment describe the same claims, so they can be set against each other."""
    origin_title: str = "Accident year"
    decimals: int = 0
    note: str = ""

    def as_table(self) -> Table:
        """Column ids are `origin` and the ages."""
        ages = (Column(str(age), str(age), "number", self.decimals) for age in self.ages)
        rows = (
            (origin, *row, *[None] * (len(self.ages) - len(row)))
            for origin, row in zip(self.origins, self.values, strict=True)
        )
        columns = (Column("origin", self.origin_title), *ages)
        return Table(self.id, self.title, columns, tuple(rows), self.note)


class Database(_Exhibit, frozen=True, tag="database"):
    tables: tuple[Table, ...]
    note: str = ""


Exhibit = Prose | Table | Triangle | Database


def tables_of(exhibit: Exhibit) -> tuple[Table, ...]:
    match exhibit:
        case Table():
            return (exhibit,)
        case Triangle():
            return (exhibit.as_table(),)
        case Database():
            return exhibit.tables
        case Prose():
            return ()


def format_cell(cell: Cell, column: Column) -> str:
    if cell is None or isinstance(cell, str):
        return cell or ""
    if column.kind == "percent":
        return format_figure(cell * 100, column.decimals) + "%"
    return format_figure(cell, column.decimals) if column.kind == "number" else str(cell)


def format_figure(figure: float, decimals: int | None = None) -> str:
    if decimals is not None:
        return f"{figure:z,.{decimals}f}"
    return f"{figure:,}" if isinstance(figure, int) else f"{figure:z,.15g}"
