"""Every flag in the workspace, to filter, read, answer and export."""

from PySide6.QtCore import QTimer
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QComboBox, QLineEdit, QSplitter, QStackedWidget, QWidget

from data_store.benchmark.items import item_names, item_number
from data_store.people import people
from data_store.records.record import PersonId
from data_store.review.decisions import Raised, raised_flags
from data_store.review.drafts import kept_drafts
from reviewer_app.flags.detail import FlagDetail
from reviewer_app.flags.export_dialog import ExportDialog
from reviewer_app.window.context import Context
from task_packs.model.wording import counted
from widgets.listing import Listing, Shown
from widgets.parts import STRETCH, button, column, empty_state, frame, label, row

_HEADINGS = ("Item", "Task", "Kind", "Severity", "Status", "Scope", "Author", "When", "Note")
_FILTERED = ("Task", "Kind", "Severity", "Status", "Author")
_FLAG_RECORDS = "SELECT count(*) FROM record WHERE kind = 'flag'"
_AT_ONCE = 200
_DRAWN_MS = 10


class FlagsScreen(QWidget):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self._all: list[tuple[Raised, tuple[Shown, ...]]] = []
        self._names: dict[PersonId, str] = {}
        self._stale, self._drawing = True, False
        self.flags: list[Raised] = []
        """Those that the filters leave."""
        self.words = QLineEdit(placeholderText="Filter by words", clearButtonEnabled=True)
        self.words.setAccessibleName("Filter by words")
        self.filters = {name: QComboBox(minimumContentsLength=8) for name in _FILTERED}
        for name, choice in self.filters.items():
            choice.setAccessibleName(name)
            choice.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
            choice.activated.connect(self._draw)
        self.listing, self.detail, self.count = (
            Listing("Flags", _HEADINGS),
            FlagDetail(context),
            label(role="muted"),
        )
        self.unfinished = button("", self._finish_drafts, "link")
        top = row(self.words, *self.filters.values(), button("Export…", self.export, "primary"))
        split = QSplitter(childrenCollapsible=False, handleWidth=8)
        split.addWidget(frame(column(top, self.listing, row(self.count, STRETCH), margin=10)))
        split.addWidget(self.detail)
        split.setSizes([73_000, 27_000])
        advice = "On the Review screen, select cells, words or a trace step and press F."
        self._pages = QStackedWidget()
        self._pages.addWidget(
            empty_state("No flags yet", advice, button("Go to Review", self._review, "primary"))
        )
        self._pages.addWidget(split)
        self.setLayout(column(self.unfinished, self._pages))
        self.setFocusProxy(self.listing)
        self.words.textChanged.connect(self._draw)
        self.listing.chosen.connect(self._show_chosen)
        self.listing.opened.connect(lambda: self.detail.act("place"))
        context.records_changed.connect(self._load)

    def export(self) -> None:
        listed = frozenset(raised.record.thread for raised in self.flags)
        ExportDialog(self._context, listed if len(self.flags) < len(self._all) else None).open()

    def showEvent(self, event: QShowEvent) -> None:
        self._context.flush()
        drafts = len(kept_drafts(self._context.workspace, self._context.person.id))
        self.unfinished.setText(
            f"You have {counted(drafts, 'unfinished flag')}, which no export holds. Finish now"
        )
        self.unfinished.setVisible(bool(drafts))
        if self._stale and not self._all and self._context.workspace.value(_FLAG_RECORDS) > _AT_ONCE:
            # The screen has only just been built, and the two together would hold the window.
            self._pages.setCurrentIndex(1)
            QTimer.singleShot(_DRAWN_MS, self, self._load)
        elif self._stale:
            self._load()

    def _load(self) -> None:
        self._stale = not self.isVisible()
        if self._stale:
            return
        workspace = self._context.workspace
        flags = raised_flags(workspace)[::-1]
        items = item_names(workspace, {raised.flag.item for raised in flags})
        self._names = {person.id: person.label for person in people(workspace).values()}
        self._all = [
            (raised, (*items.get(raised.flag.item, ("", "")), *self._cells(raised))) for raised in flags
        ]
        for name, choice in self.filters.items():
            chosen, values = (
                choice.currentText(),
                {str(cells[_HEADINGS.index(name)]) for _, cells in self._all},
            )
            choice.clear()
            choice.addItems([f"Any {name.lower()}", *sorted(values - {""})])
            choice.setCurrentText(chosen)
        # A column that is the same all the way down gives its room to the notes.
        for at in map(_HEADINGS.index, ("Scope", "Author")):
            self.listing.setColumnHidden(at, len({cells[at] for _, cells in self._all}) == 1)
        self._pages.setCurrentIndex(bool(flags))
        self._draw()

    def _cells(self, raised: Raised) -> tuple[Shown, ...]:
        flag, record = raised.flag, raised.record
        status = "In dispute" if raised.disputed else raised.status.capitalize()
        scope = {"planted": "Condition"}.get(flag.reach.scope, flag.reach.scope.capitalize())
        author = self._names.get(record.author, "Someone else")
        note = "Conflicting edit: " * record.conflicted + flag.note
        return flag.kind.label, flag.severity.capitalize(), status, scope, author, record.at, note

    def _draw(self) -> None:
        wanted = {
            _HEADINGS.index(n): box.currentText() for n, box in self.filters.items() if box.currentIndex() > 0
        }
        typed = self.words.text().casefold().split()
        kept = [
            (raised, cells)
            for raised, cells in self._all
            if all(cells[at] == value for at, value in wanted.items())
            and all(word in _searchable(raised, cells) for word in typed)
        ]
        chosen = {raised.record.thread for raised in self.detail.flags}
        self._drawing, self.flags = True, [raised for raised, _ in kept]
        self.listing.show_rows([cells for _, cells in kept])
        again = [at for at, raised in enumerate(self.flags) if raised.record.thread in chosen]
        self.listing.select(*(again or self.listing.listed.order[:1]))
        self._drawing = False
        self._show_chosen()
        self.count.setText(
            f"{len(kept):,} of " * (len(kept) < len(self._all)) + counted(len(self._all), "flag")
        )

    def _show_chosen(self) -> None:
        if not self._drawing:
            self.detail.show_flags([self.flags[at] for at in self.listing.selected()], self._names)

    def _review(self) -> None:
        self._context.show_screen("Review")

    def _finish_drafts(self) -> None:
        workspace = self._context.workspace
        items = (
            item_number(workspace, draft.item) for draft in kept_drafts(workspace, self._context.person.id)
        )
        self._context.open_items([n for n in items if n], "Unfinished flags")


def _searchable(raised: Raised, cells: tuple[Shown, ...]) -> str:
    anchor = raised.flag.anchor
    return " ".join((*map(str, cells), raised.flag.proposed, anchor.quote if anchor else "")).casefold()
