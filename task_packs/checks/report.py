"""The results of checking a pack, and how they are put into words."""

from collections import Counter

import msgspec

from task_packs.checks.results import NAMES, Result, Status
from task_packs.model.wording import counted

HEADINGS = ("Result", "Task", "Tier", "Check", "Finding")


class Report(msgspec.Struct, frozen=True):
    pack: str
    items: int
    unaudited: int
    """Items that are not from a built-in task, so that checks 1 to 8 could not be run on them."""
    passed: int
    too_few_items: int
    failed: int
    results: list[Result]

    @property
    def headline(self) -> str:
        outcome = f"{counted(self.failed, 'check')} failed" if self.failed else "No check failed"
        return f"{outcome} on {counted(self.items, 'item')}."

    def caveats(self) -> list[str]:
        """What the results do not settle."""
        said = []
        if self.too_few_items:
            checks = counted(self.too_few_items, "check")
            said.append(f"{checks} had too few items to tell. About 2,000 items a task and tier settle them.")
        if self.unaudited:
            items = counted(self.unaudited, "item")
            said.append(f"Checks 1 to 8 were not run on {items}: they need the task's own method.")
        return said

    def tally(self) -> list[tuple[str, list[int]]]:
        """Each check that was made, with its count of each status."""
        counts = Counter((result.check, result.status) for result in self.results)
        made = {result.check: _named(result) for result in self.results}
        checks = [check for check in NAMES | made if check in made]
        return [(made[check], [counts[check, status] for status in Status]) for check in checks]


def as_row(result: Result) -> tuple[str, ...]:
    """Under `HEADINGS`."""
    return (
        result.status.capitalize(),
        result.task or "All",
        str(result.tier or ""),
        _named(result),
        result.text,
    )


def _named(result: Result) -> str:
    """A pack may record margins for checks of its own, which have no number."""
    return f"{result.check}. {result.name}" if result.check in NAMES else result.name
