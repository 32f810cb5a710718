"""What a person does with a table: select, sum, copy, sort and filter."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from math import fsum

from PySide6.QtCore import QEvent, QItemSelection, QItemSelectionModel, QPoint, Qt, Signal
from PySide6.QtGui import QContextMenuEvent, QHelpEvent, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QMenu, QToolTip

from task_packs.model.exhibits import Cell, format_cell, format_figure
from task_packs.model.places import CellId
from task_packs.model.wording import shortened
from widgets.exhibits.clipboard import copy_cells
from widgets.exhibits.grid import Grid
from widgets.parts import offered_actions, tip, unmarked


class TableView(Grid):
    selection_changed = Signal()
    filter_wanted = Signal()

    def __init__(self) -> None:
        super().__init__()
        header = self.horizontalHeader()
        header.sectionClicked.connect(self._heading_clicked)
        header.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        header.customContextMenuRequested.connect(self._heading_menu)

    def selected_cells(self) -> list[CellId]:
        return [self.rows.cell_id(row, column) for row, column in self._selected()]

    def summary(self) -> str:
        """Of the selection, as Excel's status bar gives it."""
        places = [place for place in self._selected() if self.rows.cell(*place) not in (None, "")]
        if len(places) < 2:
            return ""
        summed = [(r, c) for r, c in places if self.rows.columns[c].kind in ("number", "percent")]
        figures = [cell for place in summed if isinstance(cell := self.rows.cell(*place), int | float)]
        if not figures:
            return f"Count {len(places):,}"
        total, columns = fsum(figures), {self.rows.columns[c] for _, c in summed}
        column = max(columns, key=lambda column: column.decimals or 0)
        if len({column.kind for column in columns}) > 1 or column.decimals is None:
            worded = [format_figure(round(figure, 6)) for figure in (total, total / len(figures))]
        else:
            worded = [format_cell(figure, column) for figure in (total, total / len(figures))]
        return f"Sum {worded[0]}  ·  Average {worded[1]}  ·  Count {len(places):,}"

    def copy(self, *, headers: bool = True) -> None:
        """The selection, or with none the whole table."""
        model, places = self.rows, set(self._selected())
        rows = sorted({row for row, _ in places}) or range(model.rowCount())
        columns = sorted({column for _, column in places}) or list(range(model.columnCount()))
        columns = [-1, *columns] if headers and model.first else columns
        cells: list[list[Cell]] = [
            [model.cell(r, c) if c < 0 or not places or (r, c) in places else None for c in columns]
            for r in rows
        ]
        titles: list[Cell] = [model.table.columns[column + model.first].title for column in columns]
        copy_cells([titles, *cells] if headers else cells)

    def reveal(self, cells: Iterable[CellId]) -> None:
        columns = {column.id: at for at, column in enumerate(self.rows.columns)}
        places = [(row, columns.get(column, 0)) for row, column in cells if row < len(self.rows.table.rows)]
        if not places or not columns:
            return
        if not {row for row, _ in places} <= set(self.rows.order):
            self.rows.show_all()
        indexes = [self.rows.index(self.rows.order.index(row), at) for row, at in (places[-1], places[0])]
        self.selectionModel().setCurrentIndex(indexes[1], QItemSelectionModel.SelectionFlag.Clear)
        for index in indexes:
            self.scrollTo(index)

    def selectionChanged(self, selected: QItemSelection, deselected: QItemSelection) -> None:
        super().selectionChanged(selected, deselected)
        self.viewport().update()
        self.selection_changed.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Copy):
            self.copy()
        elif event.key() == Qt.Key.Key_Down and event.modifiers() & Qt.KeyboardModifier.AltModifier:
            self.menu().popup(self.viewport().mapToGlobal(self.visualRect(self.currentIndex()).bottomLeft()))
        else:
            super().keyPressEvent(event)

    def keyboardSearch(self, search: str) -> None:
        """Letters are the window's shortcuts."""

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and (index := self.indexAt(event.pos())).isValid():
            text = self.rows.text(index.row(), index.column())
            QToolTip.showText(event.globalPos(), tip(text[:2000]) if len(text) > 24 else "")
            return True
        return super().viewportEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        self.menu().popup(event.globalPos())

    def menu(self) -> QMenu:
        model, current, menu = self.rows, self.currentIndex(), QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.addActions(offered_actions(self))
        menu.addAction("Copy with headers\tCtrl+C", self.copy)
        menu.addAction("Copy without headers", lambda: self.copy(headers=False))
        menu.addSeparator()
        if current.isValid():
            at = current.column()
            menu.addAction("Sort ascending", lambda: model.sort_by(at, descending=False))
            menu.addAction("Sort descending", lambda: model.sort_by(at, descending=True))
            for text, test in self._filters(current.row(), at):
                menu.addAction(unmarked(text), partial(model.keep_rows, at, test))
        menu.addAction("Filter by words…", self.filter_wanted.emit)
        menu.addAction("Clear sort and filters", model.show_all).setEnabled(model.narrowed)
        return menu

    def _filters(self, row: int, column: int) -> Iterator[tuple[str, Callable[[Cell], bool]]]:
        value, text = self.rows.cell(row, column), shortened(self.rows.text(row, column), 30) or "blank"
        yield f"Only rows with {text}", lambda cell: cell == value
        yield f"Only rows without {text}", lambda cell: cell != value
        if isinstance(value, int | float):
            yield f"Only {text} and above", lambda cell: isinstance(cell, int | float) and cell >= value
            yield f"Only {text} and below", lambda cell: isinstance(cell, int | float) and cell <= value

    def _heading_clicked(self, column: int) -> None:
        """A triangle's heading selects its column; a table's sorts by it."""
        if not self.rows.first:
            self.rows.sort_by(column, descending=self.rows.sorted_by == (column, False))

    def _heading_menu(self, point: QPoint) -> None:
        self.setCurrentIndex(self.rows.index(0, self.horizontalHeader().logicalIndexAt(point)))
        self.menu().popup(self.horizontalHeader().mapToGlobal(point))

    def _selected(self) -> list[tuple[int, int]]:
        places = {
            (row, column)
            for part in self.selected_ranges()
            for row in range(part.top(), part.bottom() + 1)
            for column in range(part.left(), part.right() + 1)
        }
        return sorted(places)
