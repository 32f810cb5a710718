"""Tells a bad disk from a bug."""

import sqlite3
from pathlib import Path

from task_packs.model.errors import UserError


class StoreUnavailable(UserError):
    """The workspace cannot be read or written just now. Nothing already saved is affected."""


class Damaged(StoreUnavailable):
    """The file is not as Fairmark left it."""


_CAUSES = {
    sqlite3.SQLITE_FULL: "cannot grow, because the disk is full. Free some space and try again.",
    sqlite3.SQLITE_READONLY: "is read-only or has been moved. Put that right, or work in a copy elsewhere.",
    sqlite3.SQLITE_BUSY: "is in use by another program. Try again in a moment.",
    sqlite3.SQLITE_IOERR: "could not be reached. Check its drive or network connection, and the free space.",
    sqlite3.SQLITE_CANTOPEN: "could not be opened. Check that its folder exists and can be written to.",
    sqlite3.SQLITE_PERM: "could not be opened. Check that you have permission to change it.",
}
# Fairmark stores only whole characters, and only in a format that every SQLite reads.
_SPOILT = ("Could not decode to UTF-8", "unsupported file format")
_RESTORE = "To get the work back, choose File, then Restore from a backup."


def damaged(path: Path) -> Damaged:
    return Damaged(f"{path.name} is damaged. {_RESTORE}")


def explained(error: sqlite3.Error, path: Path) -> Exception:
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    if code == sqlite3.SQLITE_NOTADB:
        return Damaged(f"{path.name} is not a Fairmark workspace, or is damaged. {_RESTORE}")
    if code == sqlite3.SQLITE_CORRUPT or str(error).startswith(_SPOILT):
        return damaged(path)
    return StoreUnavailable(f"{path.name} {_CAUSES[code]}") if code in _CAUSES else error
