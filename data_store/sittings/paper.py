"""All that a sitting window is given. It leads to no key, tier or trace."""

from pathlib import Path
from typing import NamedTuple, Protocol

from data_store.sittings.clock import Clock
from data_store.sittings.conditions import Tool
from data_store.sittings.sitting import Background, Draft, Sitting
from task_packs.model.attempts import Ending
from task_packs.model.instances import Instance


class Question(NamedTuple):
    instance: Instance
    clock: Clock
    draft: Draft


class Paper(Protocol):
    sitting: Sitting
    background: Background
    """As last given, to fill in the form."""
    consented: bool
    answered: int
    begun: bool
    """The next item has been opened before."""
    folder: Path
    """For the workbooks that go out to Excel."""

    def consent(self, background: Background) -> None: ...

    def minutes_for_next(self) -> float | None:
        """None once no item is left."""

    def kinds_of_item(self) -> tuple[bool, bool]:
        """Whether any item is worked from its exhibits, and whether any at the underwriting desk."""

    def peek(self) -> Question | None:
        """The next item, to prepare out of sight. Nothing is recorded."""

    def open_next(self) -> Question | None: ...

    def save(self, clock: Clock, draft: Draft | None = None) -> None: ...

    def submit(self, ending: Ending, clock: Clock, draft: Draft) -> None: ...

    def finish(self, tools: tuple[Tool, ...], note: str) -> None:
        """An item that is still open is abandoned."""
