"""What holds of the find tasks' generated items."""

from functools import cache

import pytest
from msgspec.structs import replace

from task_packs.model.exhibits import Prose
from task_packs.model.verdicts import Outcome
from task_packs.scoring.marking import mark
from task_packs.tasks.draws import Draw
from task_packs.tasks.generation import generate_entry
from task_packs.tasks.kit.triangles import as_array, diagonal, link_ratios
from task_packs.tasks.registry import all_tasks
from task_packs.tasks.scripted import scripted_attempt
from task_packs.tasks.task import Solver

TASKS = [task.id for task in all_tasks().values() if task.kind == "find" and task.pack == "actuarial"]


@cache
def hand(task, tier):
    """Twenty items are one whole deal of the conditions."""
    return [generate_entry(Draw(11, task, tier, number)) for number in range(20)]


def right(entry, solver):
    [verdict] = mark(entry.instance, entry.key, scripted_attempt(entry.instance, solver))
    return verdict.outcome is Outcome.CORRECT


def with_cells(instance, exhibit_id, change):
    """`change` takes a row by column id, and gives the cells to replace."""
    table = instance.exhibit(exhibit_id)
    edited = replace(table, rows=tuple(tuple((row | change(row)).values()) for row in table.records()))
    return replace(instance, exhibits=tuple(edited if e is table else e for e in instance.exhibits))


@pytest.mark.parametrize("tier", [1, 2, 3])
@pytest.mark.parametrize("task", TASKS)
def test_a_hand_holds_every_condition_and_the_solvers_score_as_meant(task, tier):
    entries = hand(task, tier)
    conditions = [entry.key.answer["condition"] for entry in entries]
    assert set(conditions) == {"none", *all_tasks()[task].plantable[tier]}
    assert conditions.count("none") == 6
    for entry, condition in zip(entries, conditions, strict=True):
        assert right(entry, Solver.REFERENCE)
        assert right(entry, Solver.ALWAYS_CORRECT) == (condition == "none")
        assert (entry.key.variant == "decoy") == (tier == 3 and condition == "none")
        assert not (entry.key.variant == "trap" and right(entry, Solver.DIRECT))
        memo = entry.instance.exhibits[-1]
        assert isinstance(memo, Prose)
        assert 150 <= len(memo.text.split()) <= 350


def test_every_condition_is_planted_at_some_tier():
    for task in map(all_tasks().get, TASKS):
        assert {c for tier in task.plantable.values() for c in tier} == {c.id for c in task.conditions}


@pytest.mark.parametrize("task", TASKS)
def test_the_right_condition_in_the_wrong_place_is_not_correct(task):
    entry = next(entry for entry in hand(task, 3) if entry.key.variant == "trap")
    field = next(field for field in entry.instance.form[1:] if field.id in entry.key.answer)
    elsewhere = next(option.id for option in field.options if option.id not in entry.key.answer.values())
    attempt = scripted_attempt(entry.instance, Solver.REFERENCE)
    moved = replace(attempt, answer=attempt.answer | {field.id: elsewhere})
    assert mark(entry.instance, entry.key, moved)[0].outcome is not Outcome.CORRECT


@pytest.mark.parametrize(
    ("task", "variant", "exhibit", "change"),
    [
        ("PRC-03", "trap", "relativities", lambda row: {"frequency": 1, "severity": 1}),
        ("CLM-01", "decoy", "history", lambda row: {"prior_end": None}),
        ("CLM-01", "trap", "watch_list", lambda row: {"owner": f"Not {row['owner']}"}),
        ("REG-01", "trap", "definitions", lambda row: {"inputs": "Years licensed"}),
        ("RSV-02", "decoy", "movements", lambda row: {"amount": 0} if "error" in row["kind"] else {}),
    ],
)
def test_changing_only_the_second_source_changes_the_answer_and_fails_the_audit(
    task, variant, exhibit, change
):
    for entry in (entry for entry in hand(task, 3) if entry.key.variant == variant):
        edited = with_cells(entry.instance, exhibit, change)
        assert scripted_attempt(edited, Solver.REFERENCE).answer != entry.key.answer
        assert "Key from exhibits" in dict(all_tasks()[task].audit(edited, entry.key))


@pytest.mark.parametrize(
    ("task", "exhibit", "column"),
    [("RSV-01", "sheet", "ultimate"), ("PRC-03", "segments", "first"), ("PRC-07", "one_way", "claims")],
)
def test_exhibits_that_do_not_foot_fail_the_audit(task, exhibit, column):
    entry = hand(task, 2)[0]
    edited = with_cells(entry.instance, exhibit, lambda row: {column: row[column] + 2})
    assert "Exhibits reconcile" in dict(all_tasks()[task].audit(edited, entry.key))


@pytest.mark.parametrize("tier", [1, 2])
def test_a_change_of_speed_moves_paid_links_with_the_closure_rate_and_leaves_reported_alone(tier):
    for entry in hand("RSV-02", tier):
        if entry.key.answer["condition"] != "settlement_speed_change":
            continue
        paid, reported, closed, counts = (
            as_array(entry.instance.exhibit(name))
            for name in ("paid", "reported", "closed_count", "reported_count")
        )
        back = int(entry.instance.exhibit("paid").origins[-1]) - int(entry.key.answer["calendar_year"])

        def step(values, back=back):
            return diagonal(values, back)[0] / diagonal(values, back + 1)[0] - 1

        paid_step = step(link_ratios(paid), back + 1)
        assert paid_step * step(closed / counts) > 0
        assert abs(step(link_ratios(reported), back + 1)) < 0.07 < abs(paid_step)
