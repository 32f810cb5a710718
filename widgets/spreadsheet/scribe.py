"""Keeps an Excel file of the workbook, for saving. A large one is written by a helper."""

from collections.abc import Callable
from functools import partial

from task_packs.model.errors import UserError
from widgets.spreadsheet.calculator import Calculator
from widgets.spreadsheet.documents import to_xlsx
from widgets.spreadsheet.helper import Helper

_QUICK_CELLS = 4000
"""About 30 ms."""


class Scribe:
    def __init__(self, document: bytes, calculator: Calculator) -> None:
        self.helper: Helper[bytes] = Helper()
        self._document, self._calculator = document, calculator
        self._xlsx: bytes | None = None
        self._quick = True
        self._version = self._written = self._asked = 0

    @property
    def behind(self) -> bool:
        return self._written < self._version

    def follow(self, document: bytes, cells: int) -> None:
        """The document or its results have changed."""
        self._document, self._quick = document, cells <= _QUICK_CELLS
        self._version += 1

    def latest(self) -> bytes | None:
        """Without waiting, so it may be `behind`. None until something changes."""
        if self.behind and self._quick:
            return self.now()
        self.keep_up()
        return self._xlsx

    def now(self) -> bytes:
        if self.behind or self._xlsx is None:
            # First, so that a fault in the engine is met once for each change, not at every save.
            self._written = self._version
            self._xlsx = self._work()()
        return self._xlsx

    def keep_up(self) -> bool:
        """Whether the helper is writing."""
        try:
            if (xlsx := self.helper.take()) and self._asked > self._written:
                self._xlsx, self._written = xlsx, self._asked
        except UserError:
            # A wait is better than unsaved work.
            self.now()
        if self.behind and not self._quick and not self.helper.busy:
            self._asked = self._version
            self.helper.ask(self._work())
        return self.helper.busy

    def _work(self) -> Callable[[], bytes]:
        known = self._calculator
        results, spills = (dict(known.results), known.spills) if known.current else ({}, {})
        return partial(to_xlsx, self._document, results, spills)
