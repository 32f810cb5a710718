"""Cells on the clipboard, as Excel expects them."""

import csv
import io
from collections.abc import Sequence
from html import escape

from PySide6.QtCore import QMimeData
from PySide6.QtGui import QGuiApplication

from task_packs.model.exhibits import Cell
from task_packs.model.wording import as_text


def copy_cells(rows: Sequence[Sequence[Cell]]) -> None:
    """Figures go unformatted. The HTML copy tells Excel which cells are text, so that 007 keeps its zeros."""
    text = io.StringIO()
    csv.writer(text, dialect="excel-tab", lineterminator="\n").writerows(map(as_text, row) for row in rows)
    content = QMimeData()
    content.setText(text.getvalue())
    cells = "".join(f"<tr>{''.join(map(_html_cell, row))}</tr>" for row in rows)
    content.setHtml(f"<table>{cells}</table>")
    QGuiApplication.clipboard().setMimeData(content)


def _html_cell(cell: Cell) -> str:
    if isinstance(cell, str):
        return f"""<td style='mso-number-format:"\\@"'>{escape(str(as_text(cell)))}</td>"""
    return "<td></td>" if cell is None else f'<td x:num="{cell}">{cell}</td>'
