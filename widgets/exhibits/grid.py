"""Draws a table with frozen headers, and its flagged, pointed-at and heated cells."""

from collections.abc import Mapping

from PySide6.QtCore import QEvent, QItemSelectionRange, QRect, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen, QResizeEvent
from PySide6.QtWidgets import QFrame, QHeaderView, QTableView

from task_packs.model.exhibits import Table
from task_packs.model.places import CellId
from widgets.exhibits.measuring import PADDING, room_for, shaped
from widgets.exhibits.table_model import RIGHT, TableModel
from widgets.parts import fade_edge
from widgets.theme import colour, font, metrics

_ROOMIEST = 40


class _Headings(QHeaderView):
    def sizeHint(self) -> QSize:
        """The grid fixes their size. Qt would otherwise ask Python about a thousand rows at each resize."""
        return QSize(0, 0)


class Grid(QTableView):
    def __init__(self) -> None:
        super().__init__()
        self.rows = TableModel()
        self.setHorizontalHeader(_Headings(Qt.Orientation.Horizontal, self, sectionsClickable=True))
        self.setVerticalHeader(_Headings(Qt.Orientation.Vertical, self, sectionsClickable=True))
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
            (column, left, width, rows.alignment(column) == RIGHT)
            for column in range(len(rows.columns))
            if -(width := self.columnWidth(column))
            < (left := self.columnViewportPosition(column))
            < area.width()
        ]
        with QPainter(self.viewport()) as painter:
            self._paint_shading(painter, shown, columns)
            painter.setFont(font("figures"))
            painter.setPen(colour("text"))
            inset = (height - metrics("figures").height()) // 2
            for row in shown:
                y = top + (row - first) * height
                painter.fillRect(0, y + height - 1, area.width(), 1, colour("line"))
                for column, left, width, right in columns:
                    if text := rows.text(row, column):
                        letters, extent = shaped(text)
                        if extent > width - PADDING:
                            fitted = self._fitted(text, rows.cell(row, column), width - PADDING)
                            letters, extent = shaped(fitted)
                        x = left + (round(width - PADDING - extent) if right else PADDING)
                        painter.drawStaticText(x, y + inset, letters)
            if columns and columns[-1][1] + columns[-1][2] > area.width() + PADDING:
                fade_edge(painter, area)
            if self.hasFocus() and self.currentIndex().isValid():
                painter.setPen(QPen(colour("accent"), 1))
                painter.drawRect(self.visualRect(self.currentIndex()).adjusted(0, 0, -1, -1))

    def _paint_shading(
        self, painter: QPainter, shown: range, columns: list[tuple[int, int, int, bool]]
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
        self._widths, top, side = room_for(self.rows.table, labelled=bool(self.rows.first))
        across, down = self.horizontalHeader(), self.verticalHeader()
        across.setFont(font("small"))
        across.setFixedHeight(top)
        down.setFont(font("figures" if self.rows.first else "small"))
        down.setFixedWidth(side)
        down.setDefaultSectionSize(metrics("figures").height() + 5)
        self._spread()

    def _spread(self) -> None:
        room = self.width() - self.verticalHeader().width() - 10 - sum(self._widths)
        extra = min(max(room // max(len(self._widths), 1), 0), _ROOMIEST)
        for at, width in enumerate(self._widths):
            self.setColumnWidth(at, width + extra)
