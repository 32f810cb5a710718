"""Rebuilds a workspace from a backup. No file is overwritten: the one that was there is set aside."""

import shutil
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from data_store.backups.made import IS_MADE, copy_made
from data_store.backups.making import folder_of
from data_store.backups.shelf import OF_EVERYTHING, OF_WORK, Backup, backups, latest_backup
from data_store.benchmark.counts import benchmark_version
from data_store.benchmark.intake import clear_unfinished
from data_store.copies import copy_intact, copy_records, copy_state, copy_work, copy_workspace
from data_store.failures import Damaged, StoreUnavailable
from data_store.integrity import require_intact
from data_store.packets.opening import forget_opened
from data_store.results.suspicion import forget_ranking
from data_store.workspace import SUFFIX, Workspace
from task_packs.files.whole import unused, written_whole
from task_packs.model.errors import UserError
from task_packs.model.progress import Progress, quiet


@dataclass(frozen=True)
class Restored:
    path: Path
    backup: Backup
    salvaged: bool
    """Work later than the backup could still be read from the damaged file."""
    incomplete: bool
    """Some items or attempts are in no backup, and must be imported again."""


def place_for(backup: Backup, otherwise: Path) -> Path:
    """Beside the workspace, unless its folder has gone or cannot be written to."""
    origin = Path(backup.workspace)
    name = f"{origin.stem} restored{SUFFIX}"
    # Windows says that any folder can be written to, so it has to be tried.
    with suppress(OSError):
        (beside := unused(origin.with_name(name))).touch()
        beside.unlink()
        return beside
    return unused(otherwise / name)


def restore(backup: Backup, target: Path, progress: Progress = quiet) -> Restored:
    """The work is the backup's. The items are the workspace's own, or else those that are backed up."""
    origin, shelved = Path(backup.workspace), backups(backup.folder)
    with written_whole(target) as staged, TemporaryDirectory() as folder:
        sound = _from_workspace(backup, staged, progress)
        incomplete = not sound and not _from_backups(shelved, staged, progress)
        # Opening a backup of an earlier format would upgrade it where it lies.
        if not _from_shelf(backup, spare := Path(folder, "work")):
            raise UserError("That backup is itself damaged or missing. Choose an earlier one.")
        with Workspace(staged, create=True, scratch=True) as made, Workspace(spare, scratch=True) as work:
            copy_work(work, made, progress)
            latest = not any(each.number > backup.number and each.kind in OF_WORK for each in shelved)
            salvaged = latest and not sound and _salvage(origin, backup, made)
            forget_ranking(made)
            if incomplete:
                forget_opened(made)
    return Restored(target, backup, salvaged, incomplete)


def rescue(source: Path, target: Path, progress: Progress = quiet) -> Restored | None:
    """A copy of a workspace that can no longer be saved to: from its latest backup, if need be."""
    try:
        copy_workspace(source, target, progress)
    except StoreUnavailable:
        if backup := latest_backup(source):
            return restore(backup, target, progress)
        raise
    return None


def swap_in(restored: Path, origin: Path) -> tuple[Path, Path | None]:
    """Returns where the workspace now is, and where the file that it replaced is. Both must be closed."""
    if restored.parent != origin.parent:
        return restored, None
    aside = unused(origin.with_stem(f"{origin.stem} before restoring")) if origin.exists() else None
    try:
        if aside:
            origin.rename(aside)
    except OSError:  # Windows will not rename a file that another program has open.
        return restored, origin
    # A journal left under the old name would be played back into the restored file.
    with suppress(FileNotFoundError):
        Path(f"{origin}-journal").replace(f"{aside or origin}-journal{'' if aside else '.old'}")
    return restored.rename(origin), aside


def _from_workspace(backup: Backup, staged: Path, progress: Progress) -> bool:
    with suppress(StoreUnavailable), Workspace(Path(backup.workspace)) as workspace:
        if folder_of(workspace) == backup.folder:
            copy_intact(workspace, staged, progress)
            return True
    return False


def _from_backups(shelved: list[Backup], staged: Path, progress: Progress) -> bool:
    """The latest whole copy, and what was made since. Returns whether that is all there was."""
    since = next((each for each in shelved if each.kind == "made" and _is_intact(each.file)), None)
    bases = (each for each in shelved if each.kind in OF_EVERYTHING)
    if not any(_from_shelf(each, staged) for each in bases if not since or each.number == since.extends):
        staged.unlink(missing_ok=True)
    with Workspace(staged, create=True, scratch=True) as target:
        (held, reached), (wanted, last) = benchmark_version(target), shelved[0].benchmark
        if since:
            # Its rows' numbers may have been used again.
            clear_unfinished(target)
            with Workspace(since.file, scratch=True) as source:
                for _ in copy_made(source, target):
                    progress("Restoring attempts", 0, 0)
        laid = f"SELECT count(*) FROM source WHERE n > ? AND n <= ? AND {IS_MADE}"
        return bool(held + target.value(laid, (reached, last)) >= wanted)


def _from_shelf(backup: Backup, target: Path) -> bool:
    return backup.file.exists() and _is_intact(shutil.copyfile(backup.file, target))


def _is_intact(path: Path) -> bool:
    with suppress(Damaged):
        require_intact(path)
        return True
    return False


def _salvage(origin: Path, backup: Backup, made: Workspace) -> bool:
    """Takes what can be read of the work that followed the backup."""
    last = "SELECT coalesce(max(n), 0) FROM record"
    before = made.value(last)
    with suppress(StoreUnavailable), Workspace(origin) as damaged:
        if folder_of(damaged) == backup.folder:
            copy_records(damaged, made, batch=1)
            copy_state(damaged, made)
    return bool(made.value(last) > before)
