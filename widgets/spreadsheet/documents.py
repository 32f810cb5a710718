"""A workbook's contents as the engine's own bytes, with no formula worked out, to and from Excel's format."""

import io
import re
import tempfile
from collections.abc import Callable
from functools import partial
from html import escape
from pathlib import Path
from typing import Any, NamedTuple, cast
from zipfile import ZIP_DEFLATED, ZipFile

import ironcalc

from widgets.spreadsheet.areas import Area, Cell
from widgets.spreadsheet.calculation import Fault, Result, put_value
from widgets.spreadsheet.formulas import separator
from widgets.spreadsheet.helper import Helper

_QUICK_BYTES = 60_000
_FORMULA_CELL = re.compile(
    r'<c r="(?P<column>[A-Z]+)(?P<row>\d+)"(?P<marks>[^>]*)><f(?P<array> [^>]*)?>'
    r"IF\(TRUE,0,(?P<formula>[^<]*)\)</f><v>[^<]*</v></c>"
)


class Loaded(NamedTuple):
    document: bytes
    has_formulas: bool


def loaded_aside(xlsx: bytes, locale: str) -> Loaded:
    """For a thread. A large file is read by a helper, since the engine would hold up every other thread."""
    if len(xlsx) < _QUICK_BYTES:
        return from_xlsx(xlsx, locale)
    helper: Helper[Loaded] = Helper()
    helper.ask(partial(from_xlsx, xlsx, locale))
    return cast(Loaded, helper.take(None))


def from_xlsx(xlsx: bytes | None, locale: str) -> Loaded:
    if xlsx is None:
        return Loaded(ironcalc.create("Working", locale).to_bytes(), False)
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "working.xlsx")).write_bytes(xlsx)
        model: Any = ironcalc.load_from_xlsx(str(path), locale)
    # Entering a formula again drops its result, and the figures that it had spilt.
    formulas = _rewrite(model, str)
    return Loaded(model.to_bytes(), formulas > 0)


def muted(document: bytes) -> bytes:
    """With each formula behind a test that never reaches it, for steps where the engine insists on a pass."""
    model: Any = ironcalc.load_from_bytes(document)
    _rewrite(model, lambda formula: f"{_mute(model)}{formula[1:]})")
    return bytes(model.to_bytes())


def unmuted(document: bytes) -> bytes:
    model: Any = ironcalc.load_from_bytes(document)
    _rewrite(model, lambda formula: f"={formula[len(_mute(model)) : -1]}")
    return bytes(model.to_bytes())


def to_xlsx(document: bytes, results: dict[Cell, Result], spills: dict[Cell, Area]) -> bytes:
    """A formula with no result is written with none, and Excel works it out on opening."""
    model: Any = ironcalc.load_from_bytes(muted(document))
    for (sheet, *corner), area in spills.items():
        for place in area.places():
            if list(place) != corner:
                put_value(model, (sheet, *place), results[sheet, *place])
    model.evaluate()
    written = io.BytesIO()
    with ZipFile(io.BytesIO(model.to_xlsx())) as source, ZipFile(written, "w") as target:
        for part in source.infolist():
            content = source.read(part)
            if sheet_part := re.fullmatch(r"xl/worksheets/sheet(\d+)\.xml", part.filename):
                restored = partial(_restored, int(sheet_part[1]) - 1, results, spills)
                content = _FORMULA_CELL.sub(restored, content.decode()).encode()
            target.writestr(part, content, ZIP_DEFLATED, 3)
    return written.getvalue()


def _restored(sheet: int, results: dict[Cell, Result], spills: dict[Cell, Area], found: re.Match[str]) -> str:
    cell = (sheet, int(found["row"]), ironcalc.column_number_from_name(found["column"]))
    marks, array, result = found["marks"].replace(' t="e"', ""), found["array"] or "", results.get(cell)
    if cell in spills:
        marks, array = marks.replace(' cm="1"', "") + ' cm="1"', f' t="array" ref="{spills[cell].name}"'
    if isinstance(result, bool):
        marks, result = f'{marks} t="b"', int(result)
    elif isinstance(result, str):
        marks += ' t="e"' if isinstance(result, Fault) else ' t="str"'
        result = re.sub(r"[\x00-\x08\x0b-\x1f]", lambda odd: f"_x{ord(odd[0]):04X}_", escape(result))
    value = "" if result is None else f"<v>{result}</v>"
    return f'<c r="{found["column"]}{found["row"]}"{marks}><f{array}>{found["formula"]}</f>{value}</c>'


def _mute(model: Any) -> str:
    return separator(model.get_locale()).join(("=IF(TRUE", "0", ""))


def _rewrite(model: Any, how: Callable[[str], str]) -> int:
    formulas = [
        (cell, formula) for cell in model.get_all_cells() if (formula := model.get_cell_formula(*cell))
    ]
    for cell, formula in formulas:
        model.clear_cell_contents(*cell)
        model.update_cell_with_formula(*cell, how(formula))
    return len(formulas)
