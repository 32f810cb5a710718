"""The grid of cells: moving, selecting and the fill handle, with Excel's keys."""

from PySide6.QtCore import QEvent, QItemSelection, QItemSelectionModel, QPoint, QRect, Qt, QTimer, Signal
from PySide6.QtGui import QColor, QFont, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen, QShowEvent
from PySide6.QtWidgets import QTableView, QWidget

from widgets.spreadsheet.areas import Area, Place
from widgets.spreadsheet.cells import CellPainter, Headings, SheetModel
from widgets.spreadsheet.workbook import Workbook
from widgets.theme import colour, font

Key, Modifier = Qt.Key, Qt.KeyboardModifier
ARROWS: dict[int, Place] = {
    Key.Key_Up: (-1, 0),
    Key.Key_Down: (1, 0),
    Key.Key_Left: (0, -1),
    Key.Key_Right: (0, 1),
}
_REFERENCE_COLOURS = ("#3b82f6", "#e0524d", "#9b6bdf", "#2a9d68", "#d9822b")
_MOST_ROWS_IN_VIEW = 120
_ENGINE_WIDTH = 90
"""The engine's standard column, which is shown nine digits wide."""


class Grid(QTableView):
    moved = Signal()
    pressed_away = Signal()
    """The mouse is about to move the selection."""
    typed = Signal(str)
    opened = Signal()
    escaped = Signal()
    extended = Signal(object)
    """The fill handle was dropped, making this area."""

    def __init__(self, book: Workbook) -> None:
        super().__init__(showGrid=False)
        self.setObjectName("sheet")
        self.book = book
        self.anchor: Place = (1, 1)
        self.tip: Place = (1, 1)
        self.outlined: list[Area] = []
        self.copied: Area | None = None
        self.held = False
        """Set while a formula that cannot be entered keeps the selection where it is."""
        self._was_shown = False
        self._filling: Area | None = None
        self._tabbed_from: int | None = None
        self.setHorizontalScrollMode(self.ScrollMode.ScrollPerItem)
        self.setVerticalScrollMode(self.ScrollMode.ScrollPerItem)
        self.setHorizontalHeader(Headings(Qt.Orientation.Horizontal, book, self))
        self.setVerticalHeader(Headings(Qt.Orientation.Vertical, book, self))
        self.setModel(SheetModel(book, self))
        self.setItemDelegate(CellPainter(book, self))
        self.setAccessibleName("Spreadsheet")
        self.setEditTriggers(self.EditTrigger.NoEditTriggers)
        self.setSelectionMode(self.SelectionMode.NoSelection)
        self.setAutoScroll(False)
        self.setMouseTracking(True)
        self.setCornerButtonEnabled(False)
        self.setCornerWidget(QWidget())
        self.horizontalHeader().sectionResized.connect(self._resized)
        for header in (self.horizontalHeader(), self.verticalHeader()):
            header.sectionPressed.connect(self._header_pressed)
            header.sectionEntered.connect(self._header_dragged)
        self.horizontalHeader().sectionHandleDoubleClicked.connect(self._fit_column)
        self._restyle()

    @property
    def area(self) -> Area:
        return Area.between(self.anchor, self.tip)

    @property
    def scrolled_by(self) -> Place:
        return self.verticalScrollBar().value(), self.horizontalScrollBar().value()

    @scrolled_by.setter
    def scrolled_by(self, cells: Place) -> None:
        self.verticalScrollBar().setValue(cells[0])
        self.horizontalScrollBar().setValue(cells[1])

    def select(self, anchor: Place, tip: Place | None = None, *, scroll: bool = True) -> None:
        self.anchor, self.tip = self.book.inside(anchor), self.book.inside(tip or anchor)
        ends = [self.model().index(row - 1, column - 1) for row, column in (self.anchor, self.tip)]
        # Qt's own selection is kept in step for the headers and for screen readers.
        self.selectionModel().setCurrentIndex(ends[0], QItemSelectionModel.SelectionFlag.NoUpdate)
        self._show_selection()
        # Before it is shown the grid does not know its size.
        if scroll and self.isVisible():
            # Twice, since the row headings widen once the first column has scrolled away.
            for _ in range(2):
                self.scrollTo(ends[1])
        self.viewport().update()
        self.moved.emit()

    def select_area(self, area: Area) -> None:
        self.select(area.corner, area.end, scroll=False)

    def reload(self) -> None:
        self._loading = True
        for column in self.book.whole.columns:
            self.setColumnWidth(column - 1, round(self.book.width(column) * self._scale()))
        self._loading = False
        self._show_headings()

    def rectangle(self, area: Area) -> QRect:
        corner, end = self.book.inside(area.corner), self.book.inside(area.end)
        first, last = (
            self.visualRect(self.model().index(row - 1, column - 1)) for row, column in (corner, end)
        )
        return first.united(last)

    def navigate(self, event: QKeyEvent) -> bool:
        """Whether the key was one that moves the selection."""
        key, shift = event.key(), bool(event.modifiers() & Modifier.ShiftModifier)
        jump = bool(event.modifiers() & Modifier.ControlModifier)
        row, column = start = self.tip if shift else self.anchor
        page = self.viewport().height() // self.rowHeight(0)
        places: dict[int, Place] = {
            Key.Key_Home: (1 if jump else row, 1),
            Key.Key_End: self.book.used(self.book.whole).end if jump else start,
            Key.Key_PageUp: (row - page, column),
            Key.Key_PageDown: (row + page, column),
        }
        if step := ARROWS.get(key):
            places[key] = self.book.edge(start, step) if jump else (row + step[0], column + step[1])
        if key not in places:
            return False
        self._tabbed_from = None
        self.select(self.anchor if shift else places[key], places[key])
        return True

    def advance(self, event: QKeyEvent) -> None:
        """Enter or Tab. After a run of Tabs, Enter goes back to the column where they began."""
        (row, column), step = self.anchor, -1 if event.modifiers() & Modifier.ShiftModifier else 1
        if event.key() in (Key.Key_Tab, Key.Key_Backtab):
            self._tabbed_from = self._tabbed_from or column
            self.select((row, column + step))
        else:
            column, self._tabbed_from = self._tabbed_from or column, None
            self.select((row + step, column))

    def focusNextPrevChild(self, forward: bool) -> bool:
        return False

    def keyPressEvent(self, event: QKeyEvent) -> None:
        area, whole, modifiers = self.area, self.book.whole, event.modifiers()
        if event.key() in (Key.Key_Return, Key.Key_Enter, Key.Key_Tab, Key.Key_Backtab):
            self.advance(event)
        elif event.key() == Key.Key_Space and modifiers == Modifier.ControlModifier:
            self.select_area(area._replace(top=1, bottom=whole.bottom))
        elif event.key() == Key.Key_Space and modifiers == Modifier.ShiftModifier:
            self.select_area(area._replace(left=1, right=whole.right))
        elif event.key() == Key.Key_F2:
            self.opened.emit()
        elif event.key() == Key.Key_Escape:
            self.escaped.emit()
        elif event.key() == Key.Key_Backspace:
            self.typed.emit("")
        elif not self.navigate(event):
            # AltGr arrives as Ctrl and Alt together.
            plain = bool(modifiers & Modifier.ControlModifier) == bool(modifiers & Modifier.AltModifier)
            if plain and event.text() and event.text().isprintable():
                self.typed.emit(event.text())
            else:
                event.ignore()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        place, area = self._place(event), self.area
        if event.button() != Qt.MouseButton.LeftButton and place[0] in area.rows and place[1] in area.columns:
            return
        on_handle = self._on_handle(event)
        self.pressed_away.emit()
        self._tabbed_from = None
        if on_handle:
            self._filling = area
        elif not self.held:
            self.select(
                self.anchor if event.modifiers() & Modifier.ShiftModifier else place, place, scroll=False
            )

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        area, (row, column) = self.area, self._place(event)
        if not event.buttons() & Qt.MouseButton.LeftButton:
            self.viewport().setCursor(
                Qt.CursorShape.CrossCursor if self._on_handle(event) else Qt.CursorShape.ArrowCursor
            )
        elif self._filling:
            if max(area.top - row, row - area.bottom) >= max(area.left - column, column - area.right):
                self._filling = area._replace(top=min(area.top, row), bottom=max(area.bottom, row))
            else:
                self._filling = area._replace(left=min(area.left, column), right=max(area.right, column))
            self.scrollTo(self.model().index(row - 1, column - 1))
            self.viewport().update()
        elif (row, column) != self.tip and not self.held:
            self.select(self.anchor, (row, column))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        target, self._filling = self._filling, None
        if target and target != self.area:
            self.extended.emit(target)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        area = self.area
        if not self._on_handle(event):
            self.opened.emit()
            return
        # Fills down as far as the column beside it goes.
        for column in (area.left - 1, area.right + 1):
            if column and self.book.filled((area.bottom + 1, column)):
                self.extended.emit(area._replace(bottom=self.book.edge((area.bottom, column), (1, 0))[0]))
                return

    def paintEvent(self, event: QPaintEvent) -> None:
        self._draw_lines()
        super().paintEvent(event)
        accent, selection = self.palette().link().color(), self.rectangle(self.area)
        with QPainter(self.viewport()) as painter:
            for number, area in enumerate(self.outlined):
                self._outline(painter, area, QColor(_REFERENCE_COLOURS[number % len(_REFERENCE_COLOURS)]))
            if dashed := self._filling or self.copied:
                painter.setPen(QPen(accent, 2, Qt.PenStyle.DashLine))
                painter.drawRect(self.rectangle(dashed))
            if not self.outlined:
                self._outline(painter, self.area, accent)
                painter.fillRect(
                    QRect(selection.bottomRight() - QPoint(2, 2), selection.bottomRight() + QPoint(3, 3)),
                    accent,
                )

    def scrollContentsBy(self, dx: int, dy: int) -> None:
        super().scrollContentsBy(dx, dy)
        self._show_selection()
        self._show_headings()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        if not self._was_shown:
            self._was_shown = True
            QTimer.singleShot(0, self, lambda: self.scrollTo(self.currentIndex()))

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.StyleChange and self.isVisible():
            self._restyle()

    def _restyle(self) -> None:
        figures = QFont(font("figures"))
        figures.setPixelSize(font("small").pixelSize())
        self.setFont(figures)
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 7)
        self.reload()

    def _show_selection(self) -> None:
        """Only of the rows in view, since Qt visits each selected row to draw a column's heading."""
        area = self.area
        top = min(max(area.top, self.verticalScrollBar().value()), area.bottom)
        corners = ((top, area.left), (min(area.bottom, top + _MOST_ROWS_IN_VIEW), area.right))
        ends = (self.model().index(row - 1, column - 1) for row, column in corners)
        self.selectionModel().select(QItemSelection(*ends), QItemSelectionModel.SelectionFlag.ClearAndSelect)

    def _show_headings(self) -> None:
        self.updateGeometries()
        for view in (self, self.horizontalHeader(), self.verticalHeader()):
            view.viewport().update()

    def _draw_lines(self) -> None:
        """Before the cells, so that words which run on can cover them. Qt would draw its own afterwards."""
        view = self.viewport().rect()
        with QPainter(self.viewport()) as painter:
            painter.setPen(colour("line"))
            for y in range(self.rowHeight(0) - 1, view.height(), self.rowHeight(0)):
                painter.drawLine(0, y, view.right(), y)
            for at in range(self.columnAt(0), self.book.whole.right):
                if (x := self.columnViewportPosition(at) + self.columnWidth(at) - 1) > view.right():
                    break
                painter.drawLine(x, 0, x, view.bottom())

    def _outline(self, painter: QPainter, area: Area, tint: QColor) -> None:
        painter.setPen(QPen(tint, 2))
        painter.drawRect(self.rectangle(area))
        if area.size > 1:
            painter.fillRect(self.rectangle(area), QColor(tint.red(), tint.green(), tint.blue(), 36))

    def _on_handle(self, event: QMouseEvent) -> bool:
        near = (event.position().toPoint() - self.rectangle(self.area).bottomRight()).manhattanLength() < 8
        return near and not self.outlined

    def _place(self, event: QMouseEvent) -> Place:
        """Past an edge of the view it is the next cell out, so that a drag scrolls."""
        point, view = event.position().toPoint(), self.viewport().rect()
        x, y = min(max(point.x(), 0), view.right()), min(max(point.y(), 0), view.bottom())
        row = self.rowAt(y) + 1 or self.book.whole.bottom
        column = self.columnAt(x) + 1 or self.book.whole.right
        return self.book.inside(
            (row + (point.y() > y) - (point.y() < y), column + (point.x() > x) - (point.x() < x))
        )

    def _header_pressed(self, section: int) -> None:
        self.pressed_away.emit()
        if not self.held:
            self.anchor = (1, section + 1) if self.sender() is self.horizontalHeader() else (section + 1, 1)
            self._header_dragged(section)

    def _header_dragged(self, section: int) -> None:
        whole, across = self.book.whole, self.sender() is self.horizontalHeader()
        if not self.held:
            self.select(
                self.anchor,
                (whole.bottom, section + 1) if across else (section + 1, whole.right),
                scroll=False,
            )

    def _scale(self) -> float:
        return self.fontMetrics().horizontalAdvance("0" * 9) / _ENGINE_WIDTH

    def _resized(self, section: int, _old: int, width: int) -> None:
        if not self._loading:
            self.book.set_width(section + 1, width / self._scale())

    def _fit_column(self, section: int) -> None:
        texts = (self.book.shown((row, section + 1)) for row in self.book.used(self.book.whole).rows)
        self.setColumnWidth(section, min(max(map(self.fontMetrics().horizontalAdvance, texts)) + 24, 500))
