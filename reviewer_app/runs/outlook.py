"""How much a run would do, for the dialogs to say beforehand."""

from data_store.workspace import Workspace
from reviewer_app.runs.choice import Chosen, chosen_items
from task_packs.harness.settings import Model
from task_packs.model.attempts import Taker


def first_item(workspace: Workspace, chosen: Chosen) -> int:
    return next(iter(chosen_items(workspace, chosen)))


def count_items(workspace: Workspace, chosen: Chosen) -> int:
    return len(chosen_items(workspace, chosen))


def count_attempts(workspace: Workspace, taker: Taker, chosen: Chosen) -> tuple[int, int]:
    """Those to make, and those made before."""
    from reviewer_app.runs.models import still_to_do

    jobs, done = still_to_do(workspace, taker, chosen)
    return len(jobs), done


def count_judgements(workspace: Workspace, model: Model, chosen: Chosen) -> tuple[int, int]:
    """Those to make, and those made before."""
    from reviewer_app.runs.judging import still_to_judge

    jobs, done = still_to_judge(workspace, model, chosen)
    return len(jobs), done
