"""What the Sittings screen shows, read without Qt so that another process can do it."""

from collections.abc import Callable
from typing import NamedTuple

from data_store.benchmark.content import as_json
from data_store.people import Person, people
from data_store.records.record import PersonId
from data_store.sittings.baseline import Baseline, baselines
from data_store.sittings.coverage import Coverage, coverage
from data_store.sittings.free_text import Waiting, waiting
from data_store.sittings.outlook import Rival, rivals
from data_store.sittings.plan import Plan
from data_store.sittings.states import State, awaiting
from data_store.workspace import Workspace


class Overview(NamedTuple):
    tasks: list[tuple[str, str]]
    """Each with its title."""
    own: list[State]
    to_mark: list[Waiting]
    baselines: list[Baseline]
    coverage: dict[str, list[Coverage]]
    """By the id of each formal plan, as are the rivals."""
    rivals: dict[str, list[Rival]]
    people: dict[PersonId, Person]
    item_names: dict[int, str]

    @property
    def unscored(self) -> bool:
        """Whether some response has yet to be made an attempt, as after a crash."""
        return any(len(b.attempts) < sum(len(s.responses) for s in b.sittings) for b in self.baselines)


def read_overview(workspace: Workspace, person: PersonId, blind: bool) -> Overview:
    found = baselines(workspace)
    formal = [baseline for baseline in found if not baseline.plan.informal]
    tasks = "SELECT task, max(iif(authored, title, '')) FROM item WHERE task <> '' GROUP BY task"
    named = "SELECT n, name FROM item_row WHERE n IN (SELECT value FROM json_each(?))"
    return Overview(
        tasks=workspace.rows(tasks),
        own=awaiting(workspace, person),
        to_mark=[] if blind else waiting(workspace, person),
        baselines=found,
        coverage={baseline.plan.id: coverage(workspace, baseline) for baseline in formal},
        rivals={baseline.plan.id: rivals(workspace, baseline.plan) for baseline in formal},
        people=people(workspace),
        item_names=dict(workspace.rows(named, (as_json([sat.item for b in found for sat in b.attempts]),))),
    )


def draw_with_rivals(workspace: Workspace, draw: Callable[[], Plan]) -> tuple[Plan, list[Rival]]:
    plan = draw()
    return plan, rivals(workspace, plan)
