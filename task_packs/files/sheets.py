"""The cells of a workbook or a CSV file, as the person who saved it saw them."""

import csv
import io
import math
import re
import warnings
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime, time, timedelta
from functools import lru_cache
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from task_packs.files import limits
from task_packs.files.zips import open_archive
from task_packs.model.errors import Cancelled, Unreadable
from task_packs.model.progress import Progress, quiet

_SEPARATORS = ",;\t|"
_UNCALCULATED = re.compile(rb'<c r="(\w+)"(?![^>]*t="str")[^>]*><f[^>]*>[^<]*</f>(?:<v ?/>|<v></v>)?</c>')
_ESCAPE = re.compile("_x(00[01][0-9A-F])_")


class Stored(str):
    """A workbook's number, written with a decimal point whatever the person's region."""


class Row(NamedTuple):
    number: int
    cells: list[str]
    """Trimmed, and without the empty ones at the end."""

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


@dataclass
class Sheet:
    file: str
    name: str
    rows: list[Row]
    """Without the empty ones."""
    separator: str = ""
    """Empty in a workbook."""
    hidden: bool = False

    def place(self, row: int | None = None) -> str:
        parts = ("" if self.separator else f"sheet “{self.name}”", f"row {row}" if row else "")
        return ", ".join(filter(None, parts))


def read_sheets(path: Path, progress: Progress = quiet) -> list[Sheet]:
    with path.open("rb") as file:
        is_workbook = file.read(4) == b"PK\x03\x04"
    return _workbook(path, progress) if is_workbook else [_delimited(path, progress)]


def read_text(path: Path) -> str:
    if path.stat().st_size > limits.SPREADSHEET_BYTES:
        raise Unreadable(path.name, "", limits.too_large("it is", limits.SPREADSHEET_BYTES))
    try:
        return path.read_text(encoding="utf-8-sig").replace("\0", "␀")
    except UnicodeDecodeError as error:
        line = error.object[: error.start].count(b"\n") + 1
        cause = "it is not UTF-8 text; in Excel, save it as “CSV UTF-8” or as a workbook"
        raise Unreadable(path.name, f"line {line}", cause) from error


def _delimited(path: Path, progress: Progress) -> Sheet:
    content = read_text(path)
    csv.field_size_limit(limits.SPREADSHEET_BYTES)
    if stated := re.match(r'"?sep=(.)"?\n', content):
        separator, content = stated[1], content[stated.end() :]
    else:
        separator = max(_SEPARATORS, key=lambda separator: _regularity(content[:200_000], separator))
    if separator not in _SEPARATORS or content.count(separator) > 2 * limits.SPREADSHEET_CELLS:
        raise Unreadable(
            path.name, "", _too_many_cells() if separator in _SEPARATORS else "its separator is unusual"
        )
    reader = csv.reader(io.StringIO(content), delimiter=separator, skipinitialspace=True, strict=True)
    sheet = Sheet(path.name, path.stem, [], separator)
    try:
        _fill(sheet, ([_unguarded(cell.strip()) for cell in row] for row in reader), 0, progress)
    except csv.Error as error:
        place = sheet.place(sheet.rows[-1].number + 1 if sheet.rows else 1)
        raise Unreadable(path.name, place, "a quotation mark is unclosed or out of place") from error
    return sheet


def _regularity(content: str, separator: str) -> tuple[int, int]:
    """The true separator splits the most rows, and into the same number of cells."""
    rows = islice(csv.reader(io.StringIO(content), delimiter=separator, skipinitialspace=True), 100)
    widths = Counter(len(row) for row in rows if len(row) > 1)
    return widths.total() + max(widths.values(), default=0), next(iter(widths), 0)


def _unguarded(cell: str) -> str:
    """Undoes the two ways in which exports keep Excel from reading text as a formula or a number."""
    if cell.startswith(("'=", "'+", "'-", "'@")):
        return cell[1:]
    return cell[2:-1] if cell.startswith('="') and cell.endswith('"') and cell.count('"') == 2 else cell


def _workbook(path: Path, progress: Progress) -> list[Sheet]:
    import openpyxl

    _require_readable(path)
    sheets, cells = [], 0
    # openpyxl warns of features that it skips, and reports damage through almost any exception.
    with path.open("rb") as file, warnings.catch_warnings(action="ignore"):
        try:
            book = openpyxl.load_workbook(file, read_only=True, data_only=True, keep_links=False)
            for page in book.worksheets:
                page.reset_dimensions()
                sheets.append(Sheet(path.name, page.title.strip(), [], hidden=page.sheet_state != "visible"))
                cells = _fill(sheets[-1], _shown_rows(page), cells, progress)
        except (Unreadable, Cancelled):
            raise
        except Exception as error:
            raise Unreadable(path.name, "", f"the workbook is damaged ({error})") from error
    return sheets


def _require_readable(path: Path) -> None:
    with open_archive(path) as archive:
        if archive.unpacked_bytes > limits.SPREADSHEET_BYTES:
            raise Unreadable(path.name, "", limits.too_large("it unpacks to", limits.SPREADSHEET_BYTES))
        for member in archive.members:
            if member.startswith("xl/worksheets/") and (found := _UNCALCULATED.search(archive.read(member))):
                cause = "its formula has never been calculated; open the workbook in Excel and save it"
                raise Unreadable(path.name, f"cell {found[1].decode()}", cause)


def _fill(sheet: Sheet, rows: Iterable[list[str]], cells: int, progress: Progress) -> int:
    """Returns the file's count of cells so far."""
    for number, row in enumerate(rows, 1):
        if number % 1000 == 0:
            progress(f"Reading {sheet.file}", number, 0)
        cells += len(row)
        if cells > limits.SPREADSHEET_CELLS:
            raise Unreadable(sheet.file, sheet.place(), _too_many_cells())
        if number > limits.SHEET_ROWS:
            raise Unreadable(sheet.file, sheet.place(), limits.too_many("it has", limits.SHEET_ROWS, "rows"))
        while row and not row[-1]:
            row.pop()
        if row:
            sheet.rows.append(Row(number, row))
    return cells


def _too_many_cells() -> str:
    return limits.too_many("it has", limits.SPREADSHEET_CELLS, "cells")


def _shown_rows(page: Any) -> Iterator[list[str]]:
    for row in page.iter_rows():
        yield ["" if cell.value is None else _shown(cell) for cell in row]


def _shown(cell: Any) -> str:
    """A format matters only where it changes the meaning: a percentage, or a code's leading zeros."""
    value = cell.value
    if isinstance(value, str):
        return (
            _ESCAPE.sub(lambda found: chr(int(found[1], 16) or 0x2400), value).replace("\r\n", "\n").strip()
        )
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, datetime):
        return value.date().isoformat() if value.time() == time() else value.isoformat(" ")
    if not isinstance(value, int | float) or not math.isfinite(value):
        return str(value.isoformat() if not isinstance(value, timedelta | float) else value)
    is_percent, digits = _meaning(cell.number_format)
    if is_percent:
        return Stored(f"{value * 100:.15g}%")
    return Stored(
        f"{int(value):0{digits}d}" if value == int(value) and abs(value) < 1e20 else f"{value:.15g}"
    )


@lru_cache(maxsize=256)
def _meaning(number_format: str) -> tuple[bool, int]:
    bare = re.sub(r'"[^"]*"|[\\_*].', "", number_format)
    return "%" in bare, len(bare) if set(bare) == {"0"} else 1
