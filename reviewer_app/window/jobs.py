"""Long work, in a process of its own, so that the window's thread only draws."""

from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QObject, QTimer, Signal

from task_packs.model.errors import UserError

if TYPE_CHECKING:
    from reviewer_app.background import Work

_GRACE_SECONDS = 3


class Job(QObject):
    progressed = Signal()
    ended = Signal()
    """However it ended, and before `done` or `failed` is called."""

    def __init__(
        self,
        label: str,
        work: "Work",
        arguments: tuple[object, ...],
        done: Callable[[Any], object] | None,
        failed: Callable[[str], object] | None,
    ) -> None:
        from reviewer_app.background import serve
        from task_packs.model.processes import start_process

        super().__init__()
        self.progress = (label, 0, 0)
        self.running, self.cancelled = True, False
        self._done, self._failed = done, failed
        self._process, self._pipe = start_process(serve, work, arguments, daemon=False)
        self._timer = QTimer(self, interval=15)
        self._timer.timeout.connect(self._listen)
        self._timer.start()

    def cancel(self) -> None:
        """The work stops when it next reports progress."""
        if self.running and not self.cancelled:
            self.cancelled = True
            with suppress(OSError):
                self._pipe.send("stop")
            self.progressed.emit()

    def abandon(self) -> None:
        """For a closing window. Jobs write in transactions, so ending one outright spoils nothing."""
        self.cancel()
        if self.running:
            self._finish(_GRACE_SECONDS)

    def _listen(self) -> None:
        kind, value = "progress", None
        try:
            while kind == "progress" and self._pipe.poll():
                kind, value = self._pipe.recv()
                if kind == "progress":
                    self.progress = value
        except (EOFError, OSError):
            kind, value = "refused", f"“{self.progress[0]}” stopped unexpectedly. Saved work is not affected."
        if kind == "progress":
            if value:
                self.progressed.emit()
            return
        self._finish(0)
        self.ended.emit()
        if kind == "done" and self._done:
            self._done(value)
        elif kind == "refused" and self._failed:
            self._failed(str(value))
        elif kind in ("refused", "broke"):
            raise (UserError if kind == "refused" else RuntimeError)(value)

    def _finish(self, patience: float) -> None:
        self.running = False
        self._timer.stop()
        self._pipe.close()
        if patience:
            self._process.join(patience)
            self._process.kill()
            self._process.join()
