"""Reads the cells behind the spreadsheet. It needs no Qt."""

import csv
import io
import re
from functools import lru_cache
from itertools import product
from typing import Any, NamedTuple

import ironcalc

from widgets.spreadsheet.areas import Area, Place
from widgets.spreadsheet.calculator import Calculator

GENERAL = "general"
PENDING = "…"
"""Stands for each formula's result while any may be out of date."""

_SHORT_TABLE = 18


class Copied(NamedTuple):
    document: bytes
    sheet: int
    area: Area
    values: list[list[Any]]
    text: str
    cut: bool = False


class Sheets:
    """Places are on the current `sheet`."""

    def __init__(self, document: bytes, decimal_mark: str) -> None:
        self.decimal_mark, self.sheet = decimal_mark, 0
        self.calculator = Calculator()
        self._load(document)
        used = [self._engine.get_sheet_dimensions(sheet) for sheet in range(len(self.sheets))]
        self.whole = Area(1, 1, max(1000, *(d[1] + 100 for d in used)), max(78, *(d[3] + 26 for d in used)))

    @property
    def sheets(self) -> list[str]:
        return [sheet["name"] for sheet in self._engine.get_worksheets_properties()]

    def content(self, place: Place) -> str:
        return str(self._engine.get_cell_content(self.sheet, *place))

    def value(self, place: Place) -> Any:
        cell = (self.sheet, *place)
        if self.calculator.current:
            result = self.calculator.results.get(cell)
            return self._engine.get_cell_value(*cell) if result is None else result
        typed = self._engine.get_cell_value(*cell)
        spilt = typed is None and cell in self.calculator.results
        return PENDING if spilt or self._engine.get_cell_formula(*cell) else typed

    def shown(self, place: Place) -> str:
        if isinstance(value := self.value(place), float):
            return _formatted(value, self.style(place)["num_fmt"], locale_for(self.decimal_mark))
        return value if isinstance(value, str) else as_input(value, self.decimal_mark)

    def style(self, place: Place) -> Any:
        return self._engine.get_cell_style(self.sheet, *place)

    def width(self, column: int) -> float:
        return float(self._engine.get_column_width(self.sheet, column))

    def set_width(self, column: int, width: float) -> None:
        self._engine.set_columns_width(self.sheet, column, column, width)
        self._document = self._engine.to_bytes()

    def filled(self, place: Place) -> bool:
        return self.value(place) is not None

    def used(self, area: Area) -> Area:
        """The area, less the empty rows and columns past the sheet's last cell."""
        _, bottom, _, right = self._engine.get_sheet_dimensions(self.sheet)
        return Area(
            *area.corner, max(area.top, min(area.bottom, bottom)), max(area.left, min(area.right, right))
        )

    def titles(self) -> Place:
        """The row and the column that hold a table's headings, as its frozen panes say; 0 for none."""
        return self._engine.get_frozen_rows_count(self.sheet), self._engine.get_frozen_columns_count(
            self.sheet
        )

    def first_free(self) -> Place:
        """Where to start work, so that the first thing typed does not land on an exhibit."""
        row, column = self.titles()
        bottom = self.used(self.whole).bottom
        if not row:
            return 1, 1
        return (bottom + 2, column + 1) if bottom <= _SHORT_TABLE else (max(row - 1, 1), 1)

    def figures(self, area: Area) -> list[float]:
        """There are none while they may be out of date. For speed, it does not go through `value`."""
        results, typed, sheet = self.calculator.results, self._engine.get_cell_value, self.sheet
        area = self.used(area)
        cells = product([sheet], area.rows, area.columns) if self.calculator.current else ()
        values = (results[cell] if cell in results else typed(*cell) for cell in cells)
        return [value for value in values if isinstance(value, float)]

    def edge(self, start: Place, step: Place) -> Place:
        """Where Ctrl and an arrow key lead: the end of this run of cells, or the start of the next."""
        at, in_run = start, self.filled(start)
        while (ahead := self.inside((at[0] + step[0], at[1] + step[1]))) != at:
            if not self.filled(ahead):
                if in_run and at != start:
                    break
                in_run = False
            elif not in_run:
                return ahead
            at = ahead
        return at

    def inside(self, place: Place) -> Place:
        return min(max(place[0], 1), self.whole.bottom), min(max(place[1], 1), self.whole.right)

    def cycled(self, formula: str, cursor: int) -> tuple[str, int]:
        """F4: the reference at the cursor, in its next absolute or relative form."""
        text, _, end = self._engine.cycle_reference(formula, cursor, cursor)
        return text, end

    def copy(self, area: Area, *, cut: bool = False) -> Copied:
        area = self.used(area) if area.size > 500 else area
        values = [[self.value((row, column)) for column in area.columns] for row in area.rows]
        text = io.StringIO()
        rows = ([self._as_text((row, column)) for column in area.columns] for row in area.rows)
        csv.writer(text, dialect="excel-tab").writerows(rows)
        return Copied(self._document, self.sheet, area, values, text.getvalue().removesuffix("\r\n"), cut)

    def _load(self, document: bytes) -> None:
        self._engine: Any = ironcalc.UserModel.from_bytes(document)
        self._engine.pause_evaluation()
        self._document = document
        spans = map(self._engine.get_sheet_dimensions, range(len(self.sheets)))
        self._cells = sum(bottom * right for _, bottom, _, right in spans)
        """At most."""
        self.sheet = min(self.sheet, len(self.sheets) - 1)

    def _as_text(self, place: Place) -> str:
        """At full precision, whatever is shown, so that a pasted answer loses nothing to rounding."""
        value = self.value(place)
        if not isinstance(value, float) or re.search(r"yy|dd", pattern := self.style(place)["num_fmt"]):
            return self.shown(place)
        percent = "%" in pattern
        return as_input(value * 100 if percent else value, self.decimal_mark) + "%" * percent


def locale_for(decimal_mark: str) -> str:
    """Every language with a decimal comma writes formulas as German does."""
    return "en" if decimal_mark == "." else "de"


def as_input(value: Any, decimal_mark: str) -> str:
    if isinstance(value, float):
        return f"{value:.15g}".replace(".", decimal_mark)
    return f"'{value}" if isinstance(value, str) else "" if value is None else str(value).upper()


def _formatted(value: float, pattern: str, locale: str) -> str:
    model = _formatter(pattern, locale)
    model.update_cell_with_number(0, 1, 1, value)
    return str(model.get_formatted_cell_value(0, 1, 1))


@lru_cache(maxsize=64)
def _formatter(pattern: str, locale: str) -> Any:
    """The engine formats only what is in a cell."""
    model: Any = ironcalc.create("format", locale)
    model.set_cell_style(0, 1, 1, model.get_cell_style(0, 1, 1) | {"num_fmt": pattern})
    return model
