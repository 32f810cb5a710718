"""Copies a workspace that may be in use."""

from pathlib import Path

from data_store.workspace import Workspace
from task_packs.files.whole import written_whole
from task_packs.model.errors import UserError
from task_packs.model.progress import Progress, quiet


def copy_workspace(source: Path, target: Path, progress: Progress = quiet) -> None:
    if target.exists() and target.samefile(source):
        raise UserError("That is the open workspace itself. Choose another name for the copy.")
    with Workspace(source) as workspace, written_whole(target) as staged:
        progress("Copying", 0, 0)
        workspace.rows("VACUUM INTO ?", (str(staged),))
