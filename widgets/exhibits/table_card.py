"""A table, a triangle or a database on show."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from PySide6.QtWidgets import QLineEdit

from task_packs.model.anchors import cells_anchor
from task_packs.model.exhibits import Database, Exhibit, Table, Triangle, tables_of
from task_packs.model.places import Anchor
from task_packs.model.triangle_views import View, heat, views_of
from task_packs.model.wording import counted
from widgets.chips import Chip, ChipBar
from widgets.exhibits.cards import Card, Marks
from widgets.exhibits.table_view import TableView
from widgets.parts import column, label, row

_WORTH_A_FILTER = 15
_CHART_HEIGHT = 290
_QUIET_HEAT = 0.3


class TableCard(Card):
    def __init__(self, *, diagnostics: bool) -> None:
        """Without `diagnostics`, a triangle has only its values, as a taker sees it."""
        super().__init__()
        self._diagnostics = diagnostics
        self._exhibit: Table | Triangle | Database = Table("", "", (), ())
        self._others: Sequence[Exhibit] = ()
        self._marks: Marks = ()
        self._choice, self._options = "", set[str]()
        self._chart: Any = None
        self.table = TableView()
        self.chips = ChipBar("Views", one_line=True)
        self.filter = QLineEdit(placeholderText="Filter rows", clearButtonEnabled=True)
        self.filter.setMaximumWidth(140)
        self.filter.setAccessibleName("Filter rows")
        self.filter.setStyleSheet("padding: 1px 4px")
        self.note = label(role="muted", wrap=True)
        top = row(self.title, self.chips, self.filter)
        top.setStretch(0, 1)
        self._column = column(top, self.table, self.note, spacing=2)
        self.setLayout(self._column)
        self.setFocusProxy(self.table)
        self.chips.clicked.connect(self._chip_clicked)
        self.filter.textEdited.connect(self.table.rows.keep_words)
        self.table.rows.modelReset.connect(self._describe)
        self.table.selection_changed.connect(self._describe)
        self.table.selection_changed.connect(self.selection_changed)
        self.table.filter_wanted.connect(self._offer_filter)

    def show_exhibit(self, exhibit: Table | Triangle | Database, others: Sequence[Exhibit]) -> None:
        """The chosen view carries over to the same exhibit of the next item."""
        if exhibit.id != self._exhibit.id:
            self._choice, self._options = "", set()
        self._exhibit, self._others = exhibit, others
        self._draw()
        # Cards are reused, and would open where the last table was left.
        self.table.verticalScrollBar().setValue(0)
        self.table.horizontalScrollBar().setValue(0)

    def choices(self) -> list[str]:
        """A triangle's views, or a database's tables."""
        if isinstance(self._exhibit, Database):
            return [table.title for table in self._exhibit.tables]
        return [view.label for view in self._views()]

    def choose(self, choice: str) -> None:
        self._choice = choice
        self._draw()

    def next_choice(self) -> None:
        if choices := self.choices():
            at = choices.index(self._choice) if self._choice in choices else 0
            self.choose(choices[(at + 1) % len(choices)])

    def toggle(self, option: str) -> None:
        """`heat` or `chart`."""
        self._options ^= {option}
        self._draw()

    def selected_anchor(self) -> Anchor | None:
        cells = self.table.selected_cells()
        view = self._choice if isinstance(self._exhibit, Triangle) and self._choice != "Values" else ""
        return cells_anchor(self._exhibit, self.table.rows.table, cells, view) if cells else None

    def clear_selection(self) -> None:
        self.table.clearSelection()

    def show_marks(self, marks: Marks) -> None:
        self._marks, shown = marks, self.table.rows.table.id
        mine = [
            (a, tone) for a, tone in marks if a.target_hash == self._exhibit.hash and a.table in ("", shown)
        ]
        self.table.marks = {cell: tone for anchor, tone in mine for cell in anchor.cells}
        self.table.viewport().update()

    def reveal(self, anchor: Anchor) -> None:
        inner = (
            table.title for table in tables_of(self._exhibit) if anchor.table and table.id == anchor.table
        )
        self._options.discard("chart")
        self.choose(next(inner, anchor.view or self._choice))
        self.table.reveal(anchor.cells if anchor.target_hash == self._exhibit.hash else ())

    def fit(self) -> None:
        top = self._column.itemAt(0)
        around = (top.sizeHint().height() if top else 0) + self.note.heightForWidth(self.width()) + 4
        if "chart" in self._options:
            self._want(around + _CHART_HEIGHT, whole=True)
        else:
            self._want(around + self.table.natural_height(), whole=isinstance(self._exhibit, Triangle))

    def _views(self) -> list[View]:
        exhibit = self._exhibit
        return views_of(exhibit, self._others) if isinstance(exhibit, Triangle) and self._diagnostics else []

    def _draw(self) -> None:
        exhibit, view, chips = self._exhibit, None, []
        table = next(iter(tables_of(exhibit)), Table("", "", (), ()))
        if isinstance(exhibit, Database):
            table = next((inner for inner in exhibit.tables if inner.title == self._choice), table)
            chips = [Chip("choice", f"{table.title} ▾", hint="Choose a table")]
        elif isinstance(exhibit, Triangle) and self._diagnostics:
            views = self._views() if self._choice or self._options else []
            view = next((view for view in views if view.label == self._choice), views[0] if views else None)
            table, self._choice = (view.table, view.label) if view else (table, "")
            chips = [
                Chip("choice", f"{self._choice or 'Values'} ▾", hint="Choose a view (V)"),
                Chip("heat", "Heat", "heat" in self._options, hint="Shade unusual cells"),
                Chip("chart", "Chart", "chart" in self._options, hint="Chart by calendar period"),
            ]
        heats = heat(view) if view and "heat" in self._options else {}
        self.table.heat = {cell: h.strength for cell, h in heats.items() if abs(h.strength) > _QUIET_HEAT}
        self.chips.show_chips(chips)
        self.filter.setVisible(len(table.rows) > _WORTH_A_FILTER and not isinstance(exhibit, Triangle))
        self.table.show_table(table, labelled=isinstance(exhibit, Triangle))
        self._draw_chart(view if "chart" in self._options else None)
        self.show_marks(self._marks)
        self.fit()

    def _draw_chart(self, view: View | None) -> None:
        if view and not self._chart:
            from widgets.charts.diagonal_chart import DiagonalChart

            self._chart = DiagonalChart()
            self._chart.cell_chosen.connect(self._point_chosen)
            self._column.insertWidget(1, self._chart)
        if view:
            self._chart.show_view(view)
        if self._chart:
            self._chart.setVisible(bool(view))
            self.table.setVisible(not view)

    def _point_chosen(self, row: int, column_id: str) -> None:
        self.toggle("chart")
        self.table.reveal([(row, column_id)])
        self.table.setCurrentIndex(self.table.currentIndex())

    def _describe(self) -> None:
        model = self.table.rows
        if not model.narrowed:
            self.filter.clear()
        parts = [model.table.note]
        if len(model.order) < len(model.table.rows):
            parts.insert(0, f"{len(model.order):,} of {counted(len(model.table.rows), 'row')}.")
        if self._options == {"heat"}:
            shades = "Orange is above the column's usual figure, blue below."
            parts.insert(0, shades if self.table.heat else "No cell stands out enough to be shaded.")
        self.note.setText(" ".join(parts).strip())
        # An empty label reports no height but takes a line, which would hide the table's last row.
        self.note.setVisible(bool(self.note.text()))
        self.title.setText(self.table.summary() or self._exhibit.title.upper())

    def _chip_clicked(self, chip: str) -> None:
        if chip == "choice":
            self.chips.offer(chip, [(choice, partial(self.choose, choice)) for choice in self.choices()])
        else:
            self.toggle(chip)

    def _offer_filter(self) -> None:
        self.filter.show()
        self.filter.setFocus()
