"""Writes Excel workbooks in which figures are numbers and text is only ever text."""

import io
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import date
from functools import cache
from pathlib import Path
from typing import Any

from task_packs.files.whole import written_whole
from task_packs.model.exhibits import Cell, Column, Database, Exhibit, Prose, Table, format_cell, tables_of

LONGEST_CELL = 32_767
_CUT = " … [cut at Excel's limit]"
_PROSE_WIDTH = 120


@contextmanager
def new_workbook(path: Path) -> Iterator[Any]:
    with _in_memory(content := io.BytesIO()) as workbook:
        yield workbook
    with written_whole(path) as staged:
        staged.write_bytes(content.getvalue())


def _in_memory(content: io.BytesIO) -> Any:
    import xlsxwriter

    options = {"strings_to_formulas": False, "strings_to_urls": False, "nan_inf_to_errors": True}
    return xlsxwriter.Workbook(content, options | {"in_memory": True})


def add_sheet(workbook: Any, title: str) -> Any:
    """Under the nearest name that Excel allows."""
    base = " ".join(re.sub(r"[\[\]:*?/\\\x00-\x1f]", " ", title).split())[:31].strip("' ") or "Sheet"
    taken = {sheet.name.casefold() for sheet in workbook.worksheets()} | {"history"}
    names = (base if n == 1 else f"{base[:26]} ({n})" for n in range(1, len(taken) + 2))
    return workbook.add_worksheet(next(name for name in names if name.casefold() not in taken))


def write_cell(sheet: Any, row: int, column: int, cell: Cell, look: Any = None) -> None:
    if isinstance(cell, str):
        text = cell if len(cell) <= LONGEST_CELL else cell[: LONGEST_CELL - len(_CUT)] + _CUT
        if text.startswith("<r>") and text.endswith("</r>"):
            # XlsxWriter would copy such a string into the file as markup.
            text += " "
        sheet.write_string(row, column, text, look)
    elif cell is not None:
        sheet.write_number(row, column, cell, look)


def number_format(column: Column) -> str:
    places = "." + "0" * column.decimals if column.decimals else ""
    if column.kind == "percent":
        return f"0{places if column.decimals is not None else '.0#'}%"
    if column.kind == "date":
        return "yyyy-mm-dd"
    return f"#,##0{places}" if column.kind == "number" and column.decimals is not None else "General"


def write_exhibits(path: Path, question: str, exhibits: Sequence[Exhibit]) -> None:
    with written_whole(path) as staged:
        staged.write_bytes(exhibits_workbook(question, exhibits))


def exhibits_workbook(question: str, exhibits: Sequence[Exhibit]) -> bytes:
    """The question, if any, then a sheet for each exhibit and for each table of a database."""
    with _in_memory(content := io.BytesIO()) as workbook:

        @cache
        def look(**properties: object) -> Any:
            return workbook.add_format(properties)

        for exhibit in (Prose("", "Question", question), *exhibits) if question else exhibits:
            if isinstance(exhibit, Prose):
                _write_prose(add_sheet(workbook, exhibit.title), exhibit, look)
            for table in tables_of(exhibit):
                title = table.title if isinstance(exhibit, Database) else exhibit.title
                _write_table(add_sheet(workbook, title), table, look)
    return content.getvalue()


def _write_prose(sheet: Any, prose: Prose, look: Any) -> None:
    sheet.set_column(0, 0, _PROSE_WIDTH)
    write_cell(sheet, 0, 0, prose.title, look(bold=True))
    for row, line in enumerate(filter(str.strip, prose.text.splitlines()), 2):
        text = re.sub(r"(?<!\w)\*\*(\S.*?)\*\*", r"\1", re.sub(r"^#+ ", "", line))
        write_cell(sheet, row, 0, text, look(text_wrap=True, valign="top", bold=line.startswith("#")))


def _write_table(sheet: Any, table: Table, look: Any) -> None:
    write_cell(sheet, 0, 0, table.title, look(bold=True))
    write_cell(sheet, 1, 0, table.note, look(italic=True))
    sheet.freeze_panes(4, 1)
    for at, column in enumerate(table.columns):
        align = "right" if column.kind in ("number", "percent") else "left"
        write_cell(sheet, 3, at, column.title, look(bold=True, bottom=1, align=align, text_wrap=True))
        longest = max((len(format_cell(row[at], column)) for row in table.rows[:200]), default=0)
        sheet.set_column(at, at, min(max(longest + 3, min(len(column.title), 16) + 1), 70))
        figure = look(num_format=number_format(column))
        for place, row in enumerate(table.rows, 4):
            if column.kind == "date" and isinstance(cell := row[at], str):
                with suppress(ValueError):
                    sheet.write_datetime(place, at, date.fromisoformat(cell), figure)
                    continue
            write_cell(sheet, place, at, row[at], figure)
