"""A database's tables, filtered by code, words or a choice, with each code leading on to the next table."""

from collections.abc import Mapping, Sequence
from functools import partial
from operator import eq

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QLineEdit, QWidget

from task_packs.model.exhibits import Database, Table
from task_packs.model.wording import counted
from widgets.chips import Chip, ChipBar
from widgets.exhibits.table_view import TableView
from widgets.parts import OneLine, column, label, row

Links = Mapping[str, Sequence[tuple[str, str]]]
"""By table: a column, and the table whose first column holds the same codes."""
Names = Mapping[str, Mapping[str, str]]
"""Sets of codes, with what each is called."""


class LinkedTables(QWidget):
    looked_up = Signal()

    def __init__(self, database: Database, links: Links, choices: Names, titles: Names) -> None:
        """`choices` is by the column to filter from a list, and `titles` by the table that lacks its own."""
        super().__init__()
        self._titles = titles
        self._tables, self._links = {table.id: table for table in database.tables}, links
        self.picker, self.view = QComboBox(), TableView()
        self.picker.setAccessibleName("Table")
        for table in database.tables:
            self.picker.addItem(table.title, table.id)
        self.words = QLineEdit(placeholderText="Code or words", clearButtonEnabled=True, maxLength=200)
        self.words.setAccessibleName("Filter by code or words")
        self.lists = {name: self._list(name, named) for name, named in choices.items()}
        self.onward, self.note = ChipBar("Look up next"), label(role="muted", wrap=True)
        self.meaning = OneLine(role="strong")
        top, filters = row(self.picker, self.words), row(*self.lists.values())
        self.setLayout(column(top, filters, self.view, self.meaning, self.onward, self.note))
        self.setFocusProxy(self.words)
        self.view.verticalHeader().hide()
        self.picker.activated.connect(lambda: self.look_up(self.picker.currentData(), ""))
        self.words.textEdited.connect(self._filter)
        self.words.returnPressed.connect(self.view.setFocus)
        self.view.filter_wanted.connect(self.words.setFocus)
        self.view.selection_changed.connect(self._offer_links)
        self.view.activated.connect(
            lambda: self._follow(self.onward.chips[0].id) if self.onward.chips else None
        )
        self.onward.clicked.connect(self._follow)
        self._filter()

    @property
    def table(self) -> Table:
        return self._tables[self.picker.currentData()]

    @property
    def terms(self) -> list[str]:
        """What the rows are narrowed to, in words."""
        chosen = (
            box.currentText() for box in self.lists.values() if not box.isHidden() and box.currentIndex()
        )
        return [*filter(None, [self.words.text().strip()]), *chosen]

    def look_up(self, table: str, code: str) -> None:
        """Shows every row with that code, so that no fork is hidden."""
        self.picker.setCurrentIndex(self.picker.findData(table))
        self.words.setText(code)
        self._filter()

    def _list(self, name: str, named: Mapping[str, str]) -> QComboBox:
        box = QComboBox(maxVisibleItems=20)
        box.setAccessibleName(name.capitalize())
        box.addItem(f"Any {name}")
        for code, words in sorted(named.items(), key=lambda pair: pair[1]):
            box.addItem(words, code)
        box.activated.connect(self._filter)
        return box

    def _filter(self) -> None:
        table, model, typed = self.table, self.view.rows, self.words.text().strip()
        if model.table is table:
            model.show_all()
        else:
            self.view.show_table(table)
        if typed.isdigit():
            model.keep_rows(0, lambda cell: str(cell).startswith(typed))
        elif typed:
            model.keep_words(typed)
        ids = [column.id for column in table.columns]
        for name, box in self.lists.items():
            box.setVisible(name in ids)
            if name in ids and box.currentIndex():
                model.keep_rows(ids.index(name), partial(eq, box.currentData()))
        found, advice = len(model.order), " Choose a row to follow its code." * (table.id in self._links)
        self.note.setText(
            f"{found:,} of {counted(len(table.rows), 'row')}. {table.note}{advice * (found > 1)}"
        )
        if found == 1:
            self.view.setCurrentIndex(model.index(0, 0))
        self._offer_links()
        self.looked_up.emit()

    def _offer_links(self) -> None:
        table, current = self.table, self.view.currentIndex()
        ids, chips = [column.id for column in table.columns], []
        for source, target in self._links.get(table.id, ()) if current.isValid() else ():
            code = self.view.rows.cell(current.row(), ids.index(source))
            chips.append(Chip(f"{target}/{code}", f"{code} → {self._tables[target].title}", tone="accent"))
        self.onward.show_chips(chips)
        code = self.view.rows.cell(current.row(), 0) if current.isValid() else self.words.text().strip()
        title = self._titles.get(table.id, {}).get(str(code), "")
        self.meaning.setText(f"{code} is {title}" * bool(title))
        self.meaning.setVisible(bool(title))

    def _follow(self, link: str) -> None:
        table, _, code = link.partition("/")
        self.look_up(table, code)
