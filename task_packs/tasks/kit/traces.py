"""Traces for the scripted solvers. They hold what the solver computed, and no tool calls: it has no tools."""

from collections.abc import Iterable
from typing import Any

from task_packs.model.attempts import Step
from task_packs.model.exhibits import Table, format_cell
from task_packs.model.forms import Answer, Field, Grid, label_with_unit, show_value
from task_packs.model.instances import Instance
from task_packs.model.keys import Working
from task_packs.tasks.task import Solution


def solution(
    instance: Instance, answer: Answer, working: Iterable[Working], conclusion: str = ""
) -> Solution:
    """The question, a step for each piece of working, and the answer in the form's words."""
    steps = [Step("user", instance.question, "Question")]
    for step in working:
        title, shown = (step.table.title, f"\n\n{markdown(step.table)}") if step.table else ("", "")
        steps.append(Step("assistant", step.text + shown, title))
    lines = [
        f"- **{label_with_unit(field)}:** {_shown(field, answer[field.id])}"
        for field in instance.form
        if answer.get(field.id) is not None
    ]
    steps.append(Step("assistant", "\n".join((conclusion, "", *lines)).strip(), "Answer"))
    return Solution(answer, tuple(steps))


def markdown(table: Table) -> str:
    rows = [
        [column.title for column in table.columns],
        ["---" if column.kind in ("text", "date") else "--:" for column in table.columns],
        *(list(map(format_cell, row, table.columns)) for row in table.rows),
    ]
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def _shown(field: Field, value: Any) -> str:
    if not isinstance(field, Grid):
        return show_value(field, value)
    return "; ".join(f"{name}: {show_value(field, row)}" for name, row in zip(field.rows, value, strict=True))
