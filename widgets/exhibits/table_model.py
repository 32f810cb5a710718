"""A table's rows, sorted and filtered. Cells keep their stored row, so flags stay where they were put."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt

from task_packs.model.exhibits import Cell, Table, format_cell
from task_packs.model.places import CellId

Index = QModelIndex | QPersistentModelIndex
_ROOT = QModelIndex()
_DISPLAY, _ALIGNMENT = Qt.ItemDataRole.DisplayRole.value, Qt.ItemDataRole.TextAlignmentRole.value
LEFT = (Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter).value
RIGHT = (Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter).value


class TableModel(QAbstractTableModel):
    sorted_by: tuple[int, bool] | None
    _words: list[str]

    def __init__(self) -> None:
        super().__init__()
        self._take(Table("", "", (), ()), labelled=False)

    def show_table(self, table: Table, *, labelled: bool) -> None:
        """With `labelled`, the first column heads the rows and stays in view."""
        self.beginResetModel()
        self._take(table, labelled=labelled)
        self.endResetModel()

    def cell(self, row: int, column: int) -> Cell:
        return self.table.rows[self.order[row]][column + self.first]

    def text(self, row: int, column: int) -> str:
        return format_cell(self.cell(row, column), self.table.columns[column + self.first])

    def cell_id(self, row: int, column: int) -> CellId:
        return self.order[row], self.columns[column].id

    def row_heading(self, row: int) -> str:
        return self.text(row, -1) if self.first else str(self.order[row] + 1)

    def alignment(self, column: int) -> int:
        return RIGHT if self.columns[column].kind in ("number", "percent") else LEFT

    @property
    def narrowed(self) -> bool:
        return bool(self._tests or self._words or self.sorted_by)

    def sort_by(self, column: int, *, descending: bool) -> None:
        self.sorted_by = (column, descending)
        self._arrange()

    def keep_rows(self, column: int, test: Callable[[Cell], bool]) -> None:
        self._tests.append((column + self.first, test))
        self._arrange()

    def keep_words(self, typed: str) -> None:
        self._words = typed.casefold().split()
        self._arrange()

    def show_all(self) -> None:
        self.show_table(self.table, labelled=bool(self.first))

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.order)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.columns)

    def data(self, index: Index, role: int = _DISPLAY) -> Any:
        return self.text(index.row(), index.column()) if role == _DISPLAY and index.isValid() else None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _DISPLAY) -> Any:
        if role not in (_DISPLAY, _ALIGNMENT):
            return None
        if orientation == Qt.Orientation.Vertical:
            return self.row_heading(section) if role == _DISPLAY and section < len(self.order) else None
        if not 0 <= section < len(self.columns):
            return None
        if role == _ALIGNMENT:
            return self.alignment(section) | Qt.TextFlag.TextWordWrap.value
        arrows = {(section, False): "▲ ", (section, True): "▼ "}
        return arrows.get(self.sorted_by or (-1, False), "") + self.columns[section].title

    def _take(self, table: Table, *, labelled: bool) -> None:
        self.table, self.first = table, int(labelled)
        self.columns = table.columns[self.first :]
        self.order: list[int] | range = range(len(table.rows))
        self.sorted_by = None
        self._tests: list[tuple[int, Callable[[Cell], bool]]] = []
        self._words = []
        self._searchable: list[str] = []

    def _arrange(self) -> None:
        rows = self.table.rows
        order = list(range(len(rows)))
        for column, test in self._tests:
            order = [r for r in order if test(rows[r][column])]
        if self._words:
            self._searchable = self._searchable or [self._row_text(row) for row in rows]
            order = [r for r in order if all(word in self._searchable[r] for word in self._words)]
        if self.sorted_by:
            at, descending = self.sorted_by[0] + self.first, self.sorted_by[1]
            filled = [r for r in order if rows[r][at] is not None]
            filled.sort(key=lambda r: _sort_key(rows[r][at]), reverse=descending)
            order = filled + [r for r in order if rows[r][at] is None]
        self.beginResetModel()
        self.order = order
        self.endResetModel()

    def _row_text(self, row: tuple[Cell, ...]) -> str:
        """Figures match with or without their separators."""
        shown = "\t".join(map(format_cell, row, self.table.columns)).casefold()
        return f"{shown}\t{shown.replace(',', '')}"


def _sort_key(cell: Cell) -> tuple[bool, Any]:
    return (True, cell.casefold()) if isinstance(cell, str) else (False, cell)
