"""The editor of a row, column or grid of figures, typed cell by cell or pasted whole."""

from typing import Any

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QSignalBlocker, Qt
from PySide6.QtGui import QFocusEvent, QGuiApplication, QKeyEvent, QKeySequence
from PySide6.QtWidgets import (
    QAbstractItemDelegate,
    QApplication,
    QHeaderView,
    QLineEdit,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableWidget,
    QTableWidgetItem,
    QWidget,
)

from task_packs.model.exhibits import format_figure
from task_packs.model.figure_entry import split_cells
from task_packs.model.figure_slips import Span
from task_packs.model.forms import Grid
from widgets.answer_form.editor import Editor
from widgets.answer_form.figures import Echo, as_echoed

_AS_READ = Qt.ItemDataRole.UserRole


def by_row_label(block: list[list[str]], field: Grid) -> dict[tuple[int, int], str]:
    """Rows copied with their labels go where the labels say. Titles and totals around them are left out."""
    used = [
        at for at in range(max(map(len, block), default=0)) if any(any(row[at : at + 1]) for row in block)
    ]
    rows = [[row[at] for at in used if at < len(row)] for row in block]
    labelled = [row for row in rows if len(row) > 1 and row[0] in field.rows]
    labels = {row[0] for row in labelled}
    if len(labels) != len(labelled) or len(labels) not in (len(block), len(field.rows)):
        return {}
    return {
        (field.rows.index(label), at): cell
        for label, *cells in labelled
        for at, cell in enumerate(cells)
        if cell
    }


def without_labels(block: list[list[str]], field: Grid) -> list[list[str]]:
    """The figures of a pasted block, turned to lie as the grid does."""
    if len(block) > 1 and set(field.columns) <= set(block[0]):
        block = block[1:]
    if len(block) == 2 and tuple(block[0][-len(field.rows) :]) == field.rows:
        block = [block[1][-len(field.rows) :]]
    if len(field.columns) == 1 and len(block) == 1:
        return [[cell] for cell in block[0]]
    if len(field.rows) == 1 and all(len(row) == 1 for row in block):
        return [[row[0] for row in block]]
    return block


