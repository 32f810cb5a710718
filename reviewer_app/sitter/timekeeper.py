"""Feeds one item's clock, and saves it with the draft every second."""

from collections.abc import Callable

from PySide6.QtCore import QObject, QTimer, Signal

from data_store.sittings.clock import Clock, steady_seconds
from data_store.sittings.sitting import Draft
from task_packs.model.errors import UserError
from task_packs.model.forms import Answer

_TICK_MS = 200
_SAVE_SECONDS = 1.0

Save = Callable[[Clock, Draft | None], None]


class Timekeeper(QObject):
    ticked = Signal()
    saved = Signal(str)
    """Empty when all is saved; otherwise why it is not."""

    def __init__(self, clock: Clock, draft: Draft, gather: Callable[[], Draft], save: Save) -> None:
        super().__init__()
        self.clock = clock
        self._gather, self._save = gather, save
        self._standing = draft.answer
        self._kept = (clock, draft)
        self._last: float | None = None
        self._unsaved = 0.0
        self._ticks = QTimer(self, interval=_TICK_MS)
        self._ticks.timeout.connect(self.tick)

    def start(self, clock: Clock) -> None:
        self.clock, self._kept = clock, (clock, self._kept[1])
        self._last = steady_seconds()
        self._ticks.start()
        self.ticked.emit()

    def stop(self) -> None:
        self._last = None
        self._ticks.stop()

    def tick(self) -> None:
        self._advance()
        if self._unsaved >= _SAVE_SECONDS:
            self.save()
        self.ticked.emit()

    def answer_is(self, answer: Answer) -> None:
        """The time up to now belongs to the answer that stood before."""
        self._advance()
        self._standing = answer

    def change(self, how: Callable[[Clock], Clock]) -> None:
        self._advance()
        self.clock = how(self.clock)
        self.save()
        self.ticked.emit()

    def save(self) -> bool:
        """If the disk refuses, everything stays in the window, and the next second tries again."""
        if self._last is None:
            return True
        self._advance()
        self._unsaved, draft = 0.0, self._gather()
        if (self.clock, draft) != self._kept:
            try:
                self._save(self.clock, None if draft == self._kept[1] else draft)
            except (UserError, OSError) as error:
                self.saved.emit(str(error))
                return False
            self._kept = (self.clock, draft)
        self.saved.emit("")
        return True

    def _advance(self) -> None:
        if self._last is not None:
            before, self._last = self._last, steady_seconds()
            self._unsaved += self._last - before
            self.clock = self.clock.tick(self._last - before, self._standing)
