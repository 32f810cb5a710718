"""The room that a table needs. Recent answers are kept, so that the work can be done ahead."""

from operator import itemgetter
from typing import NamedTuple

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QStaticText, QTransform

from task_packs.model.exhibits import Column, Table, format_cell
from widgets.theme import font, kept_until_restyled, metrics

PADDING = 5
_WIDEST = 420
_SAMPLED_ROWS = 40
_SCREENFUL = 30


class Room(NamedTuple):
    widths: list[int]
    """Of the columns, but for one that heads the rows."""
    top: int
    side: int
    """The column headings' height, and the row headings' width."""


def prepare(table: Table, *, labelled: bool) -> None:
    room_for(table, labelled=labelled)
    for row in table.rows[:_SCREENFUL]:
        for text in map(format_cell, row, table.columns):
            shaped(text)


@kept_until_restyled(3000)
def shaped(text: str) -> tuple[QStaticText, float]:
    """A cell's text and its width. Choosing and placing the letters is most of the cost of drawing them."""
    made = QStaticText(" ".join(text[:300].splitlines()))
    made.setTextFormat(Qt.TextFormat.PlainText)
    made.prepare(QTransform(), font("figures"))
    return made, made.size().width()


@kept_until_restyled(8)
def room_for(table: Table, *, labelled: bool) -> Room:
    small, rows = metrics("small"), table.rows
    tallest, widths = small.height(), []
    for at, column in list(enumerate(table.columns))[labelled:]:
        longest, title = _longest(table, at, column), small.horizontalAdvance(column.title)
        if title > max(longest, 70):
            word = max(column.title.split() or [""], key=len)
            box = QRect(0, 0, max(title * 3 // 5, small.horizontalAdvance(word), longest - 10), 0)
            wrapped = small.boundingRect(box, Qt.TextFlag.TextWordWrap, column.title[:200])
            title, tallest = max(box.width(), wrapped.width()), max(tallest, wrapped.height())
        widths.append(min(max(longest + 2 * PADDING, title + 2 * PADDING + 10), _WIDEST))
    numbers = metrics("figures").horizontalAdvance(str(len(rows)))
    side = _longest(table, 0, table.columns[0]) if labelled else numbers
    return Room(widths, min(tallest, 3 * small.lineSpacing()) + 8, min(side + 14, _WIDEST // 2))


def _longest(table: Table, at: int, column: Column) -> int:
    """By a sample, and the cells that it could miss: the least and greatest figures, and the longest text."""
    cells = list(map(itemgetter(at), table.rows))
    sample = set(cells[:: len(cells) // _SAMPLED_ROWS or 1])
    if len(cells) >= 2 * _SAMPLED_ROWS:
        distinct = set(cells)
        words = {cell for cell in distinct if isinstance(cell, str)}
        figures = [cell for cell in distinct - words if cell is not None]
        sample |= {max(words, key=len, default=""), min(figures, default=""), max(figures, default="")}
    texts = sorted({format_cell(cell, column) for cell in sample}, key=lambda text: (len(text), text))
    return max((metrics("figures").horizontalAdvance(text[:200]) for text in texts[-3:]), default=0)
