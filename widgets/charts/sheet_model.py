"""A sheet of figures as a Qt table model."""

import math
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, QPersistentModelIndex, Qt

from task_packs.model.exhibits import Cell
from widgets.charts.blocks import Sheet, Stat
from widgets.charts.flat import flat_fields
from widgets.parts import tip

Index = QModelIndex | QPersistentModelIndex
_ROOT = QModelIndex()


class SheetModel(QAbstractTableModel):
    def __init__(self, sheet: Sheet, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.sheet, self.rows = sheet, list(sheet.rows)

    def stat(self, index: Index) -> Stat:
        return self.rows[index.row()].stats[index.column()]

    def words(self, index: Index) -> str:
        return ", ".join((*self.rows[index.row()].labels, self.sheet.columns[index.column()]))

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.sheet.columns)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if not index.isValid():
            return None
        if role == Qt.ItemDataRole.DisplayRole:
            return self.stat(index).text
        if role == Qt.ItemDataRole.AccessibleTextRole:
            return self.stat(index).spoken
        if role == Qt.ItemDataRole.ToolTipRole:
            stat = self.stat(index)
            lines = (self.words(index), stat.spoken, *(["Click to open the items."] if stat.behind else []))
            return tip("\n".join(lines))
        return None

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole
    ) -> Any:
        if role not in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.ToolTipRole):
            return None
        across = orientation == Qt.Orientation.Horizontal
        text = self.sheet.columns[section] if across else ", ".join(self.rows[section].labels)
        return text if role == Qt.ItemDataRole.DisplayRole else tip(text)

    def sort(self, column: int, order: Qt.SortOrder = Qt.SortOrder.AscendingOrder) -> None:
        """Unknown figures stay last. A column of -1 restores the sheet's own order."""
        self.beginResetModel()
        self.rows = list(self.sheet.rows)
        if column >= 0:
            sign = 1 if order == Qt.SortOrder.AscendingOrder else -1
            self.rows.sort(
                key=lambda row: (sign * s.value if (s := row.stats[column]).known else math.inf, s.words)
            )
        self.endResetModel()

    def as_cells(self) -> list[list[Cell]]:
        """The whole sheet, in the order shown."""
        fields = list(flat_fields(self.sheet))
        body = (
            [*row.labels, *(field.part(row.stats[field.column]) for field in fields)] for row in self.rows
        )
        return [[*self.sheet.labels, *(field.heading for field in fields)], *body]
