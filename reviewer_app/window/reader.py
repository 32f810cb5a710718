"""Reads what a screen shows, in a process that stays for the next question.

A job would start afresh each time, and a thread would hold up the window's drawing.
"""

import weakref
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING, Any, NamedTuple

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QProgressBar

from reviewer_app.reading import Read, resolved, serve
from reviewer_app.window.context import Context
from task_packs.model.errors import UserError

if TYPE_CHECKING:
    from multiprocessing.connection import Connection

SMALL = 1500
"""Items, records and tens of attempts. So few are read sooner than a process could start."""
_SIZE = """SELECT (SELECT coalesce(max(n), 0) FROM item_row) + (SELECT coalesce(max(n), 0) FROM record)
                + (SELECT coalesce(max(n), 0) FROM attempt_row) / 10"""


class _Question(NamedTuple):
    read: Read
    arguments: tuple[object, ...]
    done: Callable[[Any], object]
    failed: Callable[[str], object] | None


class Reader(QObject):
    busy_changed = Signal(bool)

    def __init__(self, context: Context, parent: QObject, *, always_apart: bool = False) -> None:
        """`always_apart` is for reading that needs libraries which the window does not load."""
        super().__init__(parent)
        self._context, self._always_apart = context, always_apart
        self._pipe: Connection | None = None
        self._sent: _Question | None = None
        self._waiting: dict[Read, _Question] = {}
        self._timer = QTimer(self, interval=5)
        self._timer.timeout.connect(self._listen)
        context.closing.connect(self.stop)

    @property
    def busy(self) -> bool:
        return self._timer.isActive()

    def ask(
        self,
        read: Read,
        *arguments: object,
        done: Callable[[Any], object],
        failed: Callable[[str], object] | None = None,
    ) -> None:
        """Calls `done` with `read(workspace, *arguments)`. It replaces a like question that still waits."""
        question, workspace = _Question(read, arguments, done, failed), self._context.workspace
        if self._always_apart or self.busy or workspace.value(_SIZE) > SMALL:
            self._waiting[read] = question
            if not self.busy:
                self._timer.start()
                self.busy_changed.emit(True)
            return
        try:
            answer = resolved(read)(workspace, *arguments)
        except UserError as error:
            answer = error
        _deliver(question, answer)

    def stop(self) -> None:
        """It only reads, so it can be ended at any moment."""
        self._timer.stop()
        self._waiting.clear()
        self._sent = None
        if self._pipe:
            self._end()
            self._pipe = None

    def progress_bar(self, name: str) -> QProgressBar:
        """It runs while the reader does, and keeps its place meanwhile."""
        bar = QProgressBar(maximum=0, textVisible=False)
        bar.setAccessibleName(name)
        policy = bar.sizePolicy()
        policy.setRetainSizeWhenHidden(True)
        bar.setSizePolicy(policy)
        bar.hide()
        self.busy_changed.connect(bar.setVisible)
        return bar

    def _send(self) -> None:
        if self._pipe is None:
            from task_packs.model.processes import end_process, start_process

            process, self._pipe = start_process(serve)
            self._end = weakref.finalize(self, end_process, process, self._pipe)
        self._sent = self._waiting.pop(next(iter(self._waiting)))
        # If the process has died, listening finds that out.
        with suppress(OSError):
            self._pipe.send((self._context.workspace.path, self._sent.read, self._sent.arguments))

    def _listen(self) -> None:
        if not (self._pipe and (question := self._sent)):
            # Not in `ask`, so that the screen is drawn before a process is started.
            self._send()
            return
        try:
            if not self._pipe.poll():
                return
            answer = self._pipe.recv()
        except (EOFError, OSError):
            self._end()
            self._pipe = None
            answer = UserError("Reading the workspace stopped unexpectedly. Saved work is not affected.")
        self._sent = None
        if not self._waiting:
            self._timer.stop()
            self.busy_changed.emit(False)
        _deliver(question, answer)


def _deliver(question: _Question, answer: object) -> None:
    if not isinstance(answer, Exception):
        question.done(answer)
        return
    refused = isinstance(answer, UserError)
    if question.failed:
        question.failed(str(answer) if refused else "This could not be worked out.")
    if not (refused and question.failed):
        raise answer
