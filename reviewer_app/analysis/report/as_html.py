"""The report as one page that loads nothing and prints well."""

from base64 import b64encode
from collections.abc import Iterator
from importlib.resources import files

import jinja2
import numpy as np

from reviewer_app.analysis.report.attempt_data import attempt_data, published
from reviewer_app.analysis.report.contents import Report
from task_packs.files.csv_out import csv_bytes
from widgets.charts import marks
from widgets.charts.blocks import Sheet, bar_range, on_white, shade

_ACROSS = 9
"""Columns that fit the width of a printed page."""
_MOST_ATTEMPTS = 20_000


def as_html(report: Report) -> str:
    environment = jinja2.Environment(
        autoescape=True, trim_blocks=True, lstrip_blocks=True, undefined=jinja2.StrictUndefined
    )
    environment.filters["kind"] = lambda value: type(value).__name__
    template = environment.from_string(
        (files("resources") / "templates" / "report.html").read_text(encoding="utf-8")
    )
    selection = report.selection
    attempts, covers = published(selection), "every attempt"
    if len(attempts) > _MOST_ATTEMPTS:
        by_person = np.array([taker.kind == "person" for taker in selection.facts.takers])[attempts.taker]
        attempts, covers = (
            attempts.where(np.isin(attempts.item, attempts.item[by_person])),
            "the attempts on items that people sat",
        )
    columns = attempt_data(selection, attempts)
    data = csv_bytes([columns, *zip(*columns.values(), strict=True)]) if len(attempts) else b""
    return template.render(
        report=report,
        data=b64encode(data).decode(),
        covers=covers,
        panels=_panels,
        worded=lambda sheet: [at for at in range(len(sheet.columns)) if not sheet.heat and sheet.worded(at)],
        printed=lambda blocks: not all(isinstance(block, Sheet) and block.appendix for block in blocks),
        fill=lambda stat, row: on_white(shade(stat, row) or 0),
        bar_range=bar_range,
        bar_marks=marks.bar_marks,
        plot_marks=lambda plot, width, height: marks.plot_marks(
            plot, width, height, 15, lambda text: 6.6 * len(text)
        ),
        ink=lambda ink: marks.SERIES[ink % len(marks.SERIES)] if isinstance(ink, int) else f"var(--{ink})",
    )


def _panels(sheet: Sheet) -> Iterator[range]:
    """A wide table is cut into even parts, each with the rows' labels."""
    width = len(sheet.columns)
    for part in np.array_split(np.arange(width), -(-width // _ACROSS)):
        yield range(part[0], part[-1] + 1)
