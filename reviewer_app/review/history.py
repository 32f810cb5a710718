"""The history of the review."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog

from data_store.people import people
from data_store.records.history import SHOWN, Event, history
from reviewer_app.window.context import Context
from reviewer_app.window.reader import Reader
from widgets.listing import Listing
from widgets.parts import STRETCH, button, column, label, row

_NOW = {True: "Stands", False: "Replaced"}


class HistoryDialog(QDialog):
    def __init__(self, context: Context) -> None:
        super().__init__(context.window)
        self.setWindowTitle("History")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.resize(980, 560)
        self._context, self._events = context, list[Event]()
        self.listing = Listing("History", ("When", "Who", "Action", "Item", "Now", "What"))
        self.listing.opened.connect(self._open)
        self._advice, reader = label("", "muted"), Reader(context, self)
        self.finished.connect(reader.stop)
        busy, close = reader.progress_bar("Reading the history"), button("Close", self.accept, "primary")
        self.setLayout(column(self.listing, row(self._advice, STRETCH, busy, close), spacing=10, margin=12))
        reader.ask(history, context.person.id if context.blind else None, done=self._show)

    def _show(self, events: list[Event]) -> None:
        self._events = events
        names = {id_: person.name for id_, person in people(self._context.workspace).items()}
        self.listing.show_rows(
            [(e.at, names.get(e.author), e.label, e.item_name, _NOW[e.stands], e.detail) for e in events],
            faded=[at for at, event in enumerate(events) if not event.stands],
        )
        advice = "Double-click a line to go to its item." if events else "Judge or flag an item to begin."
        self._advice.setText(advice + f" These are the latest {SHOWN:,}." * (len(events) == SHOWN))

    def _open(self, at: int) -> None:
        if item := self._events[at].item:
            self.accept()
            self._context.open_place(item)
