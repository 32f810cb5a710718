"""Works out only the formulas that a change affects.

The engine works out every formula that it holds, every time. So it is given a copy of the workbook in which
each formula's cell holds just its result, and the formulas that a change affects are put back for one pass.
"""

import re
from collections.abc import Iterable
from typing import Any, NamedTuple

import ironcalc

from task_packs.model.errors import UserError
from widgets.spreadsheet.areas import Area, Cell
from widgets.spreadsheet.dependencies import Dependencies


class Fault(str):
    """An error such as #N/A, as against words that read the same."""


Result = float | str | bool
Touched = list[tuple[int, Area]] | None
"""Sheets and areas whose contents were changed. None where any cell may have moved."""

_MOST_SPILT = 50_000
_PLAIN_FAULTS = ("#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!")
_SUBTOTAL = re.compile(r"(SUBTOTAL|AGGREGATE)\(")


class Calculated(NamedTuple):
    afresh: bool
    """Earlier results are to be forgotten."""
    results: dict[Cell, Result | None]
    """Those that changed. None where a cell no longer has one."""
    spills: dict[Cell, Area]
    worked_out: int


class Calculation:
    def __init__(self, document: bytes) -> None:
        self._model: Any = ironcalc.load_from_bytes(document)
        sheets = [sheet["name"] for sheet in self._model.get_worksheets_properties()]
        self._graph = Dependencies(sheets, self._model.get_locale())
        self._formulas: dict[Cell, str] = {}
        self._results: dict[Cell, Result] = {}
        self._spills: dict[Cell, Area] = {}
        self._kept: set[Cell] = set()
        """Formulas for which a plain value cannot stand in. They join every pass."""
        self._afresh = True
        for cell in self._model.get_all_cells():
            self._note(cell, self._model.get_cell_formula(*cell))

    def take_in(self, document: bytes, touched: list[tuple[int, Area]]) -> set[Cell]:
        """Returns the cells that were changed."""
        source: Any = ironcalc.load_from_bytes(document)
        cells = {(sheet, *place) for sheet, area in touched for place in area.places()}
        for anchor in self._spills:
            self._model.clear_cell_contents(*anchor)
        for cell in cells:
            self._graph.remove(cell)
            self._formulas.pop(cell, None)
            self._kept.discard(cell)
            if formula := source.get_cell_formula(*cell):
                self._note(cell, formula)
            else:
                put_value(self._model, cell, _value(source, cell))
        return cells

    def work_out(self, changed: set[Cell]) -> Calculated:
        graph, afresh, self._afresh = self._graph, self._afresh, False
        # A subtotal, an array or a circle is worked out in every pass; its readers only if it changes.
        live = set(self._formulas) if afresh or graph.inspecting else self._affected(changed | graph.volatile)
        before = {cell: self._results.pop(cell, None) for cell in changed}
        while True:
            for cell, old in self._pass(live | self._kept).items():
                before.setdefault(cell, old)
            moved = {cell for cell, old in before.items() if not _same(self._results.get(cell), old)}
            if len(live) == len(self._formulas) or not (more := self._affected(moved) - live - self._kept):
                break
            live |= more
        results = {cell: self._results.get(cell) for cell in moved}
        return Calculated(afresh, results, dict(self._spills), len(live | self._kept))

    def _note(self, cell: Cell, formula: str | None) -> None:
        if formula:
            self._formulas[cell] = formula
            self._graph.add(cell, formula)

    def _affected(self, cells: set[Cell]) -> set[Cell]:
        spilt = {anchor: self._spilt(anchor) for anchor in self._spills}
        starts = [*cells, *(cell for anchor in spilt.keys() & cells for cell in spilt[anchor])]
        return self._graph.affected_by(starts, spilt) | (cells & self._formulas.keys())

    def _spilt(self, anchor: Cell) -> list[Cell]:
        return [(anchor[0], *place) for place in self._spills[anchor].places()]

    def _pass(self, live: set[Cell]) -> dict[Cell, Result | None]:
        """Returns the results that it replaced."""
        model, results = self._model, self._results
        spilt = (cell for anchor in self._spills for cell in self._spilt(anchor))
        before = {cell: results.pop(cell, None) for cell in live.union(spilt)}
        for cell in live:
            model.update_cell_with_formula(*cell, self._formulas[cell])
        if self._spills:
            # The engine would remember which of two arrays had first claim to a cell.
            model = self._model = ironcalc.load_from_bytes(model.to_bytes())
        model.evaluate()
        self._spills = self._find_spills(live)
        for anchor in self._spills:
            for cell in self._spilt(anchor):
                before.setdefault(cell, results.get(cell))
                results[cell] = _value(model, cell)
        results |= {cell: _value(model, cell) for cell in live}
        self._kept = {cell for cell in live if self._must_keep(cell)}
        for cell in live - self._kept:
            put_value(model, cell, results[cell])
        return before

    def _find_spills(self, live: Iterable[Cell]) -> dict[Cell, Area]:
        model, spills = self._model, {}
        # Only the engine's other face says what an array covers.
        viewer: Any = ironcalc.UserModel.from_bytes(model.to_bytes())
        for cell in live:
            structure = viewer.get_cell_array_structure(*cell)
            if isinstance(structure, dict) and (size := structure.get("DynamicAnchor", (1, 1))) != (1, 1):
                spills[cell] = Area.at(cell[1:], size[1], size[0])
        if sum(area.size for area in spills.values()) > _MOST_SPILT:
            raise UserError(f"Array formulas may fill up to {_MOST_SPILT:,} cells.")
        return spills

    def _must_keep(self, cell: Cell) -> bool:
        result = self._results[cell]
        odd = isinstance(result, Fault) and result not in _PLAIN_FAULTS
        return odd or cell in self._spills or bool(_SUBTOTAL.search(self._formulas[cell]))


_current: Calculation | None = None


def calculate(document: bytes, touched: Touched) -> Calculated:
    """For a helper, which remembers the workbook from one call to the next."""
    global _current
    if touched is None or _current is None:
        _current = Calculation(document)
        return _current.work_out(set())
    return _current.work_out(_current.take_in(document, touched))


def put_value(model: Any, cell: Cell, value: Result | None) -> None:
    if value is None:
        model.clear_cell_contents(*cell)
    elif isinstance(value, Fault):
        model.set_user_input(*cell, value)
    elif isinstance(value, str):
        model.update_cell_with_text(*cell, value)
    elif isinstance(value, bool):
        model.update_cell_with_bool(*cell, value)
    else:
        model.update_cell_with_number(*cell, value)


def _value(model: Any, cell: Cell) -> Any:
    value = model.get_cell_value(*cell)
    fault = isinstance(value, str) and model.get_cell_type(*cell) == ironcalc.CellType.ErrorValue
    return Fault(value) if fault else value


def _same(one: Result | None, other: Result | None) -> bool:
    return type(one) is type(other) and one == other
