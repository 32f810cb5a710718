"""The whole spreadsheet: buttons, formula bar, grid, sheet tabs and the sum of the selection."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial

from PySide6.QtCore import QLocale, QPoint, Qt, QTimer
from PySide6.QtGui import QAction, QKeySequence, QMouseEvent
from PySide6.QtWidgets import (
    QInputDialog,
    QLineEdit,
    QMenu,
    QToolButton,
    QWidget,
)

from task_packs.model.errors import UserError
from widgets.answer_form.editor import wrapped
from widgets.chips import Chip, ChipBar
from widgets.parts import STRETCH, column, row, unmarked
from widgets.spreadsheet.areas import Area, Place, references
from widgets.spreadsheet.commands import Command, Commands
from widgets.spreadsheet.documents import Loaded, loaded_aside
from widgets.spreadsheet.entry import Entry
from widgets.spreadsheet.grid import Grid
from widgets.spreadsheet.progress import Progress
from widgets.spreadsheet.sheets import locale_for
from widgets.spreadsheet.workbook import Workbook

_MOST_TABS, _PAGE_OF_TABS = 10, 6
_SUMMED_AT_ONCE = 10_000
_PATIENCE_SECONDS = 0.03
"""Most results come within this, and are shown with the entry that caused them."""


def load(xlsx: Callable[[], bytes]) -> Future[Loaded]:
    """Makes and reads a workbook for a `Spreadsheet`, away from the window's thread."""
    locale, loader = locale_for(QLocale().decimalPoint()), ThreadPoolExecutor(1)
    loading = loader.submit(lambda: loaded_aside(xlsx(), locale))
    loader.shutdown(wait=False)
    return loading


class _NameBox(QLineEdit):
    def mousePressEvent(self, event: QMouseEvent) -> None:
        """As in Excel, what is typed next replaces the address."""
        self.selectAll()


