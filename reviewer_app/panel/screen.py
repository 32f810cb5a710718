"""The maintainer's Panel screen: people, coverage, agreement, disagreements, problems and versions."""

from functools import partial

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QApplication, QFrame, QStackedWidget

from data_store.review.queue import Query
from reviewer_app.panel.people_tab import PeopleTab
from reviewer_app.panel.reading import Offer, read_offer
from reviewer_app.panel.tab import Tab
from reviewer_app.reading import resolved
from reviewer_app.window.context import Context
from reviewer_app.window.files import ask_to_open
from reviewer_app.window.reader import Reader
from task_packs.model.errors import UserError
from widgets.chips import Chip, ChipBar
from widgets.parts import STRETCH, button, column, row

_RETURNED = "Packets and workbooks of replies (*.fmpacket *.xlsx *.csv);;All files (*)"
_TABS = ("People", "Coverage", "Agreement", "Disagreements", "Problems", "Versions")


class PanelScreen(QFrame):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self.setProperty("role", "panel")
        self._context, self._shown = context, "People"
        self.reader = Reader(context, self)
        self.people = PeopleTab(context, self.reader)
        self.tabs: dict[str, Tab] = {"People": self.people}
        """Each of the others is imported and built when it is first shown."""
        self._stale = set(_TABS)
        self._chips, self._stack = ChipBar("Views", one_line=True), QStackedWidget()
        self._stack.addWidget(self.people)
        actions = (
            button("Import what came back…", self._import),
            button("Hand out…", self.hand_out, "primary"),
        )
        (reading := self.reader.progress_bar("Reading the panel's work")).setFixedWidth(80)
        top = row(self._chips, reading, STRETCH, *actions, spacing=8)
        self.setLayout(column(top, self._stack, spacing=10, margin=12))
        self._chips.clicked.connect(self.show_tab)
        context.records_changed.connect(self._changed)
        context.benchmark_changed.connect(self._changed)

    def showEvent(self, event: QShowEvent) -> None:
        self.show_tab(self._shown)

    def show_tab(self, title: str) -> None:
        if title not in self.tabs:
            kind = resolved(f"reviewer_app.panel.{title.lower()}_tab:{title}Tab")
            self.tabs[title] = kind(self._context, self.reader)
            self._stack.addWidget(self.tabs[title])
        self._shown, tab = title, self.tabs[title]
        self._chips.show_chips([Chip(name, name, name == title) for name in _TABS])
        self._stack.setCurrentWidget(tab)
        self.setFocusProxy(tab.listing)
        if title in self._stale:
            self._stale.discard(title)
            tab.refresh()

    def hand_out(self, plan: str = "") -> None:
        if not self._context.workspace.value("SELECT 1 FROM item"):
            raise UserError("There are no items to hand out. Import a pack or traces first.")
        desk = self._context.screens.get("Review")
        on_desk = desk.queue.query if desk else Query()
        self.reader.ask(read_offer, on_desk, self._context.person.id, done=partial(self._offer, plan))

    def _offer(self, plan: str, offer: Offer) -> None:
        from reviewer_app.panel.hand_out_dialog import HandOutDialog

        # A second click may have come while the first was being answered.
        if not self.isVisible() or QApplication.activeModalWidget():
            return
        if offer.people:
            HandOutDialog(self._context, offer, plan).open()
        else:
            self.people.add()

    def _import(self) -> None:
        self._context.files_wanted.emit(ask_to_open(self, "Import what came back", _RETURNED))

    def _changed(self) -> None:
        self._stale = set(_TABS)
        if self.isVisible():
            self.show_tab(self._shown)
