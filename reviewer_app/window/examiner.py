"""Asks, after a fault that nothing explains, whether the workspace is damaged."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from data_store.failures import Damaged
from data_store.integrity import GLANCED_UP_TO_BYTES
from reviewer_app.error_log import in_words
from reviewer_app.window.jobs import Job


class Examiner:
    """It looks once, since faults recur. A large workspace is looked at in a job, which calls `found`."""

    def __init__(self, path: Path, found: Callable[[Damaged], object]) -> None:
        self.path, self._found = path, found
        self.damage: Damaged | None = None
        self._looked = False
        self._job: Job | None = None

    def cause_of(self, error: BaseException) -> BaseException:
        if in_words(error):
            return error
        from data_store.examination import damage_in

        if not self._looked:
            self._looked = True
            with suppress(OSError):
                if self.path.stat().st_size <= GLANCED_UP_TO_BYTES:
                    self.damage = damage_in(self.path)
                else:
                    self._job = Job("Checking", damage_in, (self.path,), self._done, None)
        return self.damage or error

    def stop(self) -> None:
        if self._job:
            self._job.abandon()

    def _done(self, damage: Damaged | None) -> None:
        if damage:
            self.damage = damage
            self._found(damage)
