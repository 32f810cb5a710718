"""The cells behind the spreadsheet, and every change that can be made to them. It needs no Qt."""

import contextlib
import csv
import io
import re
import tempfile
import time
from collections.abc import Callable, Iterator
from itertools import product
from pathlib import Path
from typing import Any, NamedTuple

import ironcalc

from task_packs.model.errors import UserError
from task_packs.model.figure_entry import NotAFigure, read_figure
from widgets.spreadsheet import formulas
from widgets.spreadsheet.areas import Area, Place

GENERAL = "general"
_UNDO_STEPS = 200
_SHORT_TABLE = 18
_SLOW_SECONDS = 0.7
_MOST_CELLS_AT_ONCE = 20_000


class Copied(NamedTuple):
    sheet: int
    area: Area
    cells: Any
    """The engine's own record of them."""
    values: list[list[Any]]
    text: str
    cut: bool = False


class Workbook:
    """Changes apply to the current `sheet`. Each is one step of undo, and happens whole or not at all."""

    def __init__(self, xlsx: bytes | None = None, decimal_mark: str = ".") -> None:
        self.decimal_mark = decimal_mark
        # Every language with a decimal comma writes formulas as German does.
        self._locale = "en" if decimal_mark == "." else "de"
        self._engine: Any = ironcalc.UserModel("Working", self._locale)
        if xlsx is not None:
            with tempfile.TemporaryDirectory() as folder:
                (path := Path(folder, "working.xlsx")).write_bytes(xlsx)
                self._engine = ironcalc.UserModel.from_xlsx(str(path), self._locale)
            self._engine.evaluate()
        self.sheet = 0
        self.slow = False
        """The engine works every formula out afresh at each change, which thousands of look-ups make slow."""
        used = [self._engine.get_sheet_dimensions(sheet) for sheet in range(len(self.sheets))]
        self.whole = Area(1, 1, max(1000, *(d[1] + 100 for d in used)), max(78, *(d[3] + 26 for d in used)))
        self._undone: list[tuple[int, bytes]] = []
        self._done: list[tuple[int, bytes]] = []
        self.on_change: Callable[[], None] = lambda: None

    def xlsx(self) -> bytes:
        return bytes(self._engine.to_xlsx())

    @property
    def sheets(self) -> list[str]:
        return [sheet["name"] for sheet in self._engine.get_worksheets_properties()]

    def content(self, place: Place) -> str:
        return str(self._engine.get_cell_content(self.sheet, *place))

    def value(self, place: Place) -> Any:
        return self._engine.get_cell_value(self.sheet, *place)

    def shown(self, place: Place) -> str:
        return str(self._engine.get_formatted_cell_value(self.sheet, *place))

    def style(self, place: Place) -> Any:
        return self._engine.get_cell_style(self.sheet, *place)

    def width(self, column: int) -> float:
        return float(self._engine.get_column_width(self.sheet, column))

    def set_width(self, column: int, width: float) -> None:
        self._engine.set_columns_width(self.sheet, column, column, width)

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
        area = self.used(area)
        return [
            value for at in product(area.rows, area.columns) if isinstance(value := self.value(at), float)
        ]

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

    def enter(self, place: Place, text: str, over: Area | None = None) -> None:
        with self._change():
            self._put(place, text)
            if over:
                self._tile(self.copy(Area.at(place)), over)

    def clear(self, area: Area) -> None:
        with self._change():
            self._engine.range_clear_contents(self.sheet, *self.used(area))

    def restyle(self, area: Area, setting: str, value: str) -> None:
        with self._change(recalculate=False):
            self._engine.update_range_style(
                self.sheet, *(self.used(area) if area.size > 2000 else area), setting, value
            )

    def fill(self, source: Area, target: Area) -> None:
        """Copies the source over the target, moving its references."""
        with self._change():
            self._tile(self.copy(source), target)

    def extend(self, source: Area, to: Area) -> None:
        """The fill handle, which also carries on a series such as 1, 2."""
        with self._change():
            if to.rows != source.rows:
                self._engine.auto_fill_rows(self.sheet, *source, to.top if to.top < source.top else to.bottom)
            elif to.columns != source.columns:
                self._engine.auto_fill_columns(
                    self.sheet, *source, to.left if to.left < source.left else to.right
                )

    def copy(self, area: Area, *, cut: bool = False) -> Copied:
        area = self.used(area) if area.size > 500 else area
        self._select(area)
        values = [[self.value((row, column)) for column in area.columns] for row in area.rows]
        text = io.StringIO()
        rows = ([self._as_text((row, column)) for column in area.columns] for row in area.rows)
        csv.writer(text, dialect="excel-tab").writerows(rows)
        cells = self._engine.copy_to_clipboard()["data"]
        return Copied(self.sheet, area, cells, values, text.getvalue().removesuffix("\r\n"), cut)

    def paste(self, copied: Copied, target: Area) -> Area:
        with self._change():
            return self._tile(copied, Area.at(target.corner) if copied.cut else target)

    def paste_values(self, values: list[list[Any]], corner: Place) -> Area:
        return self._put_rows([[self._as_input(value) for value in row] for row in values], corner)

    def paste_text(self, text: str, corner: Place) -> Area:
        return self._put_rows(list(csv.reader(io.StringIO(text, newline=None), dialect="excel-tab")), corner)

    def reshape(self, area: Area, *, rows: bool, insert: bool) -> None:
        """Inserts or deletes the area's whole rows or columns."""
        engine, run = self._engine, area.rows if rows else area.columns
        of_rows = engine.insert_rows if insert else engine.delete_rows
        of_columns = engine.insert_columns if insert else engine.delete_columns
        with self._change():
            (of_rows if rows else of_columns)(self.sheet, run.start, len(run))

    def add_sheet(self) -> None:
        with self._change():
            self._engine.new_sheet()
            self.sheet = len(self.sheets) - 1

    def rename_sheet(self, name: str) -> None:
        with self._change():
            self._engine.rename_sheet(self.sheet, name)

    def delete_sheet(self) -> None:
        with self._change():
            self._engine.delete_sheet(self.sheet)
            self.sheet = max(self.sheet - 1, 0)

    def undo(self) -> None:
        self._travel(self._done, self._undone)

    def redo(self) -> None:
        self._travel(self._undone, self._done)

    def _travel(self, source: list[tuple[int, bytes]], target: list[tuple[int, bytes]]) -> None:
        if source:
            target.append((source[-1][0], self._engine.to_bytes()))
            self._revert(source.pop())
            self.on_change()

    def _revert(self, state: tuple[int, bytes]) -> None:
        self._engine = ironcalc.UserModel.from_bytes(state[1])
        self.sheet = min(state[0], len(self.sheets) - 1)

    @contextlib.contextmanager
    def _change(self, *, recalculate: bool = True) -> Iterator[None]:
        # The engine's own undo has a step for each call, and one paste is many calls.
        before = (self.sheet, self._engine.to_bytes())
        self._engine.pause_evaluation()
        try:
            yield
        except (UserError, ironcalc.WorkbookError) as error:
            self._revert(before)
            raise UserError(str(error)) from error
        self._engine.resume_evaluation()
        if recalculate:
            began = time.process_time()
            self._engine.evaluate()
            self.slow = time.process_time() - began > _SLOW_SECONDS
        self._done, self._undone = [*self._done[-_UNDO_STEPS:], before], []
        self.on_change()

    def _select(self, area: Area) -> None:
        self._engine.set_selected_sheet(self.sheet)
        self._engine.set_selected_cell(*area.corner)
        self._engine.set_selected_range(*area)

    def _require_room(self, area: Area) -> None:
        if area.size > _MOST_CELLS_AT_ONCE or self.inside(area.end) != area.end:
            raise UserError(
                f"That is too large: up to {_MOST_CELLS_AT_ONCE:,} cells at once, within {self.whole.name}."
            )

    def _tile(self, copied: Copied, target: Area) -> Area:
        height, width = len(copied.area.rows), len(copied.area.columns)
        down, across = max(len(target.rows) // height, 1), max(len(target.columns) // width, 1)
        covered = Area.at(target.corner, down * height, across * width)
        self._require_room(covered)
        for corner in product(covered.rows[::height], covered.columns[::width]):
            self._select(Area.at(corner))
            self._engine.paste_from_clipboard(copied.sheet, tuple(copied.area), copied.cells, copied.cut)
        return covered

    def _put_rows(self, rows: list[list[str]], corner: Place) -> Area:
        covered = Area.at(corner, max(len(rows), 1), max([1, *map(len, rows)]))
        self._require_room(covered)
        with self._change():
            for row, cells in enumerate(rows, corner[0]):
                for column, text in enumerate(cells, corner[1]):
                    prose = formulas.is_formula(text) and not formulas.parses(text, self._locale)
                    self._put((row, column), f"'{text}" if prose else text.strip())
        return covered

    def _put(self, place: Place, text: str) -> None:
        before = self.style(place)["num_fmt"]
        if formula := formulas.is_formula(text):
            text = formulas.tidied(text, self.whole.bottom)
            if not formulas.parses(text, self._locale):
                example = "=SUM(A1, 1200.5)" if self._locale == "en" else "=SUM(A1; 1200,5)"
                raise UserError(f"That formula cannot be read. Write it like {example}, or press Esc.")
        self._engine.set_user_input(self.sheet, *place, text)
        if not formula and isinstance(self.value(place), str) and not text.startswith("'"):
            # The engine takes (1,200) and 1 200,5 for words.
            with contextlib.suppress(NotAFigure):
                if len(readings := read_figure(text, "", self.decimal_mark)) == 1:
                    self._engine.set_user_input(self.sheet, *place, self._as_input(readings[0].value))
        if formula and (before.lower() != GENERAL or not formulas.keeps_its_inputs_format(text)):
            self._engine.update_range_style(self.sheet, *Area.at(place), "num_fmt", before)

    def _as_input(self, value: Any) -> str:
        if isinstance(value, float):
            return f"{value:.15g}".replace(".", self.decimal_mark)
        return f"'{value}" if isinstance(value, str) else "" if value is None else str(value).upper()

    def _as_text(self, place: Place) -> str:
        """At full precision, whatever is shown, so that a pasted answer loses nothing to rounding."""
        value, pattern = self.value(place), self.style(place)["num_fmt"]
        if not isinstance(value, float) or re.search(r"yy|dd", pattern):
            return self.shown(place)
        return f"{self._as_input(value * 100)}%" if "%" in pattern else self._as_input(value)
