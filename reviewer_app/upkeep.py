"""Slow work that follows a change to the benchmark, and that browsing need not wait for."""

from pathlib import Path

from data_store.search.index import build_index, is_indexed
from data_store.workspace import Workspace
from reviewer_app.analysis.queue.refresh import is_ranked, refresh_queue
from task_packs.model.progress import Progress, quiet


def needs_upkeep(workspace: Workspace) -> bool:
    return not (is_ranked(workspace) and is_indexed(workspace))


def upkeep(path: Path, progress: Progress = quiet) -> None:
    with Workspace(path) as workspace:
        # Search works as soon as this ends, while the ranking is shown only when all is done.
        build_index(workspace, progress)
        refresh_queue(workspace, progress)
