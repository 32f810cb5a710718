"""What the Panel screen's tabs share: a list, words for when it is empty, and writing packets."""

from collections.abc import Callable, Hashable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QSignalBlocker
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QLayout, QPushButton, QSplitter, QStackedWidget, QWidget

from reviewer_app.window.context import Context
from reviewer_app.window.files import ask_for_folder, open_outside
from reviewer_app.window.messages import offer, tell
from reviewer_app.window.reader import Reader
from task_packs.model.wording import counted
from widgets.listing import Listing, Shown
from widgets.parts import empty_state, frame

if TYPE_CHECKING:
    from data_store.packets.sending import Sent


class Tab(QStackedWidget):
    def __init__(self, context: Context, reader: Reader, name: str, headings: Sequence[str]) -> None:
        super().__init__()
        self.context, self.reader, self.listing = context, reader, Listing(name, headings)
        self._keys: list[Hashable] = []
        self._chosen: list[Hashable] = []
        self.listing.chosen.connect(self._choose)

    def lay_out(self, content: QLayout, headline: str, advice: str, *buttons: QPushButton) -> None:
        empty = empty_state(headline, advice, *buttons)
        empty.setProperty("role", "")
        self.addWidget(empty)
        self.addWidget(frame(content, ""))
        # Neither rows nor their absence, until they have been read.
        self.setCurrentIndex(self.addWidget(QWidget()))

    def refresh(self) -> None:
        """Asks the reader for the rows."""
        raise NotImplementedError

    def show_chosen(self) -> None:
        """Called when other rows are chosen, or the rows are new."""

    def fill(
        self, keys: Sequence[Hashable], rows: Sequence[Sequence[Shown]], faded: Sequence[int] = ()
    ) -> None:
        """The rows that were chosen stay so, known by their keys."""
        self._keys = list(keys)
        with QSignalBlocker(self.listing):
            self.listing.show_rows(rows, faded)
            again = [at for at, key in enumerate(keys) if key in self._chosen]
            self.listing.select(*(again or self.listing.listed.order[:1]))
        self.setCurrentIndex(bool(rows))
        self._choose()

    def changeEvent(self, event: QEvent) -> None:
        # Pages hold their colours, so another theme means drawing them again.
        if event.type() == QEvent.Type.StyleChange and self.isVisible():
            self.show_chosen()

    def showEvent(self, event: QShowEvent) -> None:
        self.show_chosen()

    def _choose(self) -> None:
        self._chosen = [self._keys[at] for at in self.listing.selected()]
        self.show_chosen()


def beside(left: QWidget, right: QWidget, share: int) -> QSplitter:
    """`share` is the left one's, in per cent."""
    split = QSplitter(childrenCollapsible=False, handleWidth=12)
    split.addWidget(left)
    split.addWidget(right)
    split.setSizes([share * 1000, (100 - share) * 1000])
    return split


def write_packets(
    context: Context, work: str, *arguments: object, then: Callable[[], object] | None = None
) -> None:
    """Asks for a folder, and runs one of the functions in `work.py`."""
    for folder in ask_for_folder(context.window, "Choose a folder for the packets"):
        given = (context.workspace.path, context.person, *arguments, folder)
        context.run_job(
            "Writing packets",
            f"reviewer_app.panel.work:{work}",
            *given,
            done=partial(_written, context, folder),
        )
        if then:
            then()


def _written(context: Context, folder: Path, sent: "Sent") -> None:
    headline = f"Wrote {counted(len(sent.files), 'packet')} to {folder}. Send each person their own."
    box = tell(
        context.window,
        headline if sent.files else "There was nothing to hand out.",
        "\n".join((*sent.warnings, *sent.lines)),
    )
    if sent.files:
        offer(box, "Show the folder", lambda: open_outside(folder))
