"""The workspace's tables. Script n takes a workspace from format n - 1 to n; a released one never changes."""

import sqlite3
from collections.abc import Iterator
from pathlib import Path

SCRIPTS = sorted(Path(__file__).parent.glob("*.sql"))
FORMAT = len(SCRIPTS)


def statements_after(version: int) -> Iterator[str]:
    """One at a time, because `executescript` would commit the transaction that makes a migration whole."""
    statement = ""
    for script in SCRIPTS[version:]:
        for line in script.read_text(encoding="utf-8").splitlines(keepends=True):
            statement += line
            if sqlite3.complete_statement(statement):
                yield statement
                statement = ""
