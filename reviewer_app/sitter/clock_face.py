"""The time left, as the sitter sees it."""

import math

from PySide6.QtWidgets import QWidget

from data_store.sittings.clock import Clock
from widgets.parts import label, row
from widgets.theme import font


def in_minutes(minutes: float) -> str:
    return f"{minutes:g} minute{'s' * (minutes != 1)}"


class ClockFace(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.digits, self.words = label(role="clock"), label(role="muted")
        self.digits.setFont(font("figures"))
        self.setLayout(row(self.digits, self.words, spacing=10))

    def show_clock(self, clock: Clock) -> None:
        left = clock.limit - clock.used
        minutes, seconds = divmod(math.ceil(left) if left > 0 else int(-left), 60)
        self.digits.setText(f"{'+' * (left < 0)}{minutes:02}:{seconds:02}")
        words = "time is up" if clock.hard_stop else "in overtime"
        if not clock.expired:
            words = f"left of {in_minutes(clock.limit / 60)}" + ": nearly time" * clock.near_end
        self.words.setText(words)
        if self.digits.property("late") != (late := clock.near_end or clock.expired):
            self.digits.setProperty("late", late)
            self.digits.style().polish(self.digits)
