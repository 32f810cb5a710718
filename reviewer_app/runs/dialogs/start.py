"""What the three dialogs share: forms above, and below them what will happen and the button that does it."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, Generic, TypeVar

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtWidgets import QDialog, QWidget

from reviewer_app.reading import Read
from reviewer_app.runs.dialogs.form import Form
from reviewer_app.runs.summary import Summary
from reviewer_app.window.context import Context
from reviewer_app.window.messages import offer, tell
from reviewer_app.window.reader import Reader
from task_packs.model.errors import UserError
from widgets.parts import STRETCH, Part, button, column, frame, label, row, scrolled

_SETTLE_MS = 120
_TITLE_BAR = 40

S = TypeVar("S")


class StartDialog(QDialog, Generic[S]):
    def __init__(self, context: Context, title: str) -> None:
        super().__init__(context.window)
        self.context = context
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.notice = label(wrap=True)
        self.start_button = button("Run", self._start, "primary")
        self._settle = QTimer(self, singleShot=True, interval=_SETTLE_MS)
        self._settle.timeout.connect(self.refresh)
        self.reader = Reader(context, self)
        self._asked = 0
        self._described: S | None = None
        self.finished.connect(self._settle.stop)
        self.finished.connect(self.reader.stop)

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

    def settings(self) -> S:
        """Raises `UserError` where they will not do."""
        raise NotImplementedError

    def count(self, settings: S) -> tuple[Read, *tuple[object, ...]]:
        """The function that finds how much there is to do, and its arguments after the workspace."""
        raise NotImplementedError

    def describe(self, settings: S, found: Any) -> str:
        """What will happen. Raises `UserError` where nothing can."""
        raise NotImplementedError

    def job(self, settings: S) -> tuple[str, tuple[object, ...]]:
        """The function that does the work, and its arguments after the workspace."""
        raise NotImplementedError

    def refresh(self) -> None:
        self._settle.stop()
        self._asked += 1
        try:
            settings = self.settings()
        except UserError as error:
            self._show(self._asked, None, str(error))
            return
        self._show(self._asked, None, "Counting what there is to do…")
        done, failed = partial(self._counted, self._asked, settings), partial(self._show, self._asked, None)
        self.reader.ask(*self.count(settings), done=done, failed=failed)

    def _counted(self, asked: int, settings: S, found: object) -> None:
        try:
            self._show(asked, settings, self.describe(settings, found))
        except UserError as error:
            self._show(asked, None, str(error))

    def _show(self, asked: int, described: S | None, text: str) -> None:
        if asked == self._asked:
            self._described = described
            self.notice.setText(text)
            self.start_button.setEnabled(described is not None)

    def _start(self) -> None:
        # Nothing is sent under settings that the notice has not yet described.
        try:
            settings = self.settings()
        except UserError:
            settings = None
        if settings is None or settings != self._described:
            self.refresh()
            return
        try:
            work, arguments = self.job(settings)
        except UserError as error:
            tell(self, str(error), problem=True)
            return
        context = self.context
        done = partial(_report, context, type(self))
        context.run_job("Starting the run", work, context.workspace.path, *arguments, done=done)
        self.accept()


def _report(context: Context, dialog: Callable[..., StartDialog[Any]], summary: Summary) -> None:
    headline, *detail = summary.lines()
    detail = [summary.stopped, *detail] if summary.stopped else detail
    box = tell(context.window, headline, "\n".join(detail), problem=summary.failed)
    if context.closed_because or context.blind:
        return
    if summary.items:
        offer(box, "Review these items", lambda: context.open_items(sorted(summary.items), summary.doer))
    if summary.left:
        offer(box, "Carry on…", lambda: dialog(context).open())
