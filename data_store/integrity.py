"""Looks for damage in a workspace file, of any format, without changing it."""

import sqlite3
from contextlib import closing
from pathlib import Path

from data_store.benchmark.content import unpacked
from data_store.failures import damaged, explained
from data_store.workspace import Workspace
from task_packs.model.progress import Progress, quiet

GLANCED_UP_TO_BYTES = 16_000_000

# SQLite checks how its pages fit together, not what they hold.
SPOILT_STATE = "SELECT 1 FROM state WHERE NOT json_valid(CAST(value AS TEXT))"
_SPOILT_WORK = f"""{SPOILT_STATE} UNION ALL
    SELECT 1 FROM record WHERE NOT (json_valid(coalesce(body, 'null')) AND json_valid(supersedes))"""
_SPOILT_BENCHMARK = """
    SELECT 1 FROM source WHERE NOT json_valid(coalesce(pack, 'null'))
    UNION ALL SELECT 1 FROM item_key WHERE NOT (json_valid(answer) AND json_valid(metadata))
    UNION ALL SELECT 1 FROM taker WHERE NOT json_valid(body)
    UNION ALL SELECT 1 FROM attempt_row WHERE NOT (json_valid(answer) AND json_valid(metadata))
    UNION ALL SELECT 1 FROM verdict_row WHERE NOT json_valid(body)"""


def glance_over(workspace: Workspace) -> None:
    """Before anything is written. A larger workspace must open at once, and is checked as it is backed up."""
    if workspace.path.stat().st_size > GLANCED_UP_TO_BYTES:
        return
    if workspace.value("PRAGMA quick_check(1)") != "ok" or workspace.value(_SPOILT_WORK):
        raise damaged(workspace.path)


def require_intact(path: Path, progress: Progress = quiet) -> None:
    """Reads all of it, so this is for a copy that nobody is waiting to write to."""
    try:
        with closing(sqlite3.connect(path)) as db:
            progress("Checking", 0, 0)
            if db.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
                raise damaged(path)
            if not db.execute("SELECT 1 FROM sqlite_master").fetchone():
                raise damaged(path)
            if db.execute(f"{_SPOILT_WORK} UNION ALL {_SPOILT_BENCHMARK}").fetchone():
                raise damaged(path)
            for (body,) in db.execute("SELECT body FROM content"):
                unpacked(body, path)
                progress("Checking", 0, 0)
    except sqlite3.Error as error:
        raise explained(error, path) from error
