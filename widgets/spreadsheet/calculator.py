"""Keeps a document's results up to date, in a helper, and knows when they are not."""

from functools import partial

from task_packs.model.errors import UserError
from widgets.spreadsheet.areas import Area, Cell
from widgets.spreadsheet.calculation import Calculated, Result, Touched, calculate
from widgets.spreadsheet.helper import Helper

_STUCK_SECONDS = 1.0


class Calculator:
    def __init__(self) -> None:
        self.helper: Helper[Calculated] = Helper()
        self.results: dict[Cell, Result] = {}
        self.spills: dict[Cell, Area] = {}
        self.stopped = ""
        """Why the results are out of date and will stay so."""
        self._waiting: bytes | None = None
        self._touched: Touched = None
        """Since the helper was last asked."""
        self._asked: Touched = None
        self._mended = False

    @property
    def current(self) -> bool:
        return not (self.helper.busy or self.stopped)

    def follow(self, document: bytes, touched: Touched) -> None:
        self._mended |= self.helper.busy and _may_mend(touched, self._asked)
        self._touched = None if touched is None or self._touched is None else self._touched + touched
        self._waiting, self.stopped = document, ""
        self._ask()

    def collect(self, patience: float | None = 0) -> bool:
        """Whether it has just finished, or given up."""
        try:
            while done := self.helper.take(patience):
                if done.afresh:
                    self.results = {}
                for cell, result in done.results.items():
                    if result is None:
                        self.results.pop(cell, None)
                    else:
                        self.results[cell] = result
                self.spills = done.spills
                self._ask()
                if self.current:
                    return True
        except UserError as error:
            if not self._waiting:
                self.stop(str(error))
                return True
        if self._waiting and (
            not self.helper.busy or (self._mended and self.helper.seconds > _STUCK_SECONDS)
        ):
            self.helper.stop()
            self._touched = None
            self._ask()
        return False

    def stop(self, why: str = "") -> None:
        self.helper.stop()
        self._waiting = self._touched = None
        self.stopped = f"Calculation stopped. {why}".strip()

    def _ask(self) -> None:
        if self._waiting and not self.helper.busy:
            self.helper.ask(partial(calculate, self._waiting, self._touched))
            self._waiting, self._asked, self._touched = None, self._touched, []
            self._mended = False


def _may_mend(touched: Touched, running: Touched) -> bool:
    """A change to the very cells being worked out may be putting a runaway right, so it does not wait."""
    if touched is None or running is None:
        return touched is None
    return any(sheet == other and area.meets(cells) for sheet, area in touched for other, cells in running)
