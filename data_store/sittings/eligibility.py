"""What a person's exposure rules out."""

from collections.abc import Iterable

from data_store.exposure import Exposure, exposures
from data_store.records.record import PersonId
from data_store.sittings.conditions import Conditions
from data_store.sittings.sitting import Slot
from data_store.workspace import Workspace


class Seen:
    def __init__(self, found: Iterable[Exposure]) -> None:
        self._levels: dict[str, set[str]] = {}
        self._tasks: set[tuple[str, str]] = set()
        for exposure in found:
            self._levels.setdefault(exposure.identity, set()).add(exposure.level)
            if exposure.level in ("key", "sent"):
                self._tasks.add((exposure.benchmark, exposure.task))

    @staticmethod
    def by(workspace: Workspace, person: PersonId) -> "Seen":
        return Seen(exposures(workspace, person))

    def levels(self, slot: Slot) -> set[str]:
        """Of exposure to any revision of the item."""
        return self._levels.get(slot.identity, set())

    def knows_task(self, slot: Slot) -> bool:
        """One key teaches a task's trap."""
        return (slot.benchmark, slot.task) in self._tasks

    def allows(self, slot: Slot, conditions: Conditions) -> bool:
        return not self.levels(slot) and (conditions.seen_tasks or not self.knows_task(slot))
