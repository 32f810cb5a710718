"""Copies a workspace that may be in use, or the work in it, never holding its lock for long."""

from pathlib import Path

from data_store import migrations
from data_store.examination import examine, examine_records
from data_store.failures import Damaged, damaged
from data_store.integrity import SPOILT_STATE, require_intact
from data_store.workspace import Workspace
from task_packs.files.whole import written_whole
from task_packs.model.errors import UserError
from task_packs.model.progress import Progress, quiet


def copy_workspace(source: Path, target: Path, progress: Progress = quiet) -> None:
    if target.exists() and source.exists() and target.samefile(source):
        raise UserError("That is the open workspace itself. Choose another name for the copy.")
    with Workspace(source) as workspace, written_whole(target) as staged:
        copy_intact(workspace, staged, progress)


def copy_intact(workspace: Workspace, target: Path, progress: Progress = quiet) -> None:
    """The check runs on the copy, where it keeps nobody waiting."""
    workspace.copy_to(target, progress)
    try:
        require_intact(target, progress)
        if workspace.value("PRAGMA user_version") == migrations.FORMAT:
            with Workspace(target) as copy:
                examine(copy, progress)
    except Damaged as error:
        raise damaged(workspace.path) from error


def copy_work(source: Workspace, target: Workspace, progress: Progress = quiet) -> None:
    """Replaces the work in the target."""
    with target.transaction() as db:
        db.execute("DELETE FROM record")
        db.execute("DELETE FROM superseded")
        # Drafts first: one that is submitted meanwhile is then held twice, rather than not at all.
        copy_state(source, target)
        copy_records(source, target, progress=progress)


def copy_state(source: Workspace, target: Workspace) -> None:
    rows = source.rows("SELECT name, value FROM state")
    with target.transaction() as db:
        db.execute("DELETE FROM state")
        db.executemany("INSERT INTO state VALUES (?, ?)", rows)
        if target.value(SPOILT_STATE):
            raise damaged(source.path)


def copy_records(source: Workspace, target: Workspace, batch: int = 2000, progress: Progress = quiet) -> None:
    """Those after the target's last. Records are only appended, so batches add up to a consistent whole."""
    last = target.value("SELECT coalesce(max(n), 0) FROM record")
    while rows := source.rows("SELECT * FROM record WHERE n > ? ORDER BY n LIMIT ?", (last, batch)):
        examine_records(rows, source.path)
        with target.transaction() as db:
            db.executemany(f"INSERT INTO record VALUES ({', '.join('?' * len(rows[0]))})", rows)
            replaced = "SELECT value FROM record, json_each(supersedes) WHERE n > ?"
            db.execute(f"INSERT OR IGNORE INTO superseded {replaced}", (last,))
        last = rows[-1][0]
        progress("Copying people's work", last, 0)
