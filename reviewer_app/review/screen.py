"""The review desk: queue, item, traces and verdict, side by side."""

from collections.abc import Sequence
from contextlib import suppress

from PySide6.QtCore import QTimer
from PySide6.QtGui import QAction, QHideEvent, QShowEvent
from PySide6.QtWidgets import QApplication, QSplitter, QStackedWidget, QWidget

from data_store.benchmark.attempts import AttemptHead
from data_store.benchmark.counts import rich_in_exhibits
from data_store.benchmark.items import load_item
from data_store.failures import StoreUnavailable
from data_store.review.dossier import Dossier, load_dossier
from data_store.review.links import link, unlink
from reviewer_app.review.item_panel import ItemPanel, exhibited
from reviewer_app.review.judging import Judging
from reviewer_app.review.layout import DeskLayout
from reviewer_app.review.links import follow_link
from reviewer_app.review.nothing import nothing_to_review
from reviewer_app.review.queue.panel import QueuePanel
from reviewer_app.review.traces_panel import MOST_COLUMNS, TracesPanel
from reviewer_app.review.verdict_panel import VerdictPanel
from reviewer_app.review.visits import Visits
from reviewer_app.window.context import Context
from reviewer_app.window.files import open_outside
from task_packs.model.places import Anchor
from widgets.parts import column

_IDLE_MS = 80


