"""The middle of the sitting window: the tools that the plan allows."""

import sys
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future
from contextlib import contextmanager
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QPlainTextEdit, QStackedWidget, QWidget

from data_store.sittings.conditions import Conditions, Tool
from data_store.sittings.sitting import Draft
from reviewer_app.runs.console import console_for
from reviewer_app.underwriting.desk import Desk
from task_packs.files.workbooks import exhibits_workbook
from task_packs.harness.settings import resource
from task_packs.model.attempts import Step
from task_packs.model.exhibits import Exhibit, tables_of
from task_packs.model.instances import Instance
from widgets.chips import Chip, ChipBar
from widgets.console.python_console import PythonConsole
from widgets.parts import button, column, empty_state, row
from widgets.spreadsheet.view import Spreadsheet, load
from widgets.text.passages import Passage, in_pieces
from widgets.text.view import TextView

SPREADSHEET = "Spreadsheet.xlsx"

Steps = Iterator[Future[Any] | None]
"""Work that yields after each small piece, or yields what it must wait for."""


class Workbench(QWidget):
    def __init__(
        self, instance: Instance, exhibits: Sequence[Exhibit], conditions: Conditions, draft: Draft
    ) -> None:
        super().__init__()
        self._instance, self._exhibits, self._draft = instance, exhibits, draft
        self.sheet: Spreadsheet | None = None
        self.console: PythonConsole | None = None
        self.desk: Desk | None = None
        self._xlsx = draft.files.get(SPREADSHEET)
        self._cells = [step for step in draft.steps if step.tool == Tool.PYTHON]
        self._asked = tuple(step for step in draft.steps if step.tool != Tool.PYTHON)
        self.notes = QPlainTextEdit(draft.notes, tabChangesFocus=True)
        self.notes.setPlaceholderText("Rough notes. They are kept with your working, and are not marked.")
        self.notes.setAccessibleName("Notes")
        offered: dict[str, tuple[bool, Callable[[], QWidget]]] = {
            "Underwriting desk": (bool(instance.environment), self._desk),
            "Spreadsheet": (Tool.SPREADSHEET in conditions.tools, self._spreadsheet),
            "Python": (Tool.PYTHON in conditions.tools, self._python),
            "Notes": (True, lambda: self.notes),
            "Methods": (conditions.methods and not instance.environment, _methods),
        }
        self._builders = {name: build for name, (allowed, build) in offered.items() if allowed}
        self._built: dict[str, QWidget] = {}
        self.tabs, self._stack = ChipBar("Tools"), QStackedWidget()
        self.tabs.clicked.connect(self.show_tool)
        self.wider = button("Wider", role="link")
        self.wider.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        top = row(self.tabs, self.wider)
        top.setStretch(0, 1)
        self.setLayout(column(top, self._stack, spacing=6))
        self._tab = draft.tools.get("tab") or next(iter(self._builders))

    def build(self) -> Steps:
        """Every tool but Python, which would put the exhibits on the disk before the clock starts."""
        if "Spreadsheet" in self._builders:
            tables = [exhibit for exhibit in self._exhibits if tables_of(exhibit)]
            self._loading = load(lambda: self._xlsx or exhibits_workbook("", tables))
            yield self._loading
        for name in (each for each in self._builders if each != "Python"):
            self._build(name)
            yield None
        self.show_tool(self._tab)
        yield None

    def show_tool(self, name: str) -> None:
        self._build(name)
        self._tab = name
        self._stack.setCurrentWidget(self._built[name])
        self.tabs.show_chips([Chip(each, each, each == name) for each in self._builders])
        self.setFocusProxy(self._built[name])
        if self.isVisible():
            self.setFocus()

    def _build(self, name: str) -> None:
        if name not in self._built:
            self._built[name] = empty_state(f"{name} could not start", "The other tools still work.")
            with _contained():
                self._built[name] = self._builders[name]()
            self._stack.addWidget(self._built[name])

    def added_to(self, draft: Draft) -> Draft:
        tools = self._draft.tools | {"tab": self._tab}
        if self.sheet:
            tools["spreadsheet"] = self.sheet.entry.unfinished()
            with _contained():
                self._xlsx = self.sheet.book.scribe.latest() or self._xlsx
        if self.console:
            tools["python"] = self.console.editor.toPlainText()
        if self.desk:
            self._asked = self.desk.steps
        cells = (
            replace(step, call=at - 1) if step.kind == "result" else step
            for at, step in enumerate(self._cells, len(self._asked))
        )
        return replace(
            draft,
            notes=self.notes.toPlainText(),
            steps=(*self._asked, *cells),
            files=draft.files | ({SPREADSHEET: self._xlsx} if self._xlsx else {}),
            tools=tools | draft.tools,
        )

    def finish_typing(self) -> None:
        if self.sheet:
            with _contained():
                self.sheet.entry.commit()
        self.catch_up()

    @property
    def behind(self) -> bool:
        """A large spreadsheet's latest changes are not yet in the draft."""
        return self.sheet is not None and (self.sheet.book.changing or self.sheet.book.scribe.behind)

    def catch_up(self) -> None:
        if self.sheet and self.behind:
            with _contained():
                self.sheet.book.xlsx()

    def shut_down(self) -> None:
        if self.sheet:
            self.sheet.book.close()
        if self.console:
            self.console.shut_down()

    def _desk(self) -> QWidget:
        self.desk = Desk(self._instance, self._asked)
        return self.desk

    def _spreadsheet(self) -> QWidget:
        sheet = Spreadsheet(self._loading.result())
        if stopped := self._draft.tools.get("spreadsheet"):
            at, place, typed = stopped
            sheet.carry_on(at, tuple(place), typed)
        self.sheet = sheet
        return sheet

    def _python(self) -> QWidget:
        self.console = console_for(self._instance)
        self.console.restore(self._cells)
        self.console.editor.setPlainText(self._draft.tools.get("python", ""))
        self.console.ran.connect(self._ran)
        return self.console

    def _ran(self, steps: tuple[Step, Step]) -> None:
        self._cells += steps


@contextmanager
def _contained() -> Iterator[None]:
    """A fault in a tool is reported, and the item can still be saved and answered."""
    try:
        yield
    except BaseException as error:  # A panic in the spreadsheet's engine is not an Exception.
        sys.excepthook(type(error), error, error.__traceback__)


def _methods() -> QWidget:
    view = TextView("Methods reference")
    view.show_passages(list(in_pieces(Passage(0, resource("methods")))))
    return view
