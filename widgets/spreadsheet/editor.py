"""Makes one change to a document. It keeps nothing, so a large change can be made in a helper, or dropped."""

import contextlib
from collections.abc import Callable, Iterator
from itertools import product
from typing import Any, NamedTuple

import ironcalc

from task_packs.model.errors import UserError
from task_packs.model.figure_entry import NotAFigure, read_figure
from widgets.spreadsheet import documents, formulas
from widgets.spreadsheet.areas import Area, Place
from widgets.spreadsheet.calculation import Touched
from widgets.spreadsheet.sheets import GENERAL, Copied, as_input


class Edited(NamedTuple):
    document: bytes
    touched: Touched
    sheet: int | None
    """One to turn to."""


class Editor:
    def __init__(self, document: bytes, sheet_id: int, decimal_mark: str, last_row: int) -> None:
        self._open(document)
        ids = [sheet["sheet_id"] for sheet in self._engine.get_worksheets_properties()]
        if sheet_id not in ids:
            raise UserError("That sheet has been deleted.")
        self._sheet, self._sheets = ids.index(sheet_id), len(ids)
        self._mark, self._last_row, self._locale = decimal_mark, last_row, self._engine.get_locale()
        self._touched: Touched = []
        self._turn_to: int | None = None

    def enter(self, place: Place, text: str, over: Area | None) -> None:
        self._put(place, text)
        self._touch(Area.at(place))
        if over:
            self.fill(Area.at(place), over)

    def put_rows(self, rows: list[list[str]], covered: Area) -> None:
        for row, cells in enumerate(rows, covered.top):
            for column, text in enumerate(cells, covered.left):
                prose = formulas.is_formula(text) and not formulas.parses(text, self._locale)
                self._put((row, column), f"'{text}" if prose else text.strip())
        self._touch(covered)

    def clear(self, area: Area) -> None:
        self._engine.range_clear_contents(self._sheet, *area)
        self._touch(area)

    def restyle(self, area: Area, setting: str, value: str) -> None:
        self._engine.update_range_style(self._sheet, *area, setting, value)

    def fill(self, source: Area, covered: Area) -> None:
        self._tile(self._engine, self._sheet, source, covered)

    def paste(self, copied: Copied, covered: Area) -> None:
        source = ironcalc.UserModel.from_bytes(copied.document)
        self._tile(source, copied.sheet, copied.area, covered, cut=copied.cut)
        if copied.cut:
            self._touched = None

    def extend(self, source: Area, to: Area) -> None:
        with self._muted() as engine:
            if to.rows != source.rows:
                engine.auto_fill_rows(self._sheet, *source, to.top if to.top < source.top else to.bottom)
            elif to.columns != source.columns:
                engine.auto_fill_columns(self._sheet, *source, to.left if to.left < source.left else to.right)
        self._touch(to)

    def reshape(self, area: Area, rows: bool, insert: bool) -> None:
        engine, run = self._engine, area.rows if rows else area.columns
        of_rows = engine.insert_rows if insert else engine.delete_rows
        of_columns = engine.insert_columns if insert else engine.delete_columns
        (of_rows if rows else of_columns)(self._sheet, run.start, len(run))
        self._touched = None

    def add_sheet(self) -> None:
        with self._muted() as engine:
            engine.new_sheet()
        self._touched, self._turn_to = None, self._sheets

    def rename_sheet(self, name: str) -> None:
        with self._muted() as engine:
            engine.rename_sheet(self._sheet, name)
        self._touched = None

    def delete_sheet(self) -> None:
        with self._muted() as engine:
            engine.delete_sheet(self._sheet)
        self._touched, self._turn_to = None, max(self._sheet - 1, 0)

    def outcome(self) -> Edited:
        return Edited(self._engine.to_bytes(), self._touched, self._turn_to)

    def _open(self, document: bytes) -> None:
        self._engine: Any = ironcalc.UserModel.from_bytes(document)
        self._engine.pause_evaluation()

    @contextlib.contextmanager
    def _muted(self) -> Iterator[Any]:
        self._open(documents.muted(self._engine.to_bytes()))
        yield self._engine
        self._open(documents.unmuted(self._engine.to_bytes()))

    def _touch(self, area: Area) -> None:
        if self._touched is not None:
            self._touched.append((self._sheet, area))

    def _tile(self, source: Any, sheet: int, area: Area, covered: Area, *, cut: bool = False) -> None:
        _select(source, sheet, area)
        cells, (height, width) = source.copy_to_clipboard()["data"], area.shape
        for corner in product(covered.rows[::height], covered.columns[::width]):
            _select(self._engine, self._sheet, Area.at(corner))
            self._engine.paste_from_clipboard(sheet, tuple(area), cells, cut)
        self._touch(covered)

    def _put(self, place: Place, text: str) -> None:
        engine, cell = self._engine, (self._sheet, *place)
        if formulas.is_formula(text):
            before = engine.get_cell_style(*cell)["num_fmt"]
            engine.set_user_input(*cell, formulas.checked(text, self._last_row, self._locale))
            if before.lower() != GENERAL or not formulas.keeps_its_inputs_format(text):
                self.restyle(Area.at(place), "num_fmt", before)
            return
        engine.set_user_input(*cell, text)
        if isinstance(engine.get_cell_value(*cell), str) and not text.startswith("'"):
            # The engine takes (1,200) and 1 200,5 for words.
            with contextlib.suppress(NotAFigure):
                if len(readings := read_figure(text, "", self._mark)) == 1:
                    engine.set_user_input(*cell, as_input(readings[0].value, self._mark))


class Edit(NamedTuple):
    sheet_id: int
    how: Callable[..., None]
    """A method of `Editor`."""
    arguments: tuple[object, ...]
    effort: int
    """In cells typed, or as many as would take as long."""

    def made(self, document: bytes, decimal_mark: str, last_row: int) -> Edited:
        editor = Editor(document, self.sheet_id, decimal_mark, last_row)
        try:
            self.how(editor, *self.arguments)
        except ironcalc.WorkbookError as error:
            raise UserError(str(error)) from error
        return editor.outcome()


def _select(engine: Any, sheet: int, area: Area) -> None:
    engine.set_selected_sheet(sheet)
    engine.set_selected_cell(*area.corner)
    engine.set_selected_range(*area)