class ReviewScreen(QWidget):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self.context = context
        self.dossier: Dossier | None = None
        self._pointed: Sequence[Anchor] = ()
        self._stale = False
        self.queue, self.item, self.verdict = QueuePanel(context), ItemPanel(), VerdictPanel(context)
        self.traces, self.middle = TracesPanel(context.workspace), QStackedWidget()
        self.middle.addWidget(self.traces)
        self.visits, self.judging = Visits(context, self), Judging(self)
        self._idle = QTimer(self, singleShot=True, interval=_IDLE_MS)
        self._idle.timeout.connect(self._prepare_next)
        self._nothing = QWidget()
        self._split = QSplitter(childrenCollapsible=False, handleWidth=8)
        for panel in (self.queue, self.item, self.middle, self.verdict, self._nothing):
            self._split.addWidget(panel)
        self._layout = DeskLayout(self._split)
        self.setLayout(column(self._split))
        self.setFocusProxy(self.queue)
        flag = QAction("Flag this\tF", self)
        flag.triggered.connect(lambda: self.judging.flag())
        self.addAction(flag)
        self.queue.chosen.connect(self.show_item)
        self.item.wanted.connect(self.item_action)
        self.item.view.selection_changed.connect(self.traces.clear_selection)
        self.traces.selection_changed.connect(self.item.view.clear_selection)
        self.traces.changed.connect(self._show_verdict)
        self.traces.compare_wanted.connect(self.compare)
        self.verdict.page.followed.connect(lambda target: follow_link(self, target))
        context.taker_wanted.connect(self.traces.follow)
        context.place_wanted.connect(self._follow)
        context.records_changed.connect(self._refresh)
        context.jobs_changed.connect(self._job_changed)
        self.queue.reload()

    @property
    def head(self) -> AttemptHead | None:
        """The attempt in hand."""
        return self.traces.in_hand.head if self.traces.in_hand else None

    def show_item(self, n: int | None, anchor: Anchor | None = None) -> None:
        context, before, was_hidden = self.context, self.dossier, self.context.hidden
        if n is None:
            self._show_nothing()
            return
        if self._stale and not self.isVisible() and before:
            return
        dossier, hidden = self._load(n)
        item = dossier.item
        self.dossier, context.item, context.hidden = dossier, item, hidden
        moved = not before or before.item.id != item.id
        if not before:
            self._share_width()
        if moved or hidden:
            self._pointed = ()
        if not before or exhibited(dossier, hidden) != exhibited(before, was_hidden):
            self.item.show_item(dossier, hidden=hidden)
        self.item.show_kin(dossier)
        self.traces.show_dossier(dossier)
        self.judging.item_shown(moved=moved, veiled=hidden and not was_hidden)
        self._show_verdict()
        self.show_marks()
        self.visits.begin(item, hidden=hidden)
        if anchor:
            self.point_at(anchor)
        if moved or hidden != was_hidden:
            context.state_changed.emit()
            # The pause counts from when the item has been painted.
            self._idle.stop()
            QTimer.singleShot(0, self, self._idle.start)

    def point_at(self, *anchors: Anchor) -> None:
        """Highlights these places and brings them into view."""
        self._pointed = anchors
        self.show_marks()
        if any(anchor.attempt for anchor in anchors):
            self.widen(False)
        for anchor in anchors:
            self.traces.reveal(anchor)
        if in_item := [anchor for anchor in anchors if not anchor.attempt]:
            self.item.view.reveal(*in_item)

    def show_marks(self) -> None:
        draft = self.verdict.editor.draft
        flagged = [raised.flag.anchor for raised in self.dossier.flags] if self.dossier else []
        marks = [(anchor, "evidence") for anchor in self._pointed]
        marks += [(anchor, "warn") for anchor in (*flagged, draft and draft.anchor) if anchor]
        self.item.view.show_marks(marks)
        self.traces.show_marks(marks)

    def selected_anchor(self) -> Anchor | None:
        return self.item.view.selected_anchor() or self.traces.selected_anchor()

    def compare(self) -> None:
        most = min(MOST_COLUMNS, len(self.dossier.heads)) if self.dossier else 1
        self.traces.set_count(len(self.traces.shown) % max(most, 1) + 1)
        self._share_width()
        self._show_verdict()

    def widen(self, wide: bool) -> None:
        """On a laptop, a triangle of ten years needs the traces' room as well."""
        if wide != self._layout.wide:
            self._layout.wide = wide
            self.item.wider.setText("Narrow" if wide else "Widen")
            self._share_width()

    def item_action(self, name: str) -> None:
        assert self.dossier
        context, item, others = self.context, self.dossier.item, self.dossier.namesakes
        if name == "excel":
            work = "reviewer_app.review.workbook:exhibits_workbook"
            context.run_job(
                "Opening in Excel",
                work,
                context.workspace.path,
                item.n,
                not context.hidden,
                done=open_outside,
            )
        elif name == "width":
            self.widen(not self._layout.wide)
        elif name == "copy":
            QApplication.clipboard().setText(item.instance.name)
            context.say(f"Copied the id {item.instance.name}")
        elif name == "namesakes":
            context.open_items([item.n, *others], f"Id {item.instance.name}")
        else:
            with context.act("Link items" if name == "link" else "Part items") as made:
                if name == "unlink":
                    unlink(made, item.id)
                for other in others if name == "link" else ():
                    link(made, load_item(context.workspace, other).id, item.id)

    def showEvent(self, event: QShowEvent) -> None:
        if self._stale:
            self._stale = False
            self.show_item(self.queue.item)

    def hideEvent(self, event: QHideEvent) -> None:
        # Out of sight, nothing is read, so neither time nor exposure is recorded.
        self._stale = True
        self.visits.end()

    def _prepare_next(self) -> None:
        """While the reviewer reads, the next item is laid out."""
        if self.isVisible() and (n := self.queue.upcoming):
            # A drive that has gone is reported when the reviewer asks for something.
            with suppress(StoreUnavailable):
                dossier, hidden = self._load(n)
                self.item.prepare(dossier, hidden=hidden)
                self.traces.prepare(dossier)

    def _load(self, n: int) -> tuple[Dossier, bool]:
        """With whether blind mode hides its key and traces."""
        context = self.context
        dossier = load_dossier(context.workspace, load_item(context.workspace, n), context.person.id)
        hidden = context.blind and not (dossier.own_review or dossier.own_answer)
        return dossier.blinded() if hidden else dossier, hidden

    def _share_width(self) -> None:
        self._layout.show_desk(self.traces.count, exhibits=rich_in_exhibits(self.context.workspace))

    def _show_verdict(self) -> None:
        if self.dossier:
            self.verdict.show_verdict(self.dossier, self.head, hidden=self.context.hidden)

    def _follow(self, item: int, anchor: Anchor | None) -> None:
        self.queue.follow(item)
        self.show_item(item, anchor)

    def _refresh(self) -> None:
        if self.dossier:
            self.show_item(self.queue.item)

    def _job_changed(self) -> None:
        if not self.dossier and self._nothing.property("busy") != bool(self.context.jobs):
            self._show_nothing()

    def _show_nothing(self) -> None:
        self.dossier = self.context.item = None
        self.verdict.editor.set_aside()
        self.visits.end()
        old, self._nothing = self._nothing, nothing_to_review(self.context, self.queue)
        self._nothing.setProperty("busy", bool(self.context.jobs))
        self._split.replaceWidget(self._split.indexOf(old), self._nothing)
        old.deleteLater()
        self._layout.show_nothing()
        self.context.state_changed.emit()
