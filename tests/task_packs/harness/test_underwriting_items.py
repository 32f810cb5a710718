"""The underwriting tools and the junior go through the same loop as Python does."""

import json

import pytest

from task_packs.environments.registry import toolbox_for
from task_packs.harness.prompt import LAST_ROUND
from task_packs.harness.settings import Delivery
from task_packs.model.verdicts import Outcome
from task_packs.scoring.marking import mark
from task_packs.tasks.draws import Draw
from task_packs.tasks.generation import generate_entry
from task_packs.tasks.registry import all_tasks
from task_packs.tasks.scripted import scripted_attempt
from task_packs.tasks.task import Solver
from tests.task_packs.harness.endpoint import calls, says
from tests.task_packs.harness.fixtures import attempt_at, run_on

TASKS = [task for task in all_tasks().values() if task.pack == "underwriting"]


def entry_of(task):
    return generate_entry(Draw(1, task.id, max(task.minutes), 0))


def tool_steps(attempt):
    return [(s.kind, s.tool, s.title, s.text) for s in attempt.steps if s.kind in ("call", "result")]


def marks(entry, attempt):
    verdicts = mark(entry.instance, entry.key, attempt)
    return [(v.scorer, v.outcome, v.score, [finding.mode for finding in v.findings]) for v in verdicts]


@pytest.mark.parametrize(
    ("delivery", "solver"), [(Delivery.NATIVE, Solver.REFERENCE), (Delivery.JSON_TEXT, Solver.CARELESS)]
)
@pytest.mark.parametrize("task", TASKS, ids=lambda task: task.id)
def test_a_model_that_works_as_a_scripted_solver_does_gets_its_marks(endpoint, task, delivery, solver):
    entry = entry_of(task)
    scripted = scripted_attempt(entry.instance, solver)
    takes = {tool.name: tool.arguments for tool in toolbox_for(entry.instance).tools}
    asked = [(s.tool, dict.fromkeys(takes[s.tool], s.text)) for s in scripted.steps if s.kind == "call"]
    script = [
        calls(name, given) if delivery is Delivery.NATIVE else says({"tool": name, "arguments": given})
        for name, given in asked
    ]
    attempt = attempt_at(
        endpoint, *script, says(scripted.answer), instance=entry.instance, delivery=delivery, python=True
    )
    assert tool_steps(attempt) == tool_steps(scripted)
    assert marks(entry, attempt) == marks(entry, scripted)
    assert solver is Solver.CARELESS or marks(entry, attempt)[0][1] is Outcome.CORRECT
    first = endpoint.requests[0]
    shown = "".join(message["content"] for message in first["messages"])
    # The careless solver may ask for what the junior has already said.
    held_back = [
        s.text for s in scripted_attempt(entry.instance, Solver.REFERENCE).steps if s.kind == "result"
    ]
    assert not any(text in shown for text in held_back) and "Run Python" not in json.dumps(first)


def test_tools_go_off_once_the_items_own_allowance_of_calls_is_used(endpoint):
    instance = entry_of(TASKS[0]).instance
    attempt_at(endpoint, calls("list_tables", {}), instance=instance, repair=False)
    last = endpoint.requests[-1]
    assert len(endpoint.requests) == toolbox_for(instance).max_calls + 1
    assert (last["tool_choice"], last["messages"][-1]["content"]) == ("none", LAST_ROUND)


def test_with_no_tools_an_item_that_needs_them_is_passed_over(endpoint):
    run, kept = run_on(endpoint, [entry_of(TASKS[0]).instance], delivery=Delivery.NONE)
    assert (run.passed_over, kept, endpoint.requests) == (1, [], [])
