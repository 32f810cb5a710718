"""Makes backups. People's work is small and is copied often; items and traces only when they change."""

import hashlib
import shutil
import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path

import filelock
from msgspec.structs import replace

from data_store.backups.made import IS_MADE, copy_made, last_made
from data_store.backups.shelf import OF_EVERYTHING, Backup, Kind, backups, shelf, shelving
from data_store.benchmark.counts import benchmark_version
from data_store.copies import copy_intact, copy_work
from data_store.failures import StoreUnavailable
from data_store.state import keep, recall
from data_store.workspace import Workspace
from task_packs.model.errors import Cancelled, UserError
from task_packs.model.identity import digest
from task_packs.model.progress import Progress, quiet

WHOLE_UP_TO_BYTES = 500_000_000
_PATIENCE_SECONDS = 60
_MOST_RESTARTS = 3
_EVERY_SECONDS = 60
_REACHED = "backup/reached"


def back_up(path: Path, with_items: bool = False, progress: Progress = quiet) -> None:
    """Does nothing where nothing has changed, or another process is already at it."""
    with Workspace(path) as workspace, suppress(filelock.Timeout), _locked(workspace, 0):
        work = _label(workspace, "work")
        earlier = {backup.kind: backup for backup in reversed(backups(work.folder))}
        if "work" not in earlier or earlier["work"].work != work.work:
            _back_up_work(workspace, work, progress)
        stale = "whole" not in earlier or earlier["whole"].benchmark != work.benchmark
        if with_items and stale and _has_room(path):
            with suppress(Cancelled), shelving(_label(workspace, "whole")) as staged:
                copy_intact(workspace, staged, _giving_way(progress))
        # A restore must be able to name the files that no backup holds.
        unnamed = f"SELECT 1 FROM source WHERE n > ? AND done AND NOT {IS_MADE}"
        if workspace.value(unnamed, (backups(work.folder)[0].benchmark[1],)):
            _back_up_work(workspace, _label(workspace, "work"), progress)
        _back_up_made(workspace, work.folder, progress)


def back_up_unwatched(path: Path, with_items: bool, progress: Progress) -> None:
    """As a job that outlives its window, where reports that nobody reads would fill the pipe."""
    back_up(path, with_items)


def back_up_or_warn(path: Path, warn: Callable[[str], object]) -> None:
    try:
        back_up(path)
    except (UserError, OSError) as error:
        warn(f"A backup could not be made: {error}")


@contextmanager
def backing_up(path: Path, warn: Callable[[str], object], progress: Progress = quiet) -> Iterator[Progress]:
    """For work that no window may be watching: each minute that it reports progress, and when it ends."""
    due = time.monotonic() + _EVERY_SECONDS

    def watch(label: str, done: int, total: int, /) -> None:
        nonlocal due
        progress(label, done, total)
        if time.monotonic() > due:
            back_up_or_warn(path, warn)
            due = time.monotonic() + _EVERY_SECONDS

    try:
        yield watch
    finally:
        back_up_or_warn(path, warn)


def back_up_before_upgrade(workspace: Workspace) -> None:
    """All of it, whatever its size, since a migration may touch anything."""
    try:
        with _locked(workspace, _PATIENCE_SECONDS), shelving(_label(workspace, "upgrade")) as staged:
            copy_intact(workspace, staged)
    except OSError as error:
        cause = f"could not be backed up in {shelf()}, so it was not upgraded: {error.strerror or error}"
        raise StoreUnavailable(f"{workspace.path.name} {cause}.") from error


def folder_of(workspace: Workspace) -> str:
    """A new workspace in an old one's place has another first record, and so leaves its backups alone."""
    first = workspace.value("SELECT id FROM record ORDER BY n LIMIT 1")
    first = first or workspace.value("SELECT at FROM source WHERE done ORDER BY n LIMIT 1")
    return f"{workspace.path.stem[:40].strip('. ')} {digest(ascii(str(workspace.path)), first)[:8]}"


def _back_up_work(workspace: Workspace, label: Backup, progress: Progress) -> None:
    with shelving(label) as staged, Workspace(staged, create=True, scratch=True) as copy:
        copy_work(workspace, copy, progress)


def _back_up_made(workspace: Workspace, folder: str, progress: Progress) -> None:
    """Adds only what is new, whatever the workspace's size, and takes up where it was stopped."""
    shelved = backups(folder)
    base = next((each for each in shelved if each.kind in OF_EVERYTHING and _leads_to(each, workspace)), None)
    after, last = base.benchmark[1] if base else 0, last_made(workspace)
    if last <= after:
        return
    made = next((each for each in shelved if each.kind == "made"), None)
    if not (made and _leads_to(made, workspace)):
        made = replace(_label(workspace, "made"), extends=base.number if base else 0)
        with shelving(made) as staged, Workspace(staged, create=True, scratch=True) as copy:
            keep(copy, _REACHED, after)
    with Workspace(made.file, scratch=True) as copy:
        if (after := recall(copy, _REACHED, int)) < last:
            for reached in copy_made(workspace, copy, after):
                keep(copy, _REACHED, reached)
                progress("Backing up attempts", reached, last)


def _leads_to(backup: Backup, workspace: Workspace) -> bool:
    """Not so once the workspace has been put back to an earlier state, and its rows numbered afresh."""
    with suppress(sqlite3.Error):
        if backup.file.exists():
            with closing(sqlite3.connect(backup.file)) as db:
                last = db.execute("SELECT n, at FROM source WHERE done ORDER BY n DESC LIMIT 1").fetchone()
            return bool(last and workspace.value("SELECT 1 FROM source WHERE n = ? AND at = ?", last))
    return False


@contextmanager
def _locked(workspace: Workspace, patience: float) -> Iterator[None]:
    with filelock.FileLock(shelf() / folder_of(workspace) / "lock", timeout=patience):
        yield


def _label(workspace: Workspace, kind: Kind) -> Backup:
    folder = folder_of(workspace)
    work = hashlib.sha256(str(workspace.value("SELECT id FROM record ORDER BY n DESC LIMIT 1")).encode())
    for name, value in workspace.rows("SELECT name, value FROM state"):
        work.update(name.encode() + value)
    count = "SELECT count(DISTINCT thread) FROM standing WHERE kind = ?"
    reviews, flags, answers = (workspace.value(count, (of,)) for of in ("review", "flag", "response"))
    imported = f"SELECT DISTINCT name FROM source WHERE done AND NOT {IS_MADE}"
    return Backup(
        folder=folder,
        number=max((backup.number for backup in backups(folder)), default=0) + 1,
        kind=kind,
        at=datetime.now(UTC),
        workspace=str(workspace.path),
        format=workspace.value("PRAGMA user_version"),
        work=work.hexdigest(),
        benchmark=benchmark_version(workspace),
        sources=tuple(workspace.column(imported)),
        reviews=reviews,
        flags=flags,
        answers=answers,
    )


def _has_room(path: Path) -> bool:
    """A backup must not be what fills the disk."""
    size = path.stat().st_size
    return size <= WHOLE_UP_TO_BYTES and shutil.disk_usage(shelf()).free > 2 * size + WHOLE_UP_TO_BYTES


def _giving_way(progress: Progress) -> Progress:
    """Each save restarts a copy, so one that cannot keep up is left until the user pauses."""
    restarts = reached = 0

    def watch(label: str, done: int, total: int, /) -> None:
        nonlocal restarts, reached
        restarts, reached = restarts + (0 < done <= reached), done
        if restarts > _MOST_RESTARTS:
            raise Cancelled
        progress(label, done, total)

    return watch
