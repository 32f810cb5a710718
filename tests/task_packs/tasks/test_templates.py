"""The three solve tasks."""

from collections import Counter

import pytest

from task_packs.model.verdicts import Outcome
from task_packs.scoring.scorer import score_answer
from task_packs.tasks.draws import Draw
from task_packs.tasks.generation import generate_entry
from task_packs.tasks.registry import all_tasks
from task_packs.tasks.task import Solver


def six(task_id):
    [tier] = all_tasks()[task_id].minutes
    return [generate_entry(Draw(11, task_id, tier, number)) for number in range(6)]


def test_each_class_of_anomaly_is_found_as_often_as_it_is_planted():
    found = Counter(entry.key.answer["pattern"] for entry in six("IB-DIAG"))
    assert found == {"accident_year": 2, "development_age": 2, "calendar_year": 2}


@pytest.mark.parametrize("task_id", ["IB-RE", "IB-ULT"])
def test_every_slip_is_wrong_and_is_named(task_id):
    task = all_tasks()[task_id]
    seen = set()
    for entry in six(task_id):
        form, key = entry.instance.form, entry.key
        for slip in key.slips:
            verdict = score_answer(form, key, slip.answer)
            assert (verdict.outcome, verdict.slip) == (Outcome.INCORRECT, slip.id)
            seen.add(slip.id)
        assert (
            score_answer(form, key, task.solve(entry.instance, Solver.DIRECT, 0).answer).slip == task.direct
        )
    assert seen == set(task.slips)


def test_summing_rounded_years_passes_the_chain_ladder_template():
    for entry in six("IB-ULT"):
        total = 1000 * sum(round(ultimate) for [ultimate] in entry.key.answer["ultimates"])
        assert score_answer(entry.instance.form, entry.key, {"total": total}).outcome is Outcome.CORRECT