class _AsRead(QStyledItemDelegate):
    """A cell shows how it was read, and what was typed once it is edited."""

    def initStyleOption(
        self, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> None:
        super().initStyleOption(option, index)
        option.text = index.data(_AS_READ) or ""
        option.displayAlignment = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter

    def createEditor(
        self, parent: QWidget, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> QWidget:
        box = QLineEdit(parent, frame=False)
        # A figure still being typed when time runs out is part of the answer.
        box.textEdited.connect(lambda: self.commitData.emit(box))
        return box

    def setEditorData(self, editor: QWidget, index: QModelIndex | QPersistentModelIndex) -> None:
        if editor.property("text") != index.data():
            super().setEditorData(editor, index)


class _Table(QTableWidget):
    def closeEditor(self, editor: QWidget, hint: QAbstractItemDelegate.EndEditHint) -> None:
        super().closeEditor(editor, hint)
        if hint is QAbstractItemDelegate.EndEditHint.SubmitModelCache:
            self.setCurrentIndex(self.moveCursor(self.CursorAction.MoveDown, Qt.KeyboardModifier.NoModifier))

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if not self.isAncestorOf(QApplication.focusWidget() or self.window()):
            self.clearSelection()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Paste) or event.matches(QKeySequence.StandardKey.Delete):
            event.ignore()
        else:
            super().keyPressEvent(event)


class GridEditor(Editor):
    def __init__(self, field: Grid, span: Span | None) -> None:
        super().__init__()
        self._field, self.echo = field, Echo(field, span)
        self.table = table = _Table(len(field.rows), len(field.columns))
        table.setAccessibleName(field.label)
        table.setObjectName("figures")
        table.horizontalHeader().setVisible(len(field.columns) > 1)
        table.setItemDelegate(_AsRead(table))
        table.setTabKeyNavigation(len(field.columns) > 1)
        table.setHorizontalHeaderLabels(field.columns)
        table.setVerticalHeaderLabels(field.rows)
        self._cells: dict[tuple[int, int], QTableWidgetItem] = {}
        for row in range(len(field.rows)):
            for column in range(len(field.columns)):
                table.setItem(row, column, cell := QTableWidgetItem())
                if column < field.width(row):
                    self._cells[row, column] = cell
                else:
                    cell.setFlags(Qt.ItemFlag.NoItemFlags)
                    cell.setBackground(self.palette().window())
        line = self.fontMetrics().height() + 6
        table.verticalHeader().setMinimumSectionSize(line)
        table.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        table.horizontalHeader().setFixedHeight(line)
        table.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        table.verticalHeader().setDefaultSectionSize(line)
        table.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        table.horizontalHeader().setMinimumSectionSize(self.fontMetrics().horizontalAdvance("0,000,000"))
        heading, scroll_bar = len(field.columns) > 1, len(field.columns) > 2
        table.setFixedHeight(line * (len(field.rows) + heading) + 12 * scroll_bar + 2)
        self.column.addWidget(table)
        self.column.addWidget(self.echo)
        self.setFocusProxy(table)
        table.itemChanged.connect(self._read)
        self.echo.replied.connect(self._read)
        self._read()

    def value(self) -> list[list[float | None]] | None:
        if all(figure is None for figure in self._figures.values()):
            return None
        rows = range(len(self._field.rows))
        return [[self._figures[row, column] for column in range(self._field.width(row))] for row in rows]

    def problem(self) -> str:
        return self.echo.problem

    def complete(self) -> bool:
        return None not in self._figures.values()

    def draft(self) -> dict[str, Any]:
        return {"texts": [cell.text() for cell in self._cells.values()], "agreed": self.echo.agreed}

    def restore(self, draft: dict[str, Any]) -> None:
        self.echo.agreed = list(draft["agreed"])
        self._put(dict(zip(self._cells, draft["texts"], strict=True)))

    def paste(self, text: str) -> None:
        cells = split_cells(text)
        block = without_labels(cells, self._field)
        given = {(r, c): cell for r, row in enumerate(block) for c, cell in enumerate(row) if cell}
        top, left = max(self.table.currentRow(), 0), max(self.table.currentColumn(), 0)
        # A block as large as the grid can only mean the whole of it, wherever the cursor is.
        if labelled := by_row_label(cells, self._field) or by_row_label(block, self._field):
            given = labelled
        elif given.keys() != self._cells.keys():
            given = {(top + r, left + c): cell for (r, c), cell in given.items()}
        if given.keys() <= self._cells.keys():
            self.echo.agreed = []
            self._put(given)
        else:
            shape = f"{len(block)} × {max(map(len, block))}"
            self.echo.caution.setText(f"⚠ The {shape} cells copied do not fit here, so nothing was pasted.")
            self.echo.caution.show()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Paste):
            self.paste(QGuiApplication.clipboard().text())
        elif event.matches(QKeySequence.StandardKey.Delete):
            self._put({at: "" for at, cell in self._cells.items() if cell.isSelected()})
        else:
            super().keyPressEvent(event)

    def _put(self, texts: dict[tuple[int, int], str]) -> None:
        with QSignalBlocker(self.table):
            for at, text in texts.items():
                self._cells[at].setText(text)
        self._read()

    def _read(self) -> None:
        texts = [(self._field.cell_label(*at), cell.text()) for at, cell in self._cells.items()]
        self._figures = dict(zip(self._cells, self.echo.read(texts), strict=True))
        read = (format_figure(as_echoed(figure)) for figure in self._figures.values() if figure is not None)
        decimals = max((len(text.partition(".")[2]) for text in read), default=0)
        with QSignalBlocker(self.table):
            for at, cell in self._cells.items():
                figure, unread = self._figures[at], f"⚠ {cell.text()}" if cell.text().strip() else ""
                cell.setData(_AS_READ, unread if figure is None else format_figure(figure, decimals))
        self.changed.emit()
