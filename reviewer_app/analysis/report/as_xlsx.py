"""The report as a workbook: figures are numbers, and text is never a formula."""

from collections.abc import Sequence
from pathlib import Path
from textwrap import wrap
from typing import Any

from reviewer_app.analysis.report.attempt_data import attempt_data, published
from reviewer_app.analysis.report.contents import Report
from task_packs.files.workbooks import add_sheet, new_workbook, write_cell
from task_packs.model.exhibits import Cell
from task_packs.model.progress import Progress
from widgets.charts.blocks import Passage, Plot, Row, Sheet, Unit, on_white, shade
from widgets.charts.flat import flat_fields

_FORMATS = {
    Unit.SHARE: "0.0%",
    Unit.POINTS: "+0.0%;-0.0%;0.0%",
    Unit.DOLLARS: "$#,##0.00##",
    Unit.SECONDS: '#,##0.0" s"',
    Unit.COUNT: "#,##0",
    Unit.NUMBER: "#,##0.0",
}
_MOST_ROWS = 1_048_575
_NARROWEST, _WIDEST = 13, 46
"""In characters."""
_LINE_POINTS = 15
_MEASURED_ROWS = 500
_PASSAGE_COLUMNS = 7
_HEADING = {"bold": True, "bottom": 1, "text_wrap": True, "valign": "top", "bg_color": "#EDF0F4"}
_QUIET = {"font_color": "#59637A"}
"""For bounds and counts, which are not to be taken for the figures."""


def write_xlsx(report: Report, path: Path, progress: Progress) -> None:
    with new_workbook(path) as workbook:
        book = _Book(workbook)
        about = book.page("About")
        about.passage(Passage(report.title, [f"{name}: {text}" for name, text in report.about.items()]))
        for title, blocks in report.pages.items():
            (page := book.page(title)).freeze(0, 1)
            for block in blocks:
                progress(f"Writing {title.lower()}", 0, 0)
                if isinstance(block, Passage):
                    page.passage(block)
                elif isinstance(block, Plot):
                    page.sheet(_plotted(block))
                elif isinstance(block, Sheet) and block.appendix:
                    book.listing(block)
                elif isinstance(block, Sheet):
                    page.sheet(block)
        book.attempts(attempt_data(report.selection, published(report.selection)), progress)
        about.contents([sheet.name for sheet in workbook.worksheets()[1:]])


def _plotted(plot: Plot) -> Sheet:
    rows = [Row((point.label,), (point.x, point.y)) for point in plot.points]
    return Sheet(
        title=plot.title, labels=("Taker",), columns=(plot.x_title.split(",")[0], plot.y_title), rows=rows
    )


