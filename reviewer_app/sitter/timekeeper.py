"""Feeds one item's clock, and saves it with the draft every second."""

from collections.abc import Callable

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from data_store.sittings.clock import Clock, steady_seconds
from data_store.sittings.sitting import Draft
from task_packs.model.errors import UserError
from task_packs.model.forms import Answer

_TICK_MS = 200
_SAVE_MS = 1000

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
        self._ticks = QTimer(self, interval=_TICK_MS)
        self._ticks.timeout.connect(self.tick)
        self._saves = QTimer(self, interval=_SAVE_MS, timerType=Qt.TimerType.PreciseTimer)
        self._saves.timeout.connect(self.save)

    def start(self) -> None:
        self._last = steady_seconds()
        self._ticks.start()
        self._saves.start()
        self.ticked.emit()

    def stop(self) -> None:
        self._last = None
        self._ticks.stop()
        self._saves.stop()

    def tick(self) -> None:
        self._advance()
        self.ticked.emit()

    def answer_is(self, answer: Answer) -> None:
        """The time up to now belongs to the answer that stood before."""
        self._advance()
        self._standing = answer

    def change(self, how: Callable[[Clock], Clock]) -> None:
        self._advance()
        self.clock = how(self.clock)
        self.ticked.emit()
        self.save()

    def save(self) -> bool:
        """If the disk refuses, everything stays in the window, and the next second tries again."""
        if self._last is None:
            return True
        self._advance()
        draft = self._kept[1]
        try:
            draft = self._gather()
        finally:
            # A fault in a tool must not keep the time used from being saved.
            trouble = self._write(draft)
            self.saved.emit(trouble)
        return not trouble

    def _write(self, draft: Draft) -> str:
        if (self.clock, draft) != self._kept:
            try:
                self._save(self.clock, None if draft == self._kept[1] else draft)
            except (UserError, OSError) as error:
                return str(error)
            self._kept = (self.clock, draft)
        return ""

    def _advance(self) -> None:
        if self._last is not None:
            before, self._last = self._last, steady_seconds()
            self.clock = self.clock.tick(self._last - before, self._standing)
