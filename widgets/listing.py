"""A plain, sortable list of rows, for screens that list things."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any

from PySide6.QtCore import (
    QAbstractTableModel,
    QItemSelection,
    QItemSelectionModel,
    QModelIndex,
    QPersistentModelIndex,
    Qt,
    Signal,
)
from PySide6.QtGui import QContextMenuEvent, QKeyEvent, QKeySequence, QPainter
from PySide6.QtWidgets import (
    QAbstractItemView,
    QApplication,
    QMenu,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
)

from task_packs.model.exhibits import format_figure
from task_packs.model.wording import as_text, shortened
from widgets.figured import Figured
from widgets.parts import tip
from widgets.theme import colour, font, metrics

Index = QModelIndex | QPersistentModelIndex
Shown = str | int | float | datetime | None
Role = Qt.ItemDataRole

_ROOT = QModelIndex()
_WIDEST, _WIDEST_LAST = 280, 100
_PAD = 7
_LEFT, _RIGHT = (
    side | Qt.AlignmentFlag.AlignVCenter for side in (Qt.AlignmentFlag.AlignLeft, Qt.AlignmentFlag.AlignRight)
)


def _text(cell: Shown) -> str:
    if isinstance(cell, datetime):
        return f"{cell.astimezone():%d %b %Y, %H:%M}"
    if isinstance(cell, float) and cell.is_integer():
        # So that 2.0 lines up under 1.8.
        return format_figure(cell, 1)
    return format_figure(cell) if isinstance(cell, int | float) else cell or ""


def _is_figure(cell: Shown) -> bool:
    return isinstance(cell, int | float | Figured)


class ListingModel(QAbstractTableModel):
    def __init__(self, headings: Sequence[str]) -> None:
        super().__init__()
        self.headings = headings
        self.rows: Sequence[Sequence[Shown]] = []
        self.order: list[int] = []
        self.faded: set[int] = set()
        self._sorting = (-1, Qt.SortOrder.AscendingOrder)

    def fill(self, rows: Sequence[Sequence[Shown]]) -> None:
        self.rows = rows
        self.sort(*self._sorting)

    def sort(self, column: int, order: Qt.SortOrder = Qt.SortOrder.AscendingOrder) -> None:
        def key(row: int) -> tuple[bool, str, Any]:
            cell = self.rows[row][column]
            cell = cell.value if isinstance(cell, Figured) else cell
            return (
                cell is None,
                str(isinstance(cell, str)),
                cell.casefold() if isinstance(cell, str) else cell,
            )

        self.beginResetModel()
        self._sorting, self.order = (column, order), list(range(len(self.rows)))
        if column >= 0:
            self.order.sort(key=key, reverse=order is Qt.SortOrder.DescendingOrder)
        self.endResetModel()

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.order)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.headings)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole) -> Any:
        if role == Role.TextAlignmentRole and orientation is Qt.Orientation.Horizontal:
            return _RIGHT if any(_is_figure(row[section]) for row in self.rows[:20]) else _LEFT
        titled = role == Role.DisplayRole and orientation is Qt.Orientation.Horizontal
        return self.headings[section] if titled else None

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        if not index.isValid():
            return None
        row = self.order[index.row()]
        cell = self.rows[row][index.column()]
        if role == Role.DisplayRole:
            return shortened(_text(cell), 300)
        if role == Role.ToolTipRole:
            return tip(_text(cell)[:2000])
        return None


class _Cells(QStyledItemDelegate):
    """Qt's own delegate would ask the model seven questions a cell, and leave no room between columns."""

    def __init__(self, view: "Listing") -> None:
        super().__init__(view)
        self._listed = view.listed

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        row, box, state = self._listed.order[index.row()], option.rect, option.state
        if state & QStyle.StateFlag.State_Selected:
            painter.fillRect(box, colour("selection"))
        if state & QStyle.StateFlag.State_HasFocus:
            painter.fillRect(box.left(), box.bottom() - 1, box.width(), 2, colour("accent"))
        if text := shortened(_text(cell := self._listed.rows[row][index.column()]), 300):
            box = box.adjusted(_PAD, 0, -_PAD, 0)
            painter.setFont(font("figures"))
            painter.setPen(colour("muted" if cell == 0 or row in self._listed.faded else "text"))
            text = metrics("figures").elidedText(text, Qt.TextElideMode.ElideRight, box.width())
            painter.drawText(box, _RIGHT if _is_figure(cell) else _LEFT, text)


