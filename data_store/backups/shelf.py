"""Where backups are kept, and which of them are worth keeping."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import datetime, timedelta
from pathlib import Path
from typing import Literal

import msgspec

from data_store.home import home
from task_packs.files.whole import written_whole

Kind = Literal["work", "whole", "upgrade", "made"]
"""People's work alone; everything, for the sake of its items; everything, as it was before a migration; and
what has been made in the workspace since either of those, which is the one kind that grows."""
OF_WORK: tuple[Kind, ...] = ("work", "upgrade")
OF_EVERYTHING: tuple[Kind, ...] = ("whole", "upgrade")

_ALWAYS_KEPT = 5
_ONE_IN_EACH = (
    (timedelta(hours=1), timedelta(minutes=10)),
    (timedelta(days=1), timedelta(hours=1)),
    (timedelta(weeks=2), timedelta(days=1)),
    (timedelta(weeks=12), timedelta(weeks=1)),
    (timedelta.max, timedelta(weeks=4)),
)
"""Up to each age, the span of time from which one backup is kept."""


class Backup(msgspec.Struct, frozen=True, kw_only=True):
    """The label beside a backup's file."""

    folder: str
    number: int
    """Orders a folder, since clocks can go back."""
    kind: Kind
    at: datetime
    workspace: str
    format: int
    work: str
    """A digest of the work, to tell whether there is more."""
    benchmark: tuple[int, int]
    sources: tuple[str, ...]
    reviews: int
    flags: int
    answers: int
    extends: int = 0
    """The number of the backup that a "made" one is to be laid over, if any."""

    @property
    def file(self) -> Path:
        return shelf() / self.folder / f"{self.number:06}.backup"

    @property
    def label(self) -> Path:
        return self.file.with_suffix(".json")


def shelf() -> Path:
    return home() / "backups"


def backups(folder: str) -> list[Backup]:
    """Of one workspace, the latest first."""
    found = []
    for label in (shelf() / folder).glob("[0-9]*.json"):
        with suppress(OSError, msgspec.DecodeError):
            found.append(msgspec.json.decode(label.read_bytes(), type=Backup))
    return sorted(found, key=lambda backup: -backup.number)


def shelved_workspaces() -> list[list[Backup]]:
    """The backups that can be restored, by workspace, the latest first."""
    folders = (backups(folder.name) for folder in shelf().glob("*"))
    offered = ([backup for backup in folder if backup.kind in OF_WORK] for folder in folders)
    return sorted(filter(None, offered), key=lambda each: each[0].at, reverse=True)


def latest_backup(workspace: Path) -> Backup | None:
    wanted = str(workspace.resolve())
    return next((each[0] for each in shelved_workspaces() if each[0].workspace == wanted), None)


@contextmanager
def shelving(backup: Backup) -> Iterator[Path]:
    """Yields the path to write the backup to. The caller holds its folder's lock."""
    for leftover in backup.file.parent.glob(".*"):
        leftover.unlink()
    with written_whole(backup.file) as staged:
        yield staged
    with written_whole(backup.label) as staged:
        staged.write_bytes(msgspec.json.encode(backup))
    for old in surplus(backups(backup.folder)):
        with suppress(PermissionError):  # Windows keeps a file that is being read. It goes next time.
            old.file.unlink(missing_ok=True)
            old.label.unlink()


def surplus(latest_first: Sequence[Backup]) -> Iterator[Backup]:
    """Age counts back from the latest backup, so a long absence thins nothing."""
    taken: set[object] = set()
    for place, backup in enumerate(latest_first):
        slot: object = (backup.kind, backup.format if backup.kind == "upgrade" else 0)
        if backup.kind == "work":
            span = next(span for age, span in _ONE_IN_EACH if latest_first[0].at - backup.at < age)
            slot = place if place < _ALWAYS_KEPT else (span, backup.at.timestamp() // span.total_seconds())
        if slot in taken:
            yield backup
        taken.add(slot)
        if backup.kind in OF_EVERYTHING:
            taken.add(("made", 0))
