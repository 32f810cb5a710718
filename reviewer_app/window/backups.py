"""Backs the open workspace up as the user works, unseen unless it fails."""

from contextlib import suppress
from functools import partial

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QWidget

from reviewer_app.error_log import in_words
from reviewer_app.window.context import Context
from reviewer_app.window.jobs import Job
from reviewer_app.window.messages import tell
from task_packs.model.errors import UserError

_EVERY_MS = 60_000
_QUICKLY_COPIED_BYTES = 16_000_000
_COPIED_AT_ONCE_BYTES = 2_000_000
_parting: list[Job] = []


class Backups(QObject):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._context = context
        self._job: Job | None = None
        self._covered: object = None
        self._warned = False
        self._timer = QTimer(self, interval=_EVERY_MS)
        self._timer.timeout.connect(self.back_up)
        self._timer.start()
        context.closing.connect(self._closing)

    @property
    def running(self) -> bool:
        return bool(self._job and self._job.running)

    def back_up(self) -> None:
        # Items are left until they have stopped arriving.
        path, with_items = self._context.workspace.path, not self._context.jobs
        # A drive that has gone is reported when there is something to save.
        with suppress(OSError):
            due = (path.stat().st_mtime_ns, with_items)
            if due != self._covered and not self.running:
                self._covered = due
                work = "data_store.backups.making:back_up"
                self._job = Job("Backing up", work, (path, with_items), None, self._failed)

    def _failed(self, cause: str) -> None:
        self._covered = None
        # A sitter is not interrupted: it fails again after the sitting, if it still matters.
        if not self._context.closed_because:
            self._warn(self._context.window, cause)

    def _closing(self) -> None:
        self._timer.stop()
        if self._job:
            self._job.abandon()
        path = self._context.workspace.path
        try:
            size = path.stat().st_size
            if size > _COPIED_AT_ONCE_BYTES:
                # Python waits for its process, so it ends even if this was the last window.
                _parting[:] = [job for job in _parting if job.running]
                work, with_items = "data_store.backups.making:back_up_unwatched", size < _QUICKLY_COPIED_BYTES
                _parting.append(Job("Backing up", work, (path, with_items), None, partial(self._warn, None)))
            else:
                from data_store.backups.making import back_up

                back_up(path, with_items=True)
        except (UserError, OSError) as error:
            self._warn(None, in_words(error) or "")

    def _warn(self, parent: QWidget | None, cause: str) -> None:
        if not self._warned:
            self._warned = True
            tell(parent, "A backup could not be made.", cause, problem=True)
