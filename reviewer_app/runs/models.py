"""Adds a model's attempts to a workspace, each as it ends, and takes up where an earlier run stopped."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import filelock

from data_store.backups.making import backing_up
from data_store.benchmark.attempts import stored_attempts
from data_store.benchmark.items import item_number, load_instance, load_item
from data_store.benchmark.marks import add_attempts
from data_store.home import home
from data_store.workspace import Workspace
from reviewer_app.runs.choice import Chosen, chosen_items, repeated
from reviewer_app.runs.summary import Summary
from task_packs.harness.endpoints import ApiKey
from task_packs.harness.settings import RETRIED, Harness, Model, Terms, attempt_id, taker_for
from task_packs.model.attempts import Attempt, Taker
from task_packs.model.errors import Cancelled, UserError
from task_packs.model.identity import digest
from task_packs.model.instances import Instance
from task_packs.model.progress import Progress, quiet


def still_to_do(workspace: Workspace, taker: Taker, chosen: Chosen) -> tuple[list[tuple[int, int]], int]:
    """The rows and repeats that the taker has not finished, and how many it has."""
    items = chosen_items(workspace, chosen)
    taker_id = taker.id
    wanted = {
        attempt_id(taker_id, items[n], epoch): (n, epoch) for n, epoch in repeated(items, chosen.repeats)
    }
    stored = stored_attempts(workspace, wanted)
    return [job for name, job in wanted.items() if name not in stored], len(stored)


def run_model(
    path: Path,
    model: Model,
    harness: Harness,
    terms: Terms,
    key: ApiKey | None,
    chosen: Chosen,
    progress: Progress = quiet,
) -> Summary:
    """Stopping it is no failure: the summary says what was done and spent."""
    # The openai package takes a second to import, which the dialog need not wait for.
    from task_packs.harness.run import Run

    taker = taker_for(model, harness)
    with Workspace(path) as workspace, only_run(workspace, taker.id):
        jobs, already = still_to_do(workspace, taker, chosen)
        summary = Summary(
            taker.label, already=already, passed_over_because="the items need tools that this run lacks"
        )

        def keep(instance: Instance, attempt: Attempt) -> None:
            item = load_item(workspace, item_number(workspace, instance.item_id) or 0)
            add_attempts(workspace, taker.label, [(item, attempt)])
            summary.items.add(item.n)
            if attempt.ending in RETRIED:
                summary.stopped = attempt.ending_detail

        run = Run(model, harness, terms, key)
        with backing_up(path, summary.warnings.add, progress) as progress, stoppable(summary):
            run.make(((load_instance(workspace, n), epoch) for n, epoch in jobs), len(jobs), keep, progress)
    summary.endings, summary.passed_over = run.endings, run.passed_over
    settled = sum(count for ending, count in run.endings.items() if ending not in RETRIED)
    summary.left = len(jobs) - run.passed_over - settled
    summary.note_spending(run.client)
    return summary


@contextmanager
def stoppable(summary: Summary) -> Iterator[None]:
    try:
        yield
    except (Cancelled, KeyboardInterrupt):
        summary.stopped = "The run was stopped."


@contextmanager
def only_run(workspace: Workspace, doer: str) -> Iterator[None]:
    """Two copies of one run would each pay for every attempt."""
    lock = filelock.FileLock(home() / "locks" / f"{digest(str(workspace.path), doer)}.lock")
    try:
        lock.acquire(timeout=0)
    except filelock.Timeout:
        raise UserError("The same run is already under way on this workspace.") from None
    try:
        yield
    finally:
        lock.release()
