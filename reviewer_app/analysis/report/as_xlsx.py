"""The report as a workbook: figures are numbers, and text is never a formula."""

from collections.abc import Sequence
from pathlib import Path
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


def write_xlsx(report: Report, path: Path, progress: Progress) -> None:
    with new_workbook(path) as workbook:
        book = _Book(workbook)
        about = book.page("About")
        about.passage(Passage(report.title, [f"{name}: {text}" for name, text in report.about.items()]))
        for title, blocks in report.pages.items():
            page = book.page(title)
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
            page.headings([name.replace("_", " ").capitalize() for name in columns])
            page.frame(len(columns), min(total - start, _MOST_ROWS), 0)
            rows = zip(*(column[start : start + _MOST_ROWS] for column in columns.values()), strict=True)
            for done, row in enumerate(rows, start):
                if done % 2000 == 0:
                    progress("Writing the attempts", done, total)
                page.line(row)


class _Page:
    def __init__(self, book: _Book, worksheet: Any) -> None:
        self._book, self._worksheet, self._row = book, worksheet, 0
        worksheet.set_column(0, 0, 36)
        worksheet.set_column(1, 200, 15)

    def line(self, cells: Sequence[Cell], styles: Sequence[Any] = ()) -> None:
        for at, cell in enumerate(cells):
            write_cell(self._worksheet, self._row, at, cell, styles[at] if styles else None)
        self._row += 1

    def headings(self, names: Sequence[str]) -> None:
        self.line(names, [self._book.style(bold=True, bottom=1, text_wrap=True, valign="top")] * len(names))

    def frame(self, columns: int, rows: int, frozen: int) -> None:
        self._worksheet.freeze_panes(1, frozen)
        self._worksheet.autofilter(0, 0, rows, columns - 1)

    def passage(self, passage: Passage) -> None:
        self.line([passage.title], [self._book.style(bold=True, font_size=13)])
        for paragraph in passage.run_in:
            self._worksheet.set_row(self._row, 15 * (len(paragraph) // 115 + 1))
            self._worksheet.merge_range(self._row, 0, self._row, 6, None)
            self.line([paragraph], [self._book.style(text_wrap=True, valign="top")])

    def sheet(self, sheet: Sheet) -> None:
        self.passage(Passage(sheet.title, [sheet.note] if sheet.note else []))
        self.grid(sheet)
        self._row += 2

    def grid(self, sheet: Sheet) -> int:
        """Returns its width."""
        fields = list(flat_fields(sheet))
        self.headings([*sheet.labels, *(heading for heading, *_ in fields)])
        for row in sheet.rows:
            cells, styles = list[Cell](row.labels), [None] * len(row.labels)
            for place, (_, at, part) in enumerate(fields):
                stat = row.stats[at]
                cells.append(cell := part(stat))
                look = {"num_format": _FORMATS[Unit.COUNT if isinstance(cell, int) else stat.unit]}
                if sheet.heat and place < len(row.stats) and (depth := shade(stat, row)):
                    look["bg_color"] = on_white(depth)
                styles.append(self._book.style(**look))
            self.line(cells, styles)
        return len(sheet.labels) + len(fields)
