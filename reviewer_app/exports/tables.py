"""Flags as a workbook or as CSV, a row each."""

from collections.abc import Sequence
from pathlib import Path

from data_store.review.decisions import Status
from reviewer_app.exports.reports import FlagReport, facts, passages
from task_packs.files.csv_out import csv_bytes
from task_packs.files.workbooks import add_sheet, new_workbook, write_cell

SENT_STATUS = "Status when exported"
"""Set against Status, it tells a maintainer's change from a workbook that is merely out of date."""

_FIRST = ("Item", "Task", "Tier", "Kind", "Severity", "Note", "Place", "Quote", "Proposed", "Status", "Reply")
_NEXT = (
    "Scope",
    "Planted condition",
    "Key",
    "Answers",
    "Author",
    "Time (UTC)",
    "Comments",
    "Sub-kind",
    "Blind",
)
_LAST = (
    "What was planted",
    "Question",
    "Benchmark",
    "Item hash",
    "Pack",
    "Pack version",
    "Seed",
    "Source file",
)
HEADINGS = (*_FIRST, *_NEXT, *_LAST, "Flag id", SENT_STATUS)
_WIDTHS = {"Tier": 6, "Task": 11, "Severity": 11, "Status": 11, "Blind": 7, "Note": 50, "Answers": 70}
_WIDTHS |= dict.fromkeys(("Quote", "Reply", "Key", "Comments", "What was planted", "Question"), 40)
_LINE_POINTS, _MOST_LINES = 15, 8


def _rows(reports: Sequence[FlagReport]) -> list[list[str]]:
    found = (facts(r) | passages(r) | {"Reply": "", SENT_STATUS: r.status.capitalize()} for r in reports)
    return [[cells[heading] for heading in HEADINGS] for cells in found]


def as_csv(reports: Sequence[FlagReport]) -> bytes:
    return csv_bytes([HEADINGS, *_rows(reports)])


def write_xlsx(path: Path, reports: Sequence[FlagReport]) -> None:
    with new_workbook(path) as workbook:
        sheet, rows = add_sheet(workbook, "Flags"), _rows(reports)
        plain = {"text_wrap": True, "valign": "top"}
        heading = workbook.add_format(plain | {"bold": True, "bottom": 1, "bg_color": "#EDF0F4"})
        body, to_fill = workbook.add_format(plain), workbook.add_format(plain | {"bg_color": "#FDF6DF"})
        moment = workbook.add_format(plain | {"num_format": "yyyy-mm-dd hh:mm", "align": "left"})
        for at, name in enumerate(HEADINGS):
            sheet.set_column(at, at, _WIDTHS.get(name, 18))
            write_cell(sheet, 0, at, name, heading)
        for place, (report, cells) in enumerate(zip(reports, rows, strict=True), 1):
            # Left to itself, Excel would make each row as tall as its question.
            lines = max(len(report.note) // _WIDTHS["Note"] + report.note.count("\n") + 1, 3)
            sheet.set_row(place, _LINE_POINTS * min(lines, _MOST_LINES))
            for at, (name, cell) in enumerate(zip(HEADINGS, cells, strict=True)):
                if name == "Time (UTC)":
                    sheet.write_datetime(place, at, report.at.replace(tzinfo=None), moment)
                else:
                    value = int(cell) if name == "Tier" and cell else cell
                    write_cell(sheet, place, at, value, to_fill if name in ("Status", "Reply") else body)
        status, statuses = HEADINGS.index("Status"), [status.capitalize() for status in Status]
        sheet.data_validation(1, status, max(len(rows), 1), status, {"validate": "list", "source": statuses})
        sheet.autofilter(0, 0, len(rows), len(HEADINGS) - 1)
        sheet.freeze_panes(1, 1)
