"""The scripted solvers on a check item. They see the instance and never the key."""

from typing import TYPE_CHECKING, Any

import numpy as np

from task_packs.model.forms import Answer
from task_packs.model.instances import Instance
from task_packs.tasks.actuarial.frame.fairness import Study
from task_packs.tasks.actuarial.frame.figures import Ruler, as_answer, read_presented
from task_packs.tasks.actuarial.frame.parts import Figures, Run
from task_packs.tasks.kit.tables import Papers, number, table, text
from task_packs.tasks.kit.traces import solution
from task_packs.tasks.kit.wording import pick
from task_packs.tasks.task import Solution, Solver

if TYPE_CHECKING:
    from task_packs.tasks.actuarial.frame.task import CheckTask

SLIP_RATE = 0.35


def solve(task: "CheckTask[Any]", instance: Instance, solver: Solver, seed: int) -> Solution:
    if solver is Solver.ALWAYS_CORRECT:
        said = "I accept the presented figures without recomputing them."
        return solution(instance, {"verdict": "correct"}, (), said)
    papers = Papers(instance.exhibits)
    study = Study(task, task.read(papers))
    run = Run.of(*_habits(study, solver, np.random.default_rng(seed)), shown=True)
    mine = task.method(study.data, run)
    presented = read_presented(study.fields, papers)
    answer = judge(study, run, mine, presented)
    return solution(instance, answer, run.working)


def judge(study: Study[Any], run: Run, mine: Figures, presented: Figures) -> Answer:
    """The answer of someone whose own pass through the method gave `mine`."""
    miss = Ruler(study.fields, mine)(presented)
    if miss <= 1:
        run.step(f"The presented figures agree with mine: the largest gap is {miss:.2f} of the tolerance.")
        return {"verdict": "correct"}

    task, from_presented = study.task, Ruler(study.fields, presented)
    gaps = [from_presented(study.figures(*sorted({*run.switches, error.id}))) for error in task.errors]
    named = task.errors[int(np.argmin(gaps))]
    tried = table(
        "errors",
        "Which error gives the presented figures",
        text("error", "Error", (error.label for error in task.errors)),
        number("gap", "Tolerances from the presented figures", gaps, 1),
    )
    run.step(f"The presented figures are up to {miss:,.1f} tolerances from mine, so I try each error.", tried)
    run.step(
        f"“{named.label}” reproduces the presented figures."
        if min(gaps) <= 1
        else f"No listed error takes my figures to the presented ones. I name the nearest, “{named.label}”."
    )
    return {"verdict": "incorrect", "error": named.id} | as_answer(study.fields, mine, displayed=True)


def _habits(study: Study[Any], solver: Solver, rng: np.random.Generator) -> list[str]:
    if solver is Solver.DIRECT:
        return [study.task.direct]
    if solver is Solver.CARELESS and rng.random() < SLIP_RATE:
        return [pick(rng, [error.id for error in study.task.errors if study.applies(error.id)])]
    return []
