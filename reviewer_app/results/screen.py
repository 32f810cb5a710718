"""The Results screen: pages down the side, and figures that open the items behind them."""

import pickle
from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QCheckBox, QMenu, QSizePolicy, QWidget

from data_store.state import keep, recall
from reviewer_app.analysis.results.asking import SERVICE, keep_level, kept_level
from reviewer_app.results.basis_bar import BasisBar
from reviewer_app.results.exchange import Reply, Request
from reviewer_app.results.level_form import LevelForm
from reviewer_app.results.page_list import PageList
from reviewer_app.results.reporting import FORMATS, save_report
from reviewer_app.window.context import Context
from reviewer_app.window.reader import Reader
from widgets.charts.blocks import Stat, Ticket, plain
from widgets.charts.page_view import PageView
from widgets.parts import button, column, empty_state, frame, label, row

_SERVING = "reviewer_app.results.serving"
_PAGE = "results page"
_PLAIN = "results without intervals"
_SLOW_MS = 300
_SETTLE_MS = 2000
"""A run adds attempts all the time, and the page should hold still long enough to be read."""


class ResultsScreen(QWidget):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context, self._picks = context, dict[str, str]()
        self._stale = True
        self.reply: Reply | None = None
        self.reader = Reader(context, self, always_apart=True)
        self._page: str = recall(context.workspace, _PAGE, str) or ""
        self.pages = PageList()
        self.basis, self.form, self.view = BasisBar(), LevelForm(kept_level(context.workspace)), PageView()
        self._summary = label(role="muted", wrap=True)
        self._summary.setContentsMargins(4, 0, 4, 0)
        self._summary.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        working = self.reader.progress_bar("Working out the results")
        self.report = button("Save a report  ▾", role="primary")
        self.report.setMenu(menu := QMenu(self.report))
        for suffix, kind in FORMATS.items():
            menu.addAction(f"{kind}…", partial(save_report, context, suffix))
        self.details = QCheckBox("Intervals and counts")
        self.details.setToolTip("Untick to fit more figures. Point at one to see its interval.")
        self.details.setChecked(not recall(context.workspace, _PLAIN, bool))
        shown = column(label("SHOW", "caption"), self.details, margin=4)
        side = frame(
            column(self.pages, shown, self.basis, self._summary, working, self.report, spacing=8, margin=8)
        )
        self.setLayout(layout := row(side, column(self.form, self.view, spacing=8), spacing=8))
        layout.setStretch(1, 1)
        self.setFocusProxy(self.pages)
        self.form.hide()
        self.view.show_widget(empty_state("Working out the results", ""))

        self._settle = QTimer(self, singleShot=True, interval=_SETTLE_MS)
        self._settle.timeout.connect(self._catch_up)
        self.pages.currentTextChanged.connect(self._turn_to)
        self.details.toggled.connect(self._details_changed)
        self.basis.changed.connect(self._ask)
        self.form.changed.connect(self._level_changed)
        self.view.picked.connect(self._pick)
        self.view.opened.connect(self._open)
        context.benchmark_changed.connect(self._outdated)
        context.records_changed.connect(self._outdated)
        context.closing.connect(self._settle.stop)

    def showEvent(self, event: QShowEvent) -> None:
        self._catch_up()

    def _outdated(self) -> None:
        self._stale = True
        if self.isVisible() and not self._settle.isActive():
            self._settle.start()

    def _catch_up(self) -> None:
        if self._stale and self.isVisible():
            self._ask()

    def _ask(self) -> None:
        self._stale = False
        request = Request(self._page, self.basis.basis, self.form.level, self._picks)
        self.reader.ask(f"{_SERVING}:page", request, done=self._show, failed=self._fail)

    def _turn_to(self, page: str) -> None:
        self._page = page
        self._context.save_soon(_PAGE, partial(keep, self._context.workspace, _PAGE, page))
        self._ask()
        QTimer.singleShot(_SLOW_MS, self, self._clear_if_behind)

    def _clear_if_behind(self) -> None:
        """One page's figures must not stay on show under another's name."""
        if self.reader.busy and self.reply and self.reply.page != self._page:
            self.form.hide()
            self.view.show_widget(empty_state("Working out the results", ""))

    def _details_changed(self, shown: bool) -> None:
        self._context.save_soon(_PLAIN, partial(keep, self._context.workspace, _PLAIN, not shown))
        self._ask()

    def _pick(self, picker: str, option: str) -> None:
        self._picks[picker] = option
        self._ask()

    def _level_changed(self) -> None:
        self._context.save_soon(SERVICE, partial(keep_level, self._context.workspace, self.form.level))
        self._ask()

    def _show(self, packed: bytes) -> None:
        before, self.reply = self.reply, (reply := pickle.loads(packed))
        self.pages.offer(reply.pages, reply.page)
        self.basis.offer(reply)
        self._summary.setText(reply.summary)
        self.form.setVisible(reply.page == SERVICE and bool(reply.blocks))
        if reply.blocks:
            blocks = reply.blocks if self.details.isChecked() else list(map(plain, reply.blocks))
            self.view.show_blocks(blocks, keep_place=bool(before and before.page == reply.page))
        else:
            self.view.show_widget(empty_state("Nothing to show here yet", reply.advice))

    def _fail(self, message: str) -> None:
        self._stale = True
        self.view.show_widget(empty_state("No results", message, button("Try again", self._ask)))

    def _open(self, stat: Stat, words: str) -> None:
        if isinstance(stat.behind, Ticket):
            found = partial(self._open_items, words, stat.taker)
            self.reader.ask(f"{_SERVING}:items", stat.behind, done=found, failed=self._fail)

    def _open_items(self, words: str, taker: str, items: list[int]) -> None:
        if items and self.isVisible():
            self._context.open_items(items, words, taker)