class Listing(QTableView):
    """Rows are always named by their place in what was given, however the user has sorted them."""

    chosen = Signal()
    opened = Signal(int)

    def __init__(self, name: str, headings: Sequence[str]) -> None:
        super().__init__(showGrid=False, wordWrap=False)
        self.setAccessibleName(name)
        self.setTabKeyNavigation(False)
        self.setFont(font("figures"))
        self.listed = ListingModel(headings)
        self.setModel(self.listed)
        self.setItemDelegate(_Cells(self))
        self.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.verticalHeader().hide()
        header = self.horizontalHeader()
        header.setStretchLastSection(True)
        header.setHighlightSections(False)
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        header.setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        self.setSortingEnabled(True)
        self.selectionModel().selectionChanged.connect(self.chosen)
        self.listed.modelReset.connect(self.chosen)
        self.doubleClicked.connect(lambda index: self.opened.emit(self.listed.order[index.row()]))

    def show_rows(self, rows: Sequence[Sequence[Shown]], faded: Sequence[int] = ()) -> None:
        place = self.verticalScrollBar().value()
        self.listed.faded = set(faded)
        self.listed.fill(rows)
        self.verticalHeader().setDefaultSectionSize(metrics().height() + 10)
        for at, heading in enumerate(self.listed.headings):
            texts = (heading + "   ", *(_text(row[at])[:60] for row in rows[:100]))
            # The last column stretches, and should seldom bring a scroll bar.
            widest = _WIDEST if at < len(self.listed.headings) - 1 else _WIDEST_LAST
            self.setColumnWidth(
                at, min(max(map(metrics("figures").horizontalAdvance, texts)) + 2 * _PAD + 4, widest)
            )
        self.verticalScrollBar().setValue(place)

    def selected(self) -> list[int]:
        places = {index.row() for index in self.selectionModel().selectedRows()}
        return [self.listed.order[place] for place in sorted(places)]

    def select(self, *rows: int) -> None:
        wanted, selection, flags = set(rows), QItemSelection(), QItemSelectionModel.SelectionFlag
        indexes = [
            self.listed.index(place, 0) for place, row in enumerate(self.listed.order) if row in wanted
        ]
        for index in indexes:
            selection.select(index, index)
        self.selectionModel().select(selection, flags.ClearAndSelect | flags.Rows)
        if indexes:
            self.selectionModel().setCurrentIndex(indexes[0], flags.NoUpdate)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self.selected():
            self.opened.emit(self.selected()[0])
        elif event.matches(QKeySequence.StandardKey.Copy):
            self.copy(self.selected())
        else:
            super().keyPressEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.addAction("Copy the chosen rows", lambda: self.copy(self.selected())).setEnabled(
            bool(self.selected())
        )
        menu.addAction("Copy the whole table", lambda: self.copy(self.listed.order))
        menu.popup(event.globalPos())

    def copy(self, places: Sequence[int]) -> None:
        """With the headings, ready to paste into Excel."""
        rows = (self.listed.headings, *(self.listed.rows[place] for place in places))
        cells = ((cell if isinstance(cell, Figured) else as_text(cell) for cell in row) for row in rows)
        lines = ("\t".join(" ".join(_text(cell).split()) for cell in row) for row in cells)
        QApplication.clipboard().setText("\n".join(lines))
