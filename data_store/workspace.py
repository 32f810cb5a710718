"""The open workspace file. Each thread or process opens its own."""

import sqlite3
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Self

from data_store import migrations
from data_store.failures import StoreUnavailable, explained

SUFFIX = ".fairmark"
_APPLICATION_ID = int.from_bytes(b"FMRK")
_PATIENCE_SECONDS = 15

Parameters = Sequence[object] | Mapping[str, object]


class Workspace:
    def __init__(self, path: Path, *, create: bool = False) -> None:
        self.path = path.resolve()
        if not create and not path.is_file():
            raise StoreUnavailable(f"There is no workspace at {path}.")
        try:
            self._db = sqlite3.connect(path, timeout=_PATIENCE_SECONDS, isolation_level=None)
        except sqlite3.Error as error:
            raise explained(error, path) from error
        try:
            # The default rollback journal stays: with WAL, a copy of the open file misses saved work.
            self.rows("PRAGMA synchronous = FULL")
            if self._format() < migrations.FORMAT:
                self._migrate()
        except BaseException:
            self.close()
            raise

    def rows(self, sql: str, parameters: Parameters = ()) -> list[Any]:
        try:
            return self._db.execute(sql, parameters).fetchall()
        except sqlite3.Error as error:
            raise explained(error, self.path) from error

    def column(self, sql: str, parameters: Parameters = ()) -> list[Any]:
        return [row[0] for row in self.rows(sql, parameters)]

    def value(self, sql: str, parameters: Parameters = ()) -> Any:
        """The first row's first column, or None."""
        rows = self.rows(sql, parameters)
        return rows[0][0] if rows else None

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        """All or nothing. Inside another transaction it is part of that one."""
        if self._db.in_transaction:
            yield self._db
            return
        try:
            self._begin()
            try:
                yield self._db
                self._db.commit()
            except BaseException:
                self._db.rollback()
                raise
        except sqlite3.Error as error:
            raise explained(error, self.path) from error

    def close(self) -> None:
        self._db.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _begin(self) -> None:
        """Asks often: SQLite's own waits grow to 100 ms, and miss the gaps between an import's batches."""
        deadline = time.monotonic() + _PATIENCE_SECONDS
        self._db.execute("PRAGMA busy_timeout = 2")
        try:
            while not self._db.in_transaction:
                try:
                    self._db.execute("BEGIN IMMEDIATE")
                except sqlite3.OperationalError as error:
                    if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                        raise
        finally:
            self._db.execute(f"PRAGMA busy_timeout = {_PATIENCE_SECONDS * 1000}")

    def _format(self) -> int:
        owner, version, tables = self.rows(
            "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_application_id, pragma_user_version"
        )[0]
        if tables and owner != _APPLICATION_ID:
            raise StoreUnavailable(f"{self.path.name} is not a Fairmark workspace.")
        if version > migrations.FORMAT:
            raise StoreUnavailable(
                f"{self.path.name} is in workspace format {version}, from a newer Fairmark. "
                "Update Fairmark to open it."
            )
        return int(version)

    def _migrate(self) -> None:
        with self.transaction() as db:
            # Asked again under the lock, since another process may have got there first.
            for statement in migrations.statements_after(self._format()):
                db.execute(statement)
            db.execute(f"PRAGMA application_id = {_APPLICATION_ID}")
            db.execute(f"PRAGMA user_version = {migrations.FORMAT}")


def is_workspace(path: Path) -> bool:
    """By content, whatever its name."""
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(16) == b"SQLite format 3\0"
