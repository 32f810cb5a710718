"""What the three dialogs share: forms above, and below them what will happen and the button that does it."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtWidgets import QDialog, QWidget

from reviewer_app.runs.dialogs.form import Form
from reviewer_app.runs.summary import Summary
from reviewer_app.window.context import Context
from reviewer_app.window.messages import offer, tell
from task_packs.model.errors import UserError
from widgets.parts import STRETCH, Part, button, column, frame, label, row, scrolled

_SETTLE_MS = 120
_TITLE_BAR = 40


class StartDialog(QDialog):
    def __init__(self, context: Context, title: str) -> None:
        super().__init__(context.window)
        self.context = context
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.notice = label(wrap=True)
        self.start_button = button("Run", self._start, "primary")
        self._settle = QTimer(self, singleShot=True, interval=_SETTLE_MS)
        self._settle.timeout.connect(self.refresh)
        self.finished.connect(self._settle.stop)

    def lay_out(self, columns: Sequence[Sequence[Form]], above: Part = None, *buttons: QWidget) -> None:
        for forms in columns:
            for form in forms:
                form.changed.connect(self._settle.start)
        sides = row(*(column(*forms, spacing=8) for forms in columns), spacing=8)
        for side in range(len(columns)):
            sides.setStretch(side, 1)
        body = frame(sides, "")
        notice = frame(column(self.notice, margin=8), "notice")
        foot = row(*buttons, STRETCH, button("Close", self.reject), self.start_button)
        whole = column(*filter(None, [above]), scrolled(body), notice, foot, spacing=8, margin=12)
        whole.setStretch(whole.count() - 3, 1)
        self.setLayout(whole)
        self.refresh()
        line = self.fontMetrics().height()
        wanted = QSize(len(columns) * 28 * line, body.sizeHint().height() + (12 if above else 9) * line)
        self.resize(wanted.boundedTo(self.screen().availableSize() - QSize(0, _TITLE_BAR)))

    def describe(self) -> str:
        """What will happen. Raises `UserError` where the settings will not do."""
        raise NotImplementedError

    def job(self) -> tuple[str, tuple[object, ...]]:
        """The function that does the work, and its arguments after the workspace."""
        raise NotImplementedError

    def refresh(self) -> None:
        self._settle.stop()
        try:
            self._show(self.describe(), ready=True)
        except UserError as error:
            self._show(str(error), ready=False)

    def _show(self, text: str, ready: bool) -> None:
        self.notice.setText(text)
        self.start_button.setEnabled(ready)

    def _start(self) -> None:
        described = self.notice.text()
        self.refresh()
        # Nothing is sent under settings that the notice has not yet described.
        if self.notice.text() != described:
            return
        try:
            work, arguments = self.job()
        except UserError as error:
            tell(self, str(error), problem=True)
            return
        context = self.context
        done = partial(_report, context, type(self))
        context.run_job("Starting the run", work, context.workspace.path, *arguments, done=done)
        self.accept()


def _report(context: Context, dialog: Callable[..., StartDialog], summary: Summary) -> None:
    headline, *detail = summary.lines()
    detail = [summary.stopped, *detail] if summary.stopped else detail
    box = tell(context.window, headline, "\n".join(detail), problem=summary.failed)
    if context.closed_because or context.blind:
        return
    if summary.items:
        offer(box, "Review these items", lambda: context.open_items(sorted(summary.items), summary.doer))
    if summary.left:
        offer(box, "Carry on…", lambda: dialog(context).open())
