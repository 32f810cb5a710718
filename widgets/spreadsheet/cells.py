"""How a workbook's current sheet reaches a Qt view, and how a cell is drawn."""

from typing import Any

from ironcalc import column_name_from_number
from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, QSize, Qt
from PySide6.QtGui import QFont, QFontMetrics, QPainter
from PySide6.QtWidgets import QHeaderView, QStyledItemDelegate, QStyleOptionViewItem, QTableView

from task_packs.model.wording import shortened
from widgets.spreadsheet.sheets import GENERAL, PENDING
from widgets.spreadsheet.workbook import Workbook

Index = QModelIndex | QPersistentModelIndex
_ROOT = QModelIndex()
_PADDING = 4
_TITLE = 12


class SheetModel(QAbstractTableModel):
    def __init__(self, book: Workbook, view: QTableView) -> None:
        super().__init__(view)
        self._book, self._view = book, view

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else self._book.whole.bottom

    def columnCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else self._book.whole.right

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        shown = role == Qt.ItemDataRole.DisplayRole and index.isValid()
        return self._book.shown((index.row() + 1, index.column() + 1)) if shown else None

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole
    ) -> Any:
        if role == Qt.ItemDataRole.TextAlignmentRole:
            return Qt.AlignmentFlag.AlignCenter
        if role != Qt.ItemDataRole.DisplayRole:
            return None
        # Once a table's own headings have scrolled away they show here, as they do in Excel.
        row, column = self._book.titles()
        if orientation is Qt.Orientation.Horizontal:
            name, gone = (
                column_name_from_number(section + 1),
                0 < row <= self._view.verticalScrollBar().value(),
            )
            title = self._book.shown((row, section + 1)) if gone else ""
        else:
            name, gone = str(section + 1), 0 < column <= self._view.horizontalScrollBar().value()
            title = (
                shortened(self._book.shown((section + 1, column)), _TITLE) if gone and section >= row else ""
            )
        return f"{name} · {title}" if title else name


class Headings(QHeaderView):
    """It states its own size. Qt would ask the model about two hundred headings at every change."""

    def __init__(self, orientation: Qt.Orientation, book: Workbook, view: QTableView) -> None:
        super().__init__(orientation, view, highlightSections=True, minimumSectionSize=16)
        self._book, self._view = book, view
        self.setSectionsClickable(True)
        self.setTextElideMode(Qt.TextElideMode.ElideRight)

    def sizeHint(self) -> QSize:
        row, column = self._book.titles()
        widest = "0000"
        if 0 < column <= self._view.horizontalScrollBar().value():
            widest += f" · {shortened(self._book.shown((row + 1, column)), _TITLE)}"
        metrics = self._view.fontMetrics()
        return QSize(metrics.horizontalAdvance(widest) + 14, metrics.height() + 8)


class CellPainter(QStyledItemDelegate):
    def __init__(self, book: Workbook, view: QTableView) -> None:
        super().__init__(view)
        self._book, self._view = book, view

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        place = (index.row() + 1, index.column() + 1)
        if (value := self._book.value(place)) is None:
            return
        text, style, font = self._book.shown(place), self._book.style(place), QFont(option.font)
        font.setBold(style["font"].get("b", False))
        metrics, room = QFontMetrics(font), option.rect.adjusted(_PADDING, 0, -_PADDING, 0)
        aligned = (style.get("alignment") or {}).get("horizontal")
        right = isinstance(value, float) or value == PENDING or aligned == "right"
        if isinstance(value, float):
            text = self._fitted(text, value, style["num_fmt"].lower() == GENERAL, metrics, room.width())
        elif metrics.horizontalAdvance(text) > room.width():
            right, column = False, place[1]
            # Words run on over empty cells, as they do in Excel.
            while metrics.horizontalAdvance(text) > room.width() and column < self._book.whole.right:
                if self._book.filled((place[0], column + 1)):
                    break
                room.adjust(0, 0, self._view.columnWidth(column), 0)
                column += 1
            painter.fillRect(room.adjusted(0, 0, 0, -1), option.palette.base())
            text = metrics.elidedText(" ".join(text.split()), Qt.TextElideMode.ElideRight, room.width())
        painter.setFont(font)
        painter.setPen(option.palette.text().color())
        side = Qt.AlignmentFlag.AlignRight if right else Qt.AlignmentFlag.AlignLeft
        painter.drawText(room, side | Qt.AlignmentFlag.AlignVCenter, text)

    def _fitted(self, text: str, value: float, general: bool, metrics: QFontMetrics, width: int) -> str:
        """A figure is rounded to fit, or hidden. It is never cut short, which would show another figure."""
        shorter = (f"{value:.{digits}g}".replace(".", self._book.decimal_mark) for digits in range(9, 1, -1))
        candidates = (text, *shorter) if general else (text,)
        return next((shown for shown in candidates if metrics.horizontalAdvance(shown) <= width), "###")
