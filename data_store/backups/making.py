"""Makes backups. People's work is small and is copied often; items and traces only when they change."""

import hashlib
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path

import filelock

from data_store.backups.shelf import Backup, Kind, backups, shelf, shelving
from data_store.benchmark.counts import benchmark_version
from data_store.copies import copy_intact, copy_work
from data_store.failures import StoreUnavailable
from data_store.workspace import Workspace
from task_packs.model.errors import Cancelled
from task_packs.model.identity import digest
from task_packs.model.progress import Progress, quiet

WHOLE_UP_TO_BYTES = 500_000_000
_PATIENCE_SECONDS = 60
_MOST_RESTARTS = 3


def back_up(path: Path, with_items: bool = False, progress: Progress = quiet) -> None:
    """Does nothing where nothing has changed, or another process is already at it."""
    with Workspace(path) as workspace, suppress(filelock.Timeout), _locked(workspace, 0):
        work = _label(workspace, "work")
        earlier = {backup.kind: backup for backup in reversed(backups(work.folder))}
        if "work" not in earlier or earlier["work"].work != work.work:
            with shelving(work) as staged, Workspace(staged, create=True, scratch=True) as copy:
                copy_work(workspace, copy, progress)
        stale = "whole" not in earlier or earlier["whole"].benchmark != work.benchmark
        if with_items and stale and _has_room(path):
            with suppress(Cancelled), shelving(_label(workspace, "whole")) as staged:
                copy_intact(workspace, staged, _giving_way(progress))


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
    return f"{workspace.path.stem[:40].strip('. ')} {digest(ascii(str(workspace.path)), first)[:8]}"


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
    imported = "SELECT DISTINCT name FROM source WHERE done AND format NOT IN ('Attempts', 'Verdicts')"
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
