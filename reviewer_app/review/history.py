"""The history of the review."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog

from data_store.people import people
from data_store.records.history import SHOWN, history
from reviewer_app.window.context import Context
from widgets.listing import Listing
from widgets.parts import STRETCH, button, column, label, row


class HistoryDialog(QDialog):
    def __init__(self, context: Context) -> None:
        super().__init__(context.window)
        self.setWindowTitle("History")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.resize(980, 560)
        self._context = context
        self._events = events = history(context.workspace, context.person.id if context.blind else None)
        names = {id_: person.name for id_, person in people(context.workspace).items()}
        self.listing = Listing("History", ("When", "Who", "Action", "Item", "Now", "What"))
        self.listing.show_rows(
            [
                (
                    e.at,
                    names.get(e.author),
                    e.label,
                    e.item_name,
                    "Stands" if e.stands else "Replaced",
                    e.detail,
                )
                for e in events
            ],
            faded=[at for at, event in enumerate(events) if not event.stands],
        )
        self.listing.opened.connect(self._open)
        advice = "Double-click a line to go to its item." if events else "Judge or flag an item to begin."
        if len(events) == SHOWN:
            advice += f" These are the latest {SHOWN:,}."
        buttons = row(label(advice, "muted"), STRETCH, button("Close", self.accept, "primary"))
        self.setLayout(column(self.listing, buttons, spacing=10, margin=12))

    def _open(self, at: int) -> None:
        if item := self._events[at].item:
            self.accept()
            self._context.open_place(item)
