"""What holds for every built-in task at every tier."""

import pytest

from task_packs.model.attempts import Ending
from task_packs.model.exhibits import Prose, tables_of
from task_packs.model.verdicts import Outcome
from task_packs.packs.reading import open_pack
from task_packs.packs.writing import write_pack
from task_packs.scoring.marking import mark
from task_packs.tasks.draws import Draw
from task_packs.tasks.generation import generate_entry, pack_info
from task_packs.tasks.registry import all_tasks
from task_packs.tasks.scripted import scripted_attempt
from task_packs.tasks.task import Solver

TASKS_AND_TIERS = [(task.id, tier) for task in all_tasks().values() for tier in task.minutes]


def assert_points_at_something(evidence, instance, key):
    exhibits = {exhibit.id: exhibit for exhibit in (*instance.exhibits, *key.exhibits)}
    exhibit = exhibits[evidence.exhibit] if evidence.exhibit else Prose("", "", instance.question)
    if isinstance(exhibit, Prose):
        assert evidence.quote in exhibit.text
        assert not evidence.cells
    elif evidence.cells:
        [table] = [table for table in tables_of(exhibit) if evidence.table in ("", table.id)]
        columns = {column.id for column in table.columns}
        assert all(0 <= row < len(table.rows) and column in columns for row, column in evidence.cells)


@pytest.mark.parametrize(("task_id", "tier"), TASKS_AND_TIERS)
def test_items_survive_a_pack_and_every_solver_attempts_them(tmp_path, task_id, tier):
    task = all_tasks()[task_id]
    made = [generate_entry(Draw(7, task_id, tier, number)) for number in range(3)]
    assert generate_entry(Draw(7, task_id, tier, 0)).instance.item_id == made[0].instance.item_id

    write_pack(tmp_path / "pack.zip", pack_info(task.pack, 7), made)
    with open_pack(tmp_path / "pack.zip") as source:
        read = list(source.entries)

    for before, after in zip(made, read, strict=True):
        instance, key = after.instance, after.key
        assert (instance.item_id, key.revision) == (before.instance.item_id, before.key.revision)
        assert (key.tier, key.minutes) == (tier, task.minutes[tier])
        assert key.working
        assert list(task.audit(instance, key)) == []
        pointers = [*(key.planted.evidence if key.planted else ())]
        pointers += [evidence for step in key.working for evidence in step.evidence]
        pointers += [rule.evidence for rule in key.rules if rule.evidence]
        for evidence in pointers:
            assert_points_at_something(evidence, instance, key)
        attempts = {solver: scripted_attempt(instance, solver) for solver in Solver}
        assert all(attempt.steps and attempt.ending is Ending.FINISHED for attempt in attempts.values())
        outcomes = {solver: mark(instance, key, attempt)[0].outcome for solver, attempt in attempts.items()}
        assert outcomes[Solver.REFERENCE] is Outcome.CORRECT
        assert Outcome.UNSCORED not in outcomes.values()
