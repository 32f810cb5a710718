"""Draws a table with frozen headers, and its flagged, pointed-at and heated cells."""

from collections.abc import Mapping
from operator import itemgetter

from PySide6.QtCore import QEvent, QItemSelectionRange, QRect, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen, QResizeEvent
from PySide6.QtWidgets import QFrame, QHeaderView, QTableView

from task_packs.model.exhibits import Table, format_cell
from task_packs.model.places import CellId
from widgets.exhibits.table_model import TableModel
from widgets.theme import colour, font, metrics

_PADDING = 5
_WIDEST = 420
_ROOMIEST = 40
_SAMPLED_ROWS = 40
_ONE_LINE = (Qt.TextFlag.TextSingleLine | Qt.TextFlag.TextDontClip).value


class Grid(QTableView):
    def __init__(self) -> None:
        super().__init__()
        self.rows = TableModel()
        self.setModel(self.rows)
        self.marks: Mapping[CellId, str] = {}
        """By tone: `warn` cells are outlined, and others shaded."""
        self.heat: Mapping[CellId, float] = {}
        self._widths: list[int] = []
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setTabKeyNavigation(False)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setVerticalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        for header in (self.horizontalHeader(), self.verticalHeader()):
            header.setHighlightSections(False)
            header.setMinimumSectionSize(16)

    def show_table(self, table: Table, *, labelled: bool = False) -> None:
        self.rows.show_table(table, labelled=labelled)
        self.setAccessibleName(table.title)
        self._measure()

    def selected_ranges(self) -> list[QItemSelectionRange]:
        selection = self.selectionModel().selection()
        return [selection.at(at) for at in range(selection.count())]

    def natural_height(self) -> int:
        too_wide = sum(self._widths) > self.width() - self.verticalHeader().width()
        rows = len(self.rows.table.rows) * self.verticalHeader().defaultSectionSize()
        return self.horizontalHeader().height() + rows + (11 if too_wide else 1)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if event.size().width() != event.oldSize().width():
            self._spread()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.StyleChange and self._widths:
            self._measure()

    def paintEvent(self, event: QPaintEvent) -> None:
        # One pass here is ten times quicker than Qt calling into Python for each cell and role.
        rows, area = self.rows, self.viewport().rect()
        if not rows.order or not rows.columns:
            return
        height = self.verticalHeader().defaultSectionSize()
        first = max(self.rowAt(0), 0)
        shown = range(first, min(first + area.height() // height + 2, len(rows.order)))
        top = self.rowViewportPosition(first)
        columns = [
            (column, left, width, rows.alignment(column) | _ONE_LINE)
            for column in range(len(rows.columns))
            if -(width := self.columnWidth(column))
            < (left := self.columnViewportPosition(column))
            < area.width()
        ]
        with QPainter(self.viewport()) as painter:
            self._paint_shading(painter, shown, columns)
            painter.setFont(font("figures"))
            painter.setPen(colour("text"))
            for row in shown:
                y = top + (row - first) * height
                painter.fillRect(0, y + height - 1, area.width(), 1, colour("line"))
                for column, left, width, alignment in columns:
                    if text := rows.text(row, column):
                        if len(text) > 7 or width < self._widths[column]:
                            text = self._fitted(text, rows.cell(row, column), width - _PADDING)
                        painter.drawText(left + _PADDING, y, width - 2 * _PADDING, height, alignment, text)
            if self.hasFocus() and self.currentIndex().isValid():
                painter.setPen(QPen(colour("accent"), 1))
                painter.drawRect(self.visualRect(self.currentIndex()).adjusted(0, 0, -1, -1))

    def _paint_shading(
        self, painter: QPainter, shown: range, columns: list[tuple[int, int, int, int]]
    ) -> None:
        outlined = []
        for row in shown if self.marks or self.heat else ():
            for column, left, width, _ in columns:
                cell = self.rows.cell_id(row, column)
                tone, strength = self.marks.get(cell, ""), self.heat.get(cell, 0)
                if tone or strength:
                    box = QRect(left, self.rowViewportPosition(row), width, self.rowHeight(row) - 1)
                    shade = QColor(colour(f"{tone}_soft" if tone else "high" if strength > 0 else "low"))
                    shade.setAlphaF(1 if tone else 0.75 * abs(strength))
                    painter.fillRect(box, shade)
                    outlined += [(box, "flag" if tone == "warn" else tone)] if tone else []
        selection = QColor(colour("selection"))
        selection.setAlphaF(0.7)
        for part in self.selected_ranges():
            painter.fillRect(
                self.visualRect(part.topLeft()).united(self.visualRect(part.bottomRight())), selection
            )
        for box, name in outlined:
            painter.setPen(QPen(colour(name), 2 if name == "flag" else 1))
            painter.drawRect(box.adjusted(1, 1, -1, -1))

    @staticmethod
    def _fitted(text: str, cell: object, width: int) -> str:
        fitted = metrics("figures").elidedText(text[:300], Qt.TextElideMode.ElideRight, width)
        # Part of a figure would read as another figure.
        return fitted if fitted == text or isinstance(cell, str) else "###"

    def _measure(self) -> None:
        rows, figures, small = self.rows, metrics("figures"), metrics("small")
        count = len(rows.order)
        sample = (
            range(count) if count <= _SAMPLED_ROWS else [*range(0, count, count // _SAMPLED_ROWS), count - 1]
        )
        tallest, self._widths = small.height(), []
        for at, column in enumerate(rows.columns):
            texts = [rows.text(row, at) for row in sample]
            if count > _SAMPLED_ROWS:
                texts += self._extremes(at)
            longest = max(
                (figures.horizontalAdvance(t[:200]) for t in sorted(texts, key=len)[-3:]), default=0
            )
            title, word = small.horizontalAdvance(column.title), max(column.title.split() or [""], key=len)
            if title > max(longest, 70):
                box = QRect(0, 0, max(title * 3 // 5, small.horizontalAdvance(word), longest - 10), 0)
                wrapped = small.boundingRect(box, Qt.TextFlag.TextWordWrap, column.title[:200])
                title, tallest = max(box.width(), wrapped.width()), max(tallest, wrapped.height())
            self._widths.append(min(max(longest + 2 * _PADDING, title + 2 * _PADDING + 10), _WIDEST))
        headings = (figures.horizontalAdvance(rows.row_heading(row)) for row in sample)
        across, down = self.horizontalHeader(), self.verticalHeader()
        across.setFont(font("small"))
        across.setFixedHeight(min(tallest, 3 * small.lineSpacing()) + 8)
        down.setFont(font("figures" if rows.first else "small"))
        down.setFixedWidth(min(max(headings, default=0) + 14, _WIDEST // 2))
        down.setDefaultSectionSize(figures.height() + 5)
        self._spread()

    def _extremes(self, at: int) -> list[str]:
        """The cells that a sample could miss: the least and greatest figures, and the longest text."""
        column = self.rows.columns[at]
        cells = set(map(itemgetter(at + self.rows.first), self.rows.table.rows))
        figures = [cell for cell in cells if isinstance(cell, int | float)]
        longest = max((cell for cell in cells if isinstance(cell, str)), key=len, default="")
        return [longest, *(format_cell(pick(figures), column) for pick in (min, max) if figures)]

    def _spread(self) -> None:
        room = self.width() - self.verticalHeader().width() - 10 - sum(self._widths)
        extra = min(max(room // max(len(self._widths), 1), 0), _ROOMIEST)
        for at, width in enumerate(self._widths):
            self.setColumnWidth(at, width + extra)
