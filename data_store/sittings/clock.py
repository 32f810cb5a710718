"""One item's clock. It is handed elapsed time, so the time of day can neither add to it nor take from it."""

import sys
import time
from typing import Literal

from msgspec.structs import replace

from task_packs.model.forms import Answer
from task_packs.model.identity import Value

LONGEST_TICK = 5.0
"""Seconds. Ticks come several times a second, so a longer wait means that the computer slept."""

EventKind = Literal["pause", "gap", "excel"]


class Event(Value, frozen=True):
    kind: EventKind
    used: float
    """What the clock showed."""
    seconds: float | None = None
    """How long a pause or gap lasted, where the program was running to measure it."""


class Clock(Value, frozen=True):
    limit: float
    """Seconds, like every time here."""
    hard_stop: bool = False
    used: float = 0.0
    paused: bool = False
    events: tuple[Event, ...] = ()
    timed: Answer | None = None
    """The answer that stood at the limit, once that is reached."""

    @property
    def expired(self) -> bool:
        return self.timed is not None

    @property
    def near_end(self) -> bool:
        return not self.expired and self.limit - self.used <= min(max(self.limit / 10, 60), self.limit / 2)

    @property
    def in_excel(self) -> bool:
        return any(event.kind == "excel" for event in self.events)

    def tick(self, elapsed: float, standing: Answer) -> "Clock":
        """`standing` is the answer as it was throughout the time that has elapsed."""
        if self.paused:
            *earlier, last = self.events
            if last.seconds is None:
                return self
            return replace(self, events=(*earlier, replace(last, seconds=last.seconds + elapsed)))
        if elapsed > LONGEST_TICK:
            # It waits for the sitter, unless they may wake the computer straight into Excel.
            return replace(self._with("gap", elapsed), paused=not self.in_excel)
        used = min(self.used + elapsed, self.limit) if self.hard_stop else self.used + elapsed
        return replace(
            self, used=used, timed=standing if used >= self.limit and not self.expired else self.timed
        )

    def pause(self) -> "Clock":
        return self if self.paused else replace(self._with("pause", 0.0), paused=True)

    def resume(self) -> "Clock":
        return replace(self, paused=False)

    def reopened(self) -> "Clock":
        """After a crash or a closed window. It waits, stopped, for the sitter."""
        return replace(self._with("gap", None), paused=True)

    def sent_to_excel(self) -> "Clock":
        return self if self.in_excel else self._with("excel", None)

    def interrupted(self, *, pausing: bool) -> bool:
        """Whether it stopped while the item was out in Excel, or at all where pausing is not allowed."""
        kinds = [event.kind for event in self.events]
        watched = kinds if not pausing else kinds[kinds.index("excel") :] if self.in_excel else []
        return any(kind != "excel" for kind in watched)

    def _with(self, kind: EventKind, seconds: float | None) -> "Clock":
        return replace(self, events=(*self.events, Event(kind, self.used, seconds)))


def steady_seconds() -> float:
    """A monotonic time that runs on through sleep, so that a sleep shows as a long tick."""
    if sys.platform == "win32":
        return time.monotonic()
    if sys.platform == "linux":
        return time.clock_gettime(time.CLOCK_BOOTTIME)
    return time.clock_gettime(time.CLOCK_MONOTONIC)
