"""Adds a scripted solver's attempts to a workspace."""

from pathlib import Path

from data_store.benchmark.items import load_item
from data_store.benchmark.marks import add_attempts
from data_store.workspace import Workspace
from reviewer_app.runs.choice import Chosen, chosen_items, repeated
from reviewer_app.runs.summary import Summary
from task_packs.model.attempts import Ending, Taker
from task_packs.model.errors import UserError
from task_packs.model.progress import Progress, quiet
from task_packs.tasks.scripted import scripted_attempt
from task_packs.tasks.task import Solver

_BATCH = 100


def run_scripted(path: Path, name: str, chosen: Chosen, progress: Progress = quiet) -> Summary:
    try:
        solver = Solver(name.strip().lower().replace("_", "-"))
    except ValueError:
        raise UserError(f"There is no scripted solver “{name}”. Choose from: {', '.join(Solver)}.") from None
    taker = Taker(solver.value, "scripted")
    summary = Summary(taker.label, passed_over_because="the items are not from the built-in tasks")
    with Workspace(path) as workspace:
        wanted = repeated(chosen_items(workspace, chosen), chosen.repeats)
        query = "SELECT item, epoch FROM attempt WHERE taker = (SELECT n FROM taker WHERE id = ?)"
        jobs = sorted(set(wanted) - set(workspace.rows(query, (taker.id,))))
        for start in range(0, len(jobs), _BATCH):
            made = []
            for done, (n, epoch) in enumerate(jobs[start : start + _BATCH], start):
                progress(f"Running {taker.label}", done, len(jobs))
                item = load_item(workspace, n)
                if attempt := scripted_attempt(item.instance, solver, epoch):
                    made.append((item, attempt))
                    summary.items.add(n)
                else:
                    summary.passed_over += 1
            summary.endings[Ending.FINISHED] += add_attempts(workspace, taker.label, made)
    if summary.passed_over == len(wanted):
        raise UserError(
            "The scripted solvers know only the built-in tasks, and none of these items is from one."
        )
    summary.already = len(wanted) - summary.passed_over - summary.endings.total()
    return summary
