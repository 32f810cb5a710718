"""A table or heat map of figures, each over its interval. A click or Enter opens the items behind one."""

from PySide6.QtCore import QEvent, QModelIndex, QRect, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence, QPainter, QPaintEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import (
    QFrame,
    QHeaderView,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
    QWidget,
)

from widgets.charts.blocks import Sheet
from widgets.charts.sheet_model import Index, SheetModel
from widgets.charts.sheet_painter import SheetPainter
from widgets.exhibits.clipboard import copy_cells

_MOST_ROWS = 80
"""That are laid out in full on the page."""


class SheetView(QTableView):
    opened = Signal(object, str)
    """The stat, and words for it."""

    def __init__(self, sheet: Sheet, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.sheet, self.figures, self.painter = sheet, SheetModel(sheet, self), SheetPainter(sheet)
        self.plan, self._tallest, self._hidden = self.painter.plan(0), 600, 0
        self._corner = _Corner(self)
        self.setModel(self.figures)
        self.setHorizontalHeader(_Headings(Qt.Orientation.Horizontal, self))
        self.setVerticalHeader(_Headings(Qt.Orientation.Vertical, self))
        self.setItemDelegate(_Cells(self))
        self.setAccessibleName(sheet.title)
        self.setStyleSheet("QTableCornerButton::section, QAbstractScrollArea::corner { border: none; }")
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setShowGrid(False)
        self.setCornerButtonEnabled(False)
        self.setTabKeyNavigation(False)
        self.setSelectionMode(QTableView.SelectionMode.NoSelection)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setVerticalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setMouseTracking(True)
        headings = self.horizontalHeader()
        headings.setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        headings.setSortIndicatorClearable(True)
        headings.setSectionsClickable(True)
        self.setSortingEnabled(True)
        self.clicked.connect(self._open)
        self.entered.connect(self._point)

    def limit_height(self, tallest: int) -> None:
        """For a table that must scroll by itself: a very long one, or one with a bar to move it sideways."""
        self._tallest = tallest
        self._fit()

    def pin_headings(self, hidden: int) -> None:
        """Keeps them in sight when this much of the table's top has left the page."""
        self._hidden = hidden
        top = max(min(hidden, self.viewport().height() - self.plan.row), 0)
        self._corner.setGeometry(0, top, self.plan.labels, self.plan.heading)
        self.horizontalHeader().move(self.plan.labels, top)
        self.horizontalHeader().raise_()
        self._corner.raise_()

    def updateGeometries(self) -> None:
        super().updateGeometries()
        self.pin_headings(self._hidden)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._fit()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.StyleChange and self.isVisible():
            self._fit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self.currentIndex().isValid():
            self._open(self.currentIndex())
        elif event.matches(QKeySequence.StandardKey.Copy):
            self.copy()
        else:
            super().keyPressEvent(event)

    def copy(self) -> None:
        copy_cells(self.figures.as_cells())

    def _open(self, index: QModelIndex) -> None:
        if (stat := self.figures.stat(index)).behind:
            self.opened.emit(stat, self.figures.words(index))

    def _point(self, index: QModelIndex) -> None:
        opens = self.figures.stat(index).behind
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor if opens else Qt.CursorShape.ArrowCursor)

    def _fit(self) -> None:
        bar, rows = self.verticalScrollBar().sizeHint().width(), len(self.sheet.rows)
        self.plan = plan = self.painter.plan(self.width() - bar)
        wide, whole = plan.labels + sum(plan.columns) > self.width() - bar, plan.heading + rows * plan.row
        scrolls = whole > self._tallest and (wide or rows > _MOST_ROWS)
        self.verticalHeader().setFixedWidth(plan.labels)
        self.verticalHeader().setDefaultSectionSize(plan.row)
        self.horizontalHeader().setFixedHeight(plan.heading)
        for at, width in enumerate(plan.columns):
            self.setColumnWidth(at, width)
        policies = (Qt.ScrollBarPolicy.ScrollBarAlwaysOff, Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.setVerticalScrollBarPolicy(policies[scrolls])
        self.setHorizontalScrollBarPolicy(policies[wide])
        self.setFixedHeight((self._tallest if scrolls else whole) + bar * wide)


class _Corner(QWidget):
    def __init__(self, view: SheetView) -> None:
        super().__init__(view)
        self._view = view

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            self._view.painter.heading(painter, self.rect(), -1)


class _Headings(QHeaderView):
    def __init__(self, orientation: Qt.Orientation, view: SheetView) -> None:
        super().__init__(orientation, view)
        self._view = view
        self.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)

    def sizeHint(self) -> QSize:
        return self.minimumSize()

    def paintSection(self, painter: QPainter, rect: QRect, section: int) -> None:
        if self.orientation() == Qt.Orientation.Vertical:
            self._view.painter.labels(painter, rect, self._view.figures.rows[section])
            return
        arrow = "▴ " if self.sortIndicatorOrder() == Qt.SortOrder.AscendingOrder else "▾ "
        self._view.painter.heading(painter, rect, section, arrow * (section == self.sortIndicatorSection()))


class _Cells(QStyledItemDelegate):
    def __init__(self, view: SheetView) -> None:
        super().__init__(view)
        self._view = view

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        view, state = self._view, QStyle.StateFlag
        pointed = view.figures.stat(index).behind and option.state & state.State_MouseOver
        ringed, row = bool(pointed or option.state & state.State_HasFocus), view.figures.rows[index.row()]
        painter.save()
        view.painter.cell(painter, option.rect, row, index.column(), ringed=ringed, stacked=view.plan.stacked)
        painter.restore()
