"""The maintainer's Panel screen: people, coverage, agreement, disagreements, problems and versions."""

from collections.abc import Callable

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QFrame, QStackedWidget

from data_store.packets.format import SUFFIX
from data_store.panel.members import members
from reviewer_app.panel.agreement_tab import AgreementTab
from reviewer_app.panel.coverage_tab import CoverageTab
from reviewer_app.panel.disagreements_tab import DisagreementsTab
from reviewer_app.panel.hand_out_dialog import HandOutDialog
from reviewer_app.panel.people_tab import PeopleTab
from reviewer_app.panel.problems_tab import ProblemsTab
from reviewer_app.panel.tab import Tab
from reviewer_app.panel.versions_tab import VersionsTab
from reviewer_app.window.context import Context
from reviewer_app.window.files import ask_to_open
from task_packs.model.errors import UserError
from widgets.chips import Chip, ChipBar
from widgets.parts import STRETCH, button, column, row

_RETURNED = f"Packets and workbooks of replies (*{SUFFIX} *.xlsx *.csv);;All files (*)"
_TABS: dict[str, Callable[[Context], Tab]] = {
    "People": PeopleTab,
    "Coverage": CoverageTab,
    "Agreement": AgreementTab,
    "Disagreements": DisagreementsTab,
    "Problems": ProblemsTab,
    "Versions": VersionsTab,
}


class PanelScreen(QFrame):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self.setProperty("role", "panel")
        self._context, self._shown = context, "People"
        self.people = PeopleTab(context)
        self.tabs: dict[str, Tab] = {"People": self.people}
        """Each of the others is built when it is first shown."""
        self._stale = set(_TABS)
        self._chips, self._stack = ChipBar("Views", one_line=True), QStackedWidget()
        self._stack.addWidget(self.people)
        actions = (
            button("Import what came back…", self._import),
            button("Hand out…", self.hand_out, "primary"),
        )
        self.setLayout(column(row(self._chips, STRETCH, *actions), self._stack, spacing=10, margin=12))
        self._chips.clicked.connect(self.show_tab)
        context.records_changed.connect(self._changed)
        context.benchmark_changed.connect(self._changed)

    def showEvent(self, event: QShowEvent) -> None:
        self.show_tab(self._shown)

    def show_tab(self, title: str) -> None:
        if title not in self.tabs:
            self.tabs[title] = _TABS[title](self._context)
            self._stack.addWidget(self.tabs[title])
        self._shown, tab = title, self.tabs[title]
        self._chips.show_chips([Chip(name, name, name == title) for name in _TABS])
        self._stack.setCurrentWidget(tab)
        self.setFocusProxy(tab.listing)
        if title in self._stale:
            self._stale.discard(title)
            tab.refresh()

    def hand_out(self) -> None:
        if not self._context.workspace.value("SELECT 1 FROM item"):
            raise UserError("There are no items to hand out. Import a pack or traces first.")
        if any(not member.left for member in members(self._context.workspace).values()):
            HandOutDialog(self._context).open()
        else:
            self.people.add()

    def _import(self) -> None:
        self._context.files_wanted.emit(ask_to_open(self, "Import what came back", _RETURNED))

    def _changed(self) -> None:
        self._stale = set(_TABS)
        if self.isVisible():
            self.show_tab(self._shown)