class _Book:
    def __init__(self, workbook: Any) -> None:
        self._workbook, self._styles = workbook, dict[tuple[tuple[str, object], ...], Any]()

    def style(self, **properties: object) -> Any:
        if (key := tuple(properties.items())) not in self._styles:
            self._styles[key] = self._workbook.add_format(properties)
        return self._styles[key]

    def page(self, title: str) -> "_Page":
        return _Page(self, add_sheet(self._workbook, title))

    def listing(self, sheet: Sheet) -> None:
        """A long table has a worksheet to itself, ready to filter or pivot."""
        page = self.page(sheet.title.removeprefix("Every measure ").capitalize())
        page.frame(page.grid(sheet), len(sheet.rows), len(sheet.labels))

    def attempts(self, columns: dict[str, list[Any]], progress: Progress) -> None:
        total = len(columns["taker"])
        for start in range(0, total, _MOST_ROWS):
            page = self.page("Attempts")
            sample = [column[:: total // _MEASURED_ROWS + 1] for column in columns.values()]
            page.headings([name.replace("_", " ").capitalize() for name in columns], sample)
            page.frame(len(columns), min(total - start, _MOST_ROWS), 0)
            rows = zip(*(column[start : start + _MOST_ROWS] for column in columns.values()), strict=True)
            for done, row in enumerate(rows, start):
                if done % 2000 == 0:
                    progress("Writing the attempts", done, total)
                page.line(row)


class _Page:
    def __init__(self, book: _Book, worksheet: Any) -> None:
        self._book, self._worksheet, self._row = book, worksheet, 0
        self._widths: dict[int, int] = {}
        for at in range(_PASSAGE_COLUMNS):
            worksheet.set_column(at, at, 18)
        worksheet.set_landscape()

    def line(self, cells: Sequence[Cell], styles: Sequence[Any] = ()) -> None:
        for at, cell in enumerate(cells):
            write_cell(self._worksheet, self._row, at, cell, styles[at] if styles else None)
        self._row += 1

    def headings(self, names: Sequence[str], columns: Sequence[Sequence[Cell]]) -> None:
        """Columns widen to their words, and the row grows until no heading is cut short."""
        styles, lines = [], 1
        for at, (name, cells) in enumerate(zip(names, columns, strict=True)):
            texts = [cell for cell in cells if isinstance(cell, str)]
            need = max(_NARROWEST, len(name) // 3 + 6, *(len(text) + 2 for text in (*texts, *name.split())))
            self._widths[at] = width = min(max(need, self._widths.get(at, 0)), _WIDEST)
            self._worksheet.set_column(at, at, width)
            lines = max(lines, len(wrap(name, width - 2)))
            styles.append(self._book.style(**_HEADING, align="left" if texts else "right"))
        self._worksheet.set_row(self._row, _LINE_POINTS * lines + 3)
        self.line(names, styles)

    def freeze(self, rows: int, columns: int) -> None:
        self._worksheet.freeze_panes(rows, columns)

    def frame(self, columns: int, rows: int, frozen: int) -> None:
        self.freeze(1, frozen)
        self._worksheet.autofilter(0, 0, rows, columns - 1)

    def contents(self, sheets: Sequence[str]) -> None:
        self._row += 1
        self.line(["Sheets"], [self._book.style(bold=True, font_size=13)])
        for row, name in enumerate(sheets, self._row):
            quoted = name.replace("'", "''")
            self._worksheet.write_url(row, 0, f"internal:'{quoted}'!A1", string=name)

    def passage(self, passage: Passage) -> None:
        self.line([passage.title], [self._book.style(bold=True, font_size=13)])
        for paragraph in passage.run_in:
            self._worksheet.set_row(self._row, _LINE_POINTS * (len(paragraph) // 115 + 1))
            self._worksheet.merge_range(self._row, 0, self._row, _PASSAGE_COLUMNS - 1, None)
            self.line([paragraph], [self._book.style(text_wrap=True, valign="top")])

    def sheet(self, sheet: Sheet) -> None:
        self.passage(Passage(sheet.title, [sheet.note] if sheet.note else []))
        self.grid(sheet)
        self._row += 2

    def grid(self, sheet: Sheet) -> int:
        """Returns its width."""
        fields = list(flat_fields(sheet))
        labels = [[row.labels[at] for row in sheet.rows] for at in range(len(sheet.labels))]
        figures = [[part(row.stats[at]) for row in sheet.rows[:_MEASURED_ROWS]] for _, at, part in fields]
        self.headings([*sheet.labels, *(heading for heading, *_ in fields)], [*labels, *figures])
        for row in sheet.rows:
            cells, styles = list[Cell](row.labels), [None] * len(row.labels)
            for place, (_, at, part) in enumerate(fields):
                stat = row.stats[at]
                cells.append(cell := part(stat))
                look = {"num_format": _FORMATS[Unit.COUNT if isinstance(cell, int) else stat.unit]}
                if place >= len(row.stats):
                    look |= _QUIET
                if sheet.heat and place < len(row.stats) and (depth := shade(stat, row)):
                    look["bg_color"] = on_white(depth)
                styles.append(self._book.style(**look))
            self.line(cells, styles)
        return len(sheet.labels) + len(fields)
