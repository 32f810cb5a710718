"""How far a baseline has got."""

from collections import Counter
from typing import NamedTuple

from data_store.sittings.baseline import Baseline
from data_store.sittings.dealing import shortfall
from data_store.workspace import Workspace


class Coverage(NamedTuple):
    """Of one task, in answers."""

    task: str
    area: str
    wanted: int
    answered: int
    """Those that fill one of the places wanted."""
    out: int
    """In someone's sitting."""
    to_give_out: int
    excluded: int


def coverage(workspace: Workspace, baseline: Baseline) -> list[Coverage]:
    plan, lacking = baseline.plan, shortfall(workspace, baseline.plan)
    waiting = Counter(slot.item for state in baseline.sittings for slot in state.to_come)
    excluded = Counter(sat.task for sat in baseline.attempts if sat.excluded)
    found = []
    for task, area in sorted({(slot.task, slot.area) for slot in plan.slots}):
        items = [slot.item for slot in plan.slots if (slot.task, slot.area) == (task, area)]
        wanted, short = len(items) * plan.answers_wanted, sum(lacking[item] for item in items)
        out = sum(min(waiting[item], plan.answers_wanted) for item in items)
        found.append(Coverage(task, area, wanted, wanted - short - out, out, short, excluded.pop(task, 0)))
    return found
