"""A sheet's rows as a table or as prose, remembering where each cell was."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal

from task_packs.files.sheets import Row, Sheet
from task_packs.importers.faults import Malformed, Place
from task_packs.importers.spreadsheets.figures import Figures
from task_packs.importers.spreadsheets.headings import slug, words_of
from task_packs.model.exhibits import Cell, Column, Exhibit, Table

_LABELS = {"year", "ay", "cy", "py", "origin", "id", "code", "no", "number", "zip", "naics", "sic", "class"}
_GAPS = re.compile(r"n/?a|[-–—]+|nan|null|none|#.*", re.IGNORECASE)
_DATE_SPELLINGS = ("%Y %m %d", "%m %d %Y", "%d %m %Y", "%d %b %Y", "%d %B %Y", "%b %d %Y", "%B %d %Y")


@dataclass
class Placed:
    exhibit: Exhibit
    rows: dict[int, tuple[int, dict[int, str]]] = field(default_factory=dict)
    """By the sheet's row number: the exhibit's row, and its column ids by the sheet's column."""


def header_position(rows: Sequence[Row]) -> int:
    """The first row that is about as full as those below it; titles and notes are sparser."""
    widths = [len(row.filled()) for row in rows[:50]]
    return next(
        at for at, width in enumerate(widths) if width > max(widths) / 2 and width >= min(2, max(widths))
    )


def note_of(rows: Sequence[Row]) -> str:
    return "\n".join(" ".join(row.filled()) for row in rows)


def is_label(heading: str) -> bool:
    """Whether the column's numbers name things, as years and codes do, and are not amounts."""
    words = [word.casefold() for word in words_of(heading)]
    return bool(words) and words[-1] in _LABELS


def is_gap(cell: str) -> bool:
    return not cell or _GAPS.fullmatch(cell) is not None


def table_of(
    sheet: Sheet, title: str, header: Row, body: Sequence[Row], note: str, figures: Figures
) -> Placed:
    used = sorted({at for row in (header, *body) for at, cell in enumerate(row.cells) if cell})
    if sheet.separator:
        for row in body:
            with Place(sheet.file, sheet.place(row.number)):
                require_fit(row, header)
    ids: dict[int, str] = {}
    taken = set[str]()
    columns, values = [], []
    for at in used:
        name = slug(header.cell(at)) or "column"
        ids[at] = f"{name}_{at + 1}" if name in taken else name
        taken.add(ids[at])
        kind, cells = _column(sheet, header.cell(at), body, at, figures)
        columns.append(Column(ids[at], str(header.cell(at)), kind))
        values.append(cells)
    table = Table(slug(title) or "table", title, tuple(columns), tuple(zip(*values, strict=True)), note)
    return Placed(table, {row.number: (at, ids) for at, row in enumerate(body)})


def require_fit(row: Row, header: Row) -> None:
    """In a CSV file, an unquoted 1,200 shifts every cell after it."""
    if len(row.cells) > len(header.cells):
        raise Malformed(
            f"it has {len(row.cells)} cells under {len(header.cells)} headings; "
            "text or a figure that holds the separator needs quotation marks"
        )


def _dates(cells: set[str]) -> dict[str, str]:
    """Each as an ISO date; nothing unless the whole column has one reading, as 01/02/2024 alone has not."""
    readings = []
    for spelling in _DATE_SPELLINGS:
        with suppress(ValueError):
            days = (datetime.strptime(re.sub("[-/., ]+", " ", cell[:40]), spelling) for cell in cells)
            readings.append(tuple(day.date().isoformat() for day in days))
    # Codes such as 5403-01-02 are not dates.
    is_plain = len(set(readings)) == 1 and all("1900" <= day < "2200" for day in readings[0])
    return dict(zip(cells, readings[0], strict=True)) if is_plain else {}


def _column(
    sheet: Sheet, heading: str, body: Sequence[Row], at: int, figures: Figures
) -> tuple[Literal["text", "number", "percent", "plain", "date"], list[Cell]]:
    texts: list[Cell] = [str(row.cell(at)) or None for row in body]
    stated = [row.cell(at) for row in body if not is_gap(row.cell(at))]
    if dates := _dates(set(stated)):
        return "date", [dates.get(str(text), text) for text in texts]
    # A few words, such as "Total", leave a column of figures one; a single leading zero makes it codes.
    probe, words, allowed = Figures("."), 0, len(stated) // 5
    for cell in stated:
        if probe.read(cell) is None:
            words += 1
            if words > allowed or cell.isdigit():
                return "text", texts
    if not stated:
        return "text", texts
    cells = list(texts)
    for position, row in enumerate(body):
        with Place(sheet.file, sheet.place(row.number)):
            if (figure := figures.read(row.cell(at))) is not None:
                cells[position] = figure
    if all(cell.rstrip(") ").endswith("%") for cell in stated):
        return "percent", cells
    if any("%" in cell for cell in stated):
        return "number", [text if "%" in str(text) else cell for text, cell in zip(texts, cells, strict=True)]
    years = all(re.fullmatch(r"(19|20)\d\d", cell) for cell in stated) and at == 0
    return "plain" if is_label(heading) or years else "number", cells
