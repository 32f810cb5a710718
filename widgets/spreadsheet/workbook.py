"""Every change to the spreadsheet, with undo. Long ones are left to helpers. It needs no Qt."""

import csv
import io
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from task_packs.model.errors import UserError
from widgets.spreadsheet import documents, formulas
from widgets.spreadsheet.areas import Area, Place
from widgets.spreadsheet.calculation import Touched
from widgets.spreadsheet.editor import Edit, Edited, Editor
from widgets.spreadsheet.helper import Helper
from widgets.spreadsheet.scribe import Scribe
from widgets.spreadsheet.sheets import PENDING, Copied, Sheets, as_input, locale_for

_UNDO_STEPS = 200
_MOST_CELLS_AT_ONCE = 20_000
_QUICK_EFFORT = 400
"""About 30 ms."""


class _Step(NamedTuple):
    sheet: int
    document: bytes
    touched: Touched


class Workbook(Sheets):
    """Changes apply to the current `sheet`, in order. Each is one step of undo, made whole or not at all.

    A change waits `patience` seconds for its helpers, and leaves the rest to `collect`. None is for ever.
    """

    def __init__(
        self,
        xlsx: bytes | documents.Loaded | None = None,
        decimal_mark: str = ".",
        patience: float | None = None,
    ) -> None:
        loaded = xlsx if isinstance(xlsx, tuple) else documents.from_xlsx(xlsx, locale_for(decimal_mark))
        document, self._has_formulas = loaded
        super().__init__(document, decimal_mark)
        self.on_change: Callable[[], None] = lambda: None
        self.on_results: Callable[[], None] = lambda: None
        self.on_wait: Callable[[], None] = lambda: None
        """There is something to `collect`."""
        self.clerk: Helper[Edited] = Helper()
        self.scribe = Scribe(document, self.calculator)
        self._patience = patience
        self._queue: list[Edit] = []
        self._undone: list[_Step] = []
        self._done: list[_Step] = []
        self.recalculate()

    @property
    def changing(self) -> bool:
        return bool(self._queue)

    @property
    def working(self) -> bool:
        return self.changing or self.calculator.helper.busy

    def xlsx(self) -> bytes:
        """With every change made so far."""
        while self._queue:
            self._collect_edit(None)
        self.collect(self._patience)
        return self.scribe.now()

    def settle_sheets(self) -> None:
        """Waits for a sheet's deletion, which would move another from under what is about to be typed."""
        while any(edit.how is Editor.delete_sheet for edit in self._queue):
            self._collect_edit(None)

    def collect(self, patience: float | None = 0) -> None:
        """Takes in what the helpers have finished."""
        while self._queue and self._collect_edit(patience):
            pass
        if self.calculator.collect(patience):
            self.scribe.follow(self._document, self._cells)
            self.on_results()

    def recalculate(self) -> None:
        self._calculate(self._document, None)
        self._settle()

    def cancel(self) -> None:
        """Drops the change that is being made, but none typed since; with none, stops the calculation."""
        if self._queue:
            self.clerk.stop()
            del self._queue[0]
        elif self.working:
            self.calculator.stop()
        self._settle()

    def close(self) -> None:
        for helper in (self.clerk, self.scribe.helper):
            helper.stop()
        self._queue.clear()
        self.calculator.stop()

    def enter(self, place: Place, text: str, over: Area | None = None) -> None:
        if formulas.is_formula(text):
            # Now, so that it can be put right while it is still open.
            formulas.checked(text, self.whole.bottom, locale_for(self.decimal_mark))
            self._has_formulas = True
        self._change(Editor.enter, place, text, over, effort=self._with_room(over or Area.at(place)).size)

    def clear(self, area: Area) -> None:
        self._change(Editor.clear, area := self.used(area), effort=area.size // 100)

    def restyle(self, area: Area, setting: str, value: str) -> None:
        area = self.used(area) if area.size > 2000 else area
        self._change(Editor.restyle, area, setting, value, effort=area.size // 20)

    def fill(self, source: Area, target: Area) -> None:
        """Copies the source over the target, moving its references."""
        source = self.used(source) if source.size > 500 else source
        self._change(Editor.fill, source, covered := self._tiled(source, target), effort=covered.size)

    def extend(self, source: Area, to: Area) -> None:
        """The fill handle, which also carries on a series such as 1, 2."""
        self._change(Editor.extend, source, to, effort=self._with_room(to).size, throughout=True)

    def paste(self, copied: Copied, target: Area) -> Area:
        covered = self._tiled(copied.area, Area.at(target.corner) if copied.cut else target)
        cells = copied._replace(values=[], text="")
        self._change(Editor.paste, cells, covered, effort=covered.size, throughout=copied.cut)
        return covered

    def paste_values(self, values: list[list[Any]], corner: Place) -> Area:
        if any(PENDING in row for row in values):
            raise UserError("Those cells had not been worked out when they were copied. Copy them again.")
        return self._put_rows(
            [[as_input(value, self.decimal_mark) for value in row] for row in values], corner
        )

    def paste_text(self, text: str, corner: Place) -> Area:
        return self._put_rows(list(csv.reader(io.StringIO(text, newline=None), dialect="excel-tab")), corner)

    def reshape(self, area: Area, *, rows: bool, insert: bool) -> None:
        """Inserts or deletes the area's whole rows or columns."""
        self._change(Editor.reshape, area, rows, insert, throughout=True)

    def add_sheet(self) -> None:
        self._change(Editor.add_sheet, throughout=True)

    def rename_sheet(self, name: str) -> None:
        self._change(Editor.rename_sheet, name, throughout=True)

    def delete_sheet(self) -> None:
        self._change(Editor.delete_sheet, throughout=True)

    def undo(self) -> None:
        if len(self._queue) > 1:
            self._queue.pop()
        elif self._queue:
            self.cancel()
        else:
            self._travel(self._done, self._undone)

    def redo(self) -> None:
        if not self._queue:
            self._travel(self._undone, self._done)

    def _travel(self, source: list[_Step], target: list[_Step]) -> None:
        if source:
            step = source.pop()
            target.append(step._replace(document=self._document))
            self._adopt(Edited(step.document, step.touched, step.sheet))
            self._settle()

    def _change(
        self, how: Callable[..., None], *arguments: object, effort: int = 1, throughout: bool = False
    ) -> None:
        """One that works `throughout` the workbook takes as long as the workbook is large."""
        effort += self._cells // 8 if throughout else 0
        sheet_id = self._engine.get_worksheets_properties()[self.sheet]["sheet_id"]
        self._queue.append(Edit(sheet_id, how, arguments, effort))
        self._settle()

    def _settle(self) -> None:
        try:
            self.collect(self._patience)
        finally:
            self.on_wait()

    def _collect_edit(self, patience: float | None) -> bool:
        edit, before = self._queue[0], self._document
        make = partial(edit.made, before, self.decimal_mark, self.whole.bottom)
        if edit.effort > _QUICK_EFFORT and not self.clerk.busy:
            self.clerk.ask(make)
        try:
            edited = self.clerk.take(patience) if self.clerk.busy else make()
        except BaseException:
            del self._queue[0]
            raise
        if edited:
            del self._queue[0]
            self._done, self._undone = (
                [*self._done[-_UNDO_STEPS:], _Step(self.sheet, before, edited.touched)],
                [],
            )
            self._adopt(edited)
        return edited is not None

    def _adopt(self, edited: Edited) -> None:
        self.sheet = self.sheet if edited.sheet is None else edited.sheet
        self._load(edited.document)
        if edited.touched != []:
            self._calculate(edited.document, edited.touched)
        self.scribe.follow(self._document, self._cells)
        self.on_change()

    def _calculate(self, document: bytes, touched: Touched) -> None:
        if self._has_formulas:
            self.calculator.follow(document, touched)

    def _with_room(self, area: Area) -> Area:
        if area.size > _MOST_CELLS_AT_ONCE or self.inside(area.end) != area.end:
            raise UserError(
                f"That is too large: up to {_MOST_CELLS_AT_ONCE:,} cells at once, within {self.whole.name}."
            )
        return area

    def _tiled(self, source: Area, target: Area) -> Area:
        height, width = source.shape
        down, across = max(len(target.rows) // height, 1), max(len(target.columns) // width, 1)
        return self._with_room(Area.at(target.corner, down * height, across * width))

    def _put_rows(self, rows: list[list[str]], corner: Place) -> Area:
        covered = self._with_room(Area.at(corner, max(len(rows), 1), max([1, *map(len, rows)])))
        self._has_formulas |= any(formulas.is_formula(text.strip()) for row in rows for text in row)
        self._change(Editor.put_rows, rows, covered, effort=covered.size)
        return covered
