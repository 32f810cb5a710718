"""Tells a bad disk from a bug."""

import sqlite3
from pathlib import Path

from task_packs.model.errors import UserError


class StoreUnavailable(UserError):
    """The workspace cannot be read or written just now. Nothing already saved is affected."""


_CAUSES = {
    sqlite3.SQLITE_FULL: "cannot grow, because the disk is full. Free some space and try again.",
    sqlite3.SQLITE_READONLY: "is read-only or has been moved. Copy it to a folder that you can write to.",
    sqlite3.SQLITE_BUSY: "is in use by another program. Try again in a moment.",
    sqlite3.SQLITE_IOERR: "could not be reached. Check its drive or network connection, and try again.",
    sqlite3.SQLITE_CANTOPEN: "could not be opened. Check that its folder exists and can be written to.",
    sqlite3.SQLITE_CORRUPT: "is damaged. It has been left as it is; open a copy from before the damage.",
    sqlite3.SQLITE_NOTADB: "is not a Fairmark workspace.",
}


def explained(error: sqlite3.Error, path: Path) -> Exception:
    cause = _CAUSES.get(getattr(error, "sqlite_errorcode", 0) & 0xFF)
    return StoreUnavailable(f"{path.name} {cause}") if cause else error
