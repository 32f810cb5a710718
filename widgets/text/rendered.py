"""A drawn text that knows where each of its characters came from.

Text only ever reaches the document through `insertText`, so nothing in it is taken for HTML or loaded.
"""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import (
    QTextBlockFormat,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
    QTextFrameFormat,
    QTextOption,
    QTextTableCellFormat,
    QTextTableFormat,
)

from widgets.theme import colour, font, kept_until_restyled

Span = tuple[int, int]

# One character for one, so that offsets hold. Qt would make paragraphs or frames of these, or hide them.
_DRAWN_AS = {ord("\n"): "\u2028", ord("\r"): "\u200b", 0: "␀", 0x1B: "␛", 0x2029: "\u2028"}
_DRAWN_AS |= dict.fromkeys((0xFDD0, 0xFDD1, 0xFFFC), "\ufffd")
_WRAPPING_CELL = 60


class _Run(NamedTuple):
    position: int
    """In the document, which counts UTF-16 units."""
    text: str
    start: int
    end: int
    """In the stored text, which counts code points."""


class Rendered:
    def __init__(self) -> None:
        self.document = QTextDocument()
        self.document.setLayoutEnabled(False)
        self.document.setUndoRedoEnabled(False)
        self.document.setDocumentMargin(0)
        self.document.setDefaultFont(font())
        option = QTextOption()
        option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        self.document.setDefaultTextOption(option)
        self.cursor = QTextCursor(self.document)
        self._runs: list[_Run] = []
        self._fresh = True

    def paragraph(self, *, above: int = 6, indent: int = 0, hanging: int = 0, shaded: bool = False) -> None:
        block = QTextBlockFormat()
        block.setTopMargin(above)
        block.setLeftMargin(indent)
        if hanging:
            block.setTextIndent(-hanging)
            block.setTabPositions([QTextOption.Tab(hanging, QTextOption.TabType.LeftTab)])
        if shaded:
            block.setBackground(colour("inset"))
        block.setLineHeight(112, QTextBlockFormat.LineHeightTypes.ProportionalHeight.value)
        if self._fresh:
            self.cursor.setBlockFormat(block)
            self.cursor.setBlockCharFormat(styled())
        else:
            self.cursor.insertBlock(block)
        self._fresh = False

    def write(self, text: str, start: int | None, look: QTextCharFormat, end: int | None = None) -> None:
        """`start` is where the text lies in the stored text; `end` is for text stored in another spelling."""
        if start is not None and text:
            self._runs.append(_Run(self.cursor.position(), text, start, end or start + len(text)))
        self.cursor.insertText(text.translate(_DRAWN_AS), look)

    def table(self, widths: Sequence[int], figures: Sequence[bool], rows: int) -> Iterator[None]:
        """Moves the cursor into each cell in turn. `widths` are each column's longest text."""
        shape = QTextTableFormat()
        shape.setBorder(0)
        shape.setBorderCollapse(True)
        shape.setCellSpacing(0)
        shape.setCellPadding(2)
        shape.setTopMargin(0 if self._fresh else 6)
        shape.setBottomMargin(4)
        if self._fresh:
            self._shrink_paragraph()
        cell_look = QTextTableCellFormat()
        cell_look.setBottomBorder(1)
        cell_look.setBottomBorderStyle(QTextFrameFormat.BorderStyle.BorderStyle_Solid)
        cell_look.setBottomBorderBrush(colour("line"))
        cell_look.setLeftPadding(5)
        cell_look.setRightPadding(5)
        blocks = [QTextBlockFormat() for _ in widths]
        for block, width, figure in zip(blocks, widths, figures, strict=True):
            block.setAlignment(Qt.AlignmentFlag.AlignRight if figure else Qt.AlignmentFlag.AlignLeft)
            block.setNonBreakableLines(width < (_WRAPPING_CELL if figure else _WRAPPING_CELL // 3))
        # A heading gives way before the figures under it are pushed out of sight.
        headings = [QTextBlockFormat(block) for block in blocks]
        for block in headings:
            block.setNonBreakableLines(False)
        table = self.cursor.insertTable(rows, len(widths), shape)
        for row in range(rows):
            for column, block in enumerate(blocks if row else headings):
                cell = table.cellAt(row, column)
                cell.setFormat(cell_look)
                self.cursor = cell.firstCursorPosition()
                self.cursor.setBlockFormat(block)
                yield
        option = self.document.defaultTextOption()
        option.setWrapMode(QTextOption.WrapMode.WordWrap)
        self.document.setDefaultTextOption(option)
        self.cursor.movePosition(QTextCursor.MoveOperation.End)
        self._shrink_paragraph()
        self._fresh = True

    def fit(self, width: int) -> int:
        """Lays the text out, and gives its height."""
        if self.document.textWidth() != width:
            self.document.setTextWidth(width)
            self.document.setLayoutEnabled(True)
        return round(self.document.size().height())

    def stored_span(self, first: int, last: int) -> Span | None:
        """The stored text behind a stretch of the document."""
        inside = [
            run for run in self._runs if run.position < last and run.position + _units(run.text) > first
        ]
        if not inside:
            return None
        starts = [_offset(run, first, run.start) for run in inside]
        return min(starts), max(_offset(run, last, run.end) for run in inside)

    def drawn_span(self, span: Span) -> Span | None:
        """Where a stretch of the stored text is drawn."""
        inside = [run for run in self._runs if run.start < span[1] and run.end > span[0]]
        if not inside:
            return None
        return _position(inside[0], span[0], 0), _position(inside[-1], span[1], len(inside[-1].text))

    def _shrink_paragraph(self) -> None:
        """Qt keeps an empty paragraph on each side of a table."""
        look = QTextCharFormat()
        look.setFontPointSize(1)
        self.cursor.setBlockCharFormat(look)


@kept_until_restyled()
def styled(kind: str = "body", tone: str = "text", *, italic: bool = False) -> QTextCharFormat:
    """Shared, so copy it before changing it."""
    look = QTextCharFormat()
    look.setFont(font(kind))
    look.setForeground(colour(tone))
    look.setFontItalic(italic)
    return look


def _units(text: str) -> int:
    return len(text) if text.isascii() else len(text.encode("utf-16-le")) // 2


def _offset(run: _Run, position: int, otherwise: int) -> int:
    if run.end - run.start != len(run.text):
        return otherwise
    into = max(position - run.position, 0)
    return run.start + bisect_right(range(1, len(run.text) + 1), into, key=lambda n: _units(run.text[:n]))


def _position(run: _Run, offset: int, otherwise: int) -> int:
    into = max(offset - run.start, 0) if run.end - run.start == len(run.text) else otherwise
    return run.position + _units(run.text[:into])