class Spreadsheet(QWidget):
    def __init__(self, xlsx: bytes | Loaded | None = None) -> None:
        super().__init__()
        self.book = Workbook(xlsx, QLocale().decimalPoint(), _PATIENCE_SECONDS)
        self.grid = Grid(self.book)
        self.entry = Entry(self.grid)
        self._commands = Commands(self.grid, self.entry)
        self._places: dict[str, Place] = {}
        self._corners: dict[str, Place] = {}
        self.address = _NameBox()
        self.address.setMaximumWidth(self.fontMetrics().horizontalAdvance("0" * 10))
        self.address.setAccessibleName("Go to cell")
        self.tabs, self._on_show = ChipBar("Sheets"), -1
        self.status = wrapped(role="muted")
        self._summing = QTimer(self, singleShot=True)
        self._summing.timeout.connect(self._sum_more)
        self.progress = Progress(self.book)
        self.menu, self._sheets = QMenu("Spreadsheet", self), QMenu("Sheets", self)
        self._lay_out()
        self.setFocusProxy(self.grid)

        self.book.on_change = self._changed
        self.book.on_results = self._calculated
        self.progress.refused.connect(self.status.setText)
        self.grid.moved.connect(self._moved)
        self.grid.escaped.connect(self._escape)
        self.grid.extended.connect(self._extend)
        self.grid.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.grid.customContextMenuRequested.connect(self._pop_up)
        self.entry.said.connect(self.status.setText)
        self.entry.sheet_wanted.connect(self._show_sheet)
        self.address.returnPressed.connect(self._go_to_address)
        self.tabs.clicked.connect(self._tab_clicked)
        self._reload()

    def carry_on(self, sheet: int, place: Place, typed: str) -> None:
        """From where `entry.unfinished` said that the person was."""
        self._show_sheet(sheet)
        self.grid.select(place)
        if typed:
            self.entry.begin(typed)

    def _lay_out(self) -> None:
        sheets = [
            Command("New sheet", "Shift+F11", self.book.add_sheet),
            Command("Rename sheet…", "", self._rename_sheet),
            Command("Delete sheet", "", self.book.delete_sheet),
        ]
        buttons = []
        for group in (*self._commands.groups(), sheets):
            for command in group:
                action = self._action(command.label, command.keys, partial(self._run, command.run))
                if command.button:
                    buttons.append(_button(command.button, action))
            self.menu.addSeparator()
        self._action("Next sheet", "Ctrl+PgDown", lambda: self._choose_sheet(self.book.sheet + 1))
        self._action("Previous sheet", "Ctrl+PgUp", lambda: self._choose_sheet(self.book.sheet - 1))
        every = _button("⋯", QAction("All commands", self))
        every.clicked.connect(lambda: self.menu.popup(every.mapToGlobal(every.rect().bottomLeft())))
        tools, bar = row(*buttons, every, STRETCH, spacing=0), row(self.address, self.entry.bar, spacing=4)
        whole = column(tools, bar, self.grid, self.progress, self.tabs, self.status, spacing=4)
        whole.setStretchFactor(self.grid, 1)
        self.setLayout(whole)

    def _action(self, label: str, keys: str, run: Callable[[], object]) -> QAction:
        action = self.menu.addAction(label)
        action.setShortcuts(QKeySequence.listFromString(keys))
        action.setShortcutContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
        action.triggered.connect(lambda: run())
        self.addAction(action)
        return action

    def _run(self, change: Callable[[], object]) -> None:
        if self.entry.commit():
            self.grid.setFocus()
            try:
                change()
            except UserError as error:
                self.status.setText(f"⚠ {error}")

    def _extend(self, target: Area) -> None:
        self._run(partial(self.book.extend, self.grid.area, target))
        self.grid.select_area(target)

    def _escape(self) -> None:
        self.grid.copied = None
        self.grid.viewport().update()
        if self.progress.isVisible():
            self._run(self.book.cancel)

    def _pop_up(self, point: QPoint) -> None:
        self.menu.popup(self.grid.viewport().mapToGlobal(point))

    def _rename_sheet(self) -> None:
        name, chosen = QInputDialog.getText(
            self, "Rename sheet", "Name", text=self.book.sheets[self.book.sheet]
        )
        if chosen:
            self.book.rename_sheet(name)

    def _go_to_address(self) -> None:
        if self.entry.commit_unless_pointing() and (found := next(references(self.address.text()), None)):
            self.grid.select(found.area.corner, found.area.end)
        if not self.entry.editing:
            self.grid.setFocus()

    def _tab_clicked(self, chip: str) -> None:
        if chip == "new":
            self._run(self.book.add_sheet)
        elif chip == "all":
            self._sheets.clear()
            for at, name in enumerate(self.book.sheets):
                self._sheets.addAction(unmarked(name), partial(self._choose_sheet, at))
            self._sheets.popup(self.tabs.button(chip).mapToGlobal(QPoint()))
        else:
            self._choose_sheet(int(chip))

    def _show_tabs(self) -> None:
        """Of many sheets, the page that holds this one: all their tabs would leave little room for cells."""
        chips = [Chip(str(at), name, at == self.book.sheet) for at, name in enumerate(self.book.sheets)]
        if (count := len(chips)) > _MOST_TABS:
            first = self.book.sheet - self.book.sheet % _PAGE_OF_TABS
            chips = [*chips[first : first + _PAGE_OF_TABS], Chip("all", f"All {count} sheets ▾")]
        self.tabs.show_chips([*chips, Chip("new", "+", hint="New sheet")])

    def _choose_sheet(self, sheet: int) -> None:
        if sheet in range(len(self.book.sheets)):
            self._show_sheet(sheet if self.entry.commit_unless_pointing() else self.book.sheet)

    def _show_sheet(self, sheet: int) -> None:
        self._corners[self.book.sheets[self.book.sheet]] = self.grid.scrolled_by
        self.book.sheet = sheet
        self._reload()

    def _changed(self) -> None:
        self._commands.forget_cut()
        self._reload(keep_selection=self._on_show == self.book.sheet)

    def _calculated(self) -> None:
        self.grid.viewport().update()
        self._sum_up()

    def _reload(self, *, keep_selection: bool = False) -> None:
        names = self.book.sheets
        self._on_show = self.book.sheet
        self._show_tabs()
        self.grid.copied = None
        self.grid.reload()
        if not keep_selection:
            self.grid.scrolled_by = self._corners.get(names[self.book.sheet], (0, 0))
            self.entry.sheet_shown(self._places.get(names[self.book.sheet]) or self.book.first_free())
        elif not self.entry.editing:
            self.grid.moved.emit()

    def _moved(self) -> None:
        area = self.grid.area
        self._places[self.book.sheets[self.book.sheet]] = self.grid.anchor
        self.address.setText(area.name)
        self._sum_up()

    def _sum_up(self) -> None:
        area = self.grid.area
        self._figures: list[float] = []
        self._unsummed = self.book.used(area) if area.size > 1 else None
        self._sum_more()

    def _sum_more(self) -> None:
        """Some rows at a time, so that selecting a whole large sheet does not hold the window."""
        if self.entry.editing:
            return
        if area := self._unsummed:
            last = min(area.top + _SUMMED_AT_ONCE // len(area.columns), area.bottom)
            self._figures += self.book.figures(area._replace(bottom=last))
            self._unsummed = area._replace(top=last + 1) if last < area.bottom else None
        total, count = sum(self._figures, 0.0), len(self._figures)
        shown = [QLocale().toString(figure, "g", 10) for figure in (total, total / max(count, 1))]
        summary = f"Sum {shown[0]}    Average {shown[1]}    Count {count}"
        self.status.setText(summary if count and not self._unsummed else "")
        if self._unsummed:
            self._summing.start()


def _button(text: str, action: QAction) -> QToolButton:
    button = QToolButton(autoRaise=True)
    button.setText(text)
    button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    button.setAccessibleName(action.text())
    button.setToolTip(
        f"{action.text()}  {action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)}"
    )
    button.clicked.connect(action.trigger)
    return button
