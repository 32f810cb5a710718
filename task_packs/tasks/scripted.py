"""Attempts by the scripted solvers."""

from task_packs.model.attempts import Attempt, Taker
from task_packs.model.identity import AttemptId, digest
from task_packs.model.instances import Instance
from task_packs.tasks.registry import task_of
from task_packs.tasks.task import Solver


def scripted_attempt(instance: Instance, solver: Solver, epoch: int = 1) -> Attempt | None:
    """None where the item is not from a built-in task. Running it again gives the same attempt."""
    task = task_of(instance)
    if task is None:
        return None
    attempt_id = AttemptId(digest("scripted", solver, instance.item_id, epoch))
    solution = task.solve(instance, solver, int(attempt_id, 16))
    return Attempt(
        id=attempt_id,
        taker=Taker(solver.value, "scripted"),
        answer=solution.answer,
        steps=solution.steps,
        epoch=epoch,
    )
