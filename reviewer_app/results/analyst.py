"""A process that works out pages for the screen.

A job would read every attempt again for each page, and a thread would hold up the window's drawing.
"""

import multiprocessing
import weakref
from contextlib import suppress
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from pathlib import Path

from PySide6.QtCore import QObject, QTimer, Signal

from reviewer_app.results.exchange import Reply, Request, attend
from task_packs.model.errors import UserError
from widgets.charts.blocks import Ticket


class Analyst(QObject):
    replied = Signal(object)
    found = Signal(list)
    """The items behind a ticket."""
    failed = Signal(str)

    def __init__(self, path: Path, parent: QObject) -> None:
        super().__init__(parent)
        self._path = path
        self._pipe: Connection | None = None
        self._waiting: dict[type, Request | Ticket] = {}
        self._timer = QTimer(self, interval=10)
        self._timer.timeout.connect(self._listen)

    @property
    def busy(self) -> bool:
        return self._timer.isActive()

    def ask(self, question: Request | Ticket) -> None:
        """A later question replaces an earlier one of its kind that is still waiting."""
        self._waiting[type(question)] = question
        if not self.busy:
            self._send()

    def stop(self) -> None:
        """It only reads, so it can be ended at any moment."""
        self._timer.stop()
        self._waiting.clear()
        if self._pipe:
            self._end()
            self._pipe = None

    def _send(self) -> None:
        if self._pipe is None:
            processes = multiprocessing.get_context("spawn")
            self._pipe, far_end = processes.Pipe()
            process = processes.Process(target=attend, args=(far_end, self._path), daemon=True)
            process.start()
            far_end.close()
            self._end = weakref.finalize(self, _end, process, self._pipe)
        self._timer.start()
        # If the process has died, listening finds that out.
        with suppress(OSError):
            self._pipe.send(self._waiting.pop(Ticket, None) or self._waiting.pop(Request))

    def _listen(self) -> None:
        assert self._pipe
        try:
            if not self._pipe.poll():
                return
            answer = self._pipe.recv()
        except (EOFError, OSError):
            self.stop()
            answer = UserError("Working out the results stopped unexpectedly. Saved work is not affected.")
        self._timer.stop()
        if self._waiting:
            self._send()
        if isinstance(answer, Reply):
            self.replied.emit(answer)
        elif isinstance(answer, list):
            self.found.emit(answer)
        elif isinstance(answer, UserError):
            self.failed.emit(str(answer))
        else:
            self.failed.emit("These results could not be worked out.")
            raise answer


def _end(process: BaseProcess, pipe: Connection) -> None:
    pipe.close()
    process.kill()
    process.join()
