"""The status bar: progress through the review, background jobs, and whether all is saved."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QProgressBar, QStatusBar

from data_store.benchmark.counts import benchmark_version
from data_store.results.subjects import last_record
from data_store.review.queue import RESHAPING, item_count, reviewed_count
from reviewer_app.window.context import Context
from widgets.parts import OneLine, button, frame, label, row, tip
from widgets.theme import metrics

_MESSAGE_MS = 8000


class StatusBar(QStatusBar):
    def __init__(self, context: Context) -> None:
        super().__init__(sizeGripEnabled=False)
        self._context = context
        self._total: tuple[object, int] = (None, 0)
        self.reviewed, self.message, self.saved = label(role="muted"), OneLine(), label("✓ Saved", "muted")
        self.saved.setMinimumWidth(metrics().horizontalAdvance("Saving…") + 8)
        self._job, self._bar = OneLine(role="muted"), QProgressBar(textVisible=False)
        self._bar.setFixedWidth(120)
        self.cancel = button("Cancel", lambda: context.jobs[-1].cancel(), "link")
        self._working = frame(row(self._job, self._bar, self.cancel), "")
        self._working.hide()
        keys = label(role="muted")
        self._elsewhere = button("Save elsewhere…", context.elsewhere_wanted.emit, "link")
        self._elsewhere.hide()
        line = row(self.reviewed, self.message, self._working, keys, self.saved, self._elsewhere, spacing=16)
        line.setContentsMargins(10, 0, 10, 2)
        line.setStretch(1, 1)
        self.addPermanentWidget(frame(line, ""), 1)
        self._fade = QTimer(self, singleShot=True, interval=_MESSAGE_MS)
        self._fade.timeout.connect(self.message.clear)
        context.said.connect(self._say)
        context.saving.connect(self._show_saving)
        context.saved.connect(self._show_saved)
        context.jobs_changed.connect(self._show_job)
        context.records_changed.connect(self._count)
        context.benchmark_changed.connect(self._count)
        context.state_changed.connect(
            lambda: keys.setText("J / K next and previous · " * (context.screen == "Review") + "? all keys")
        )
        self._count()
        if context.seat and context.seat.work == "sitting":
            self.reviewed.hide()
            keys.hide()

    def _say(self, message: str) -> None:
        self.message.setText(message)
        self._fade.start()

    def _show_saving(self) -> None:
        if self._elsewhere.isHidden():
            self.saved.setText("Saving…")

    def _show_saved(self, trouble: str) -> None:
        self.saved.setText("✕ Not saved yet" if trouble else "✓ Saved")
        self.saved.setToolTip(tip(trouble))
        if trouble:
            self._say(f"Not saved yet: {trouble}")
        elif not self._elsewhere.isHidden():
            self.message.clear()
        self._elsewhere.setVisible(bool(trouble))

    def _show_job(self) -> None:
        jobs = self._context.jobs
        self._working.setVisible(bool(jobs))
        if jobs:
            text, done, total = jobs[-1].progress
            count = f", {done:,} of {total:,}" if done and total else f", {done:,}" if done else ""
            self._job.setText("Stopping" if jobs[-1].cancelled else text + count)
            self._bar.setRange(0, 1000 if total else 0)
            self._bar.setValue(min(1000 * done // total, 1000) if total else 0)

    def _count(self) -> None:
        workspace = self._context.workspace
        if (version := (benchmark_version(workspace), last_record(workspace, RESHAPING))) != self._total[0]:
            self._total = version, item_count(workspace)
        done, total = reviewed_count(workspace, self._context.person.id), self._total[1]
        self.reviewed.setText(f"{done:,} of {total:,} reviewed" * bool(total))
