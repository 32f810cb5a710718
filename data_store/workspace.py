"""The open workspace file. Each thread or process opens its own."""

import sqlite3
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, Self

from data_store import migrations
from data_store.failures import StoreUnavailable, damaged, explained
from task_packs.model.progress import Progress, quiet

SUFFIX = ".fairmark"
_APPLICATION_ID = int.from_bytes(b"FMRK")
_PATIENCE_SECONDS = 15
_COPIED_PAGES = 4096
_LOST = (sqlite3.SQLITE_IOERR, sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN)

Parameters = Sequence[object] | Mapping[str, object]


class Workspace:
    def __init__(self, path: Path, *, create: bool = False, scratch: bool = False) -> None:
        """A `scratch` file is a copy in the making, which needs no backup of its own."""
        if not create and not path.is_file():
            raise StoreUnavailable(f"There is no workspace at {path}.")
        self._patience: float = _PATIENCE_SECONDS
        self._refused = False
        """The disk has failed since the last commit. Reading may work again before writing does."""
        self.connect(path)
        try:
            if not (version := self._format()) and not create:
                raise damaged(path)
            if version < migrations.FORMAT:
                self._migrate(back_up=bool(version) and not scratch)
        except BaseException:
            self.close()
            raise

    def connect(self, path: Path) -> None:
        """After `close`, carries on in this file: the same one, or a copy of it."""
        self.path, self._lost = path.resolve(), False
        try:
            self._db = sqlite3.connect(path, timeout=self._patience, isolation_level=None)
        except sqlite3.Error as error:
            raise explained(error, path) from error
        try:
            # The default rollback journal stays: with WAL, a copy of the open file misses saved work.
            # Deleting that journal is what commits, and only EXTRA makes the deletion outlast a power cut.
            self.rows("PRAGMA synchronous = EXTRA")
            self.rows("PRAGMA fullfsync = ON")
        except BaseException:
            self.close()
            raise

    def rows(self, sql: str, parameters: Parameters = ()) -> list[Any]:
        try:
            return self._reached().execute(sql, parameters).fetchall()
        except sqlite3.Error as error:
            raise self._failure(error) from error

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
        self._lost |= self._refused
        try:
            self._reached()
            self._begin()
            try:
                yield self._db
                self._db.commit()
                self._refused = False
            except BaseException:
                self._db.rollback()
                raise
        except sqlite3.Error as error:
            raise self._failure(error) from error

    @contextmanager
    def waiting_at_most(self, seconds: float) -> Iterator[None]:
        """For what will be tried again anyway, so that another program's lock cannot freeze the window."""
        usual, self._patience = self._patience, seconds
        self._wait_for_locks(seconds)
        try:
            yield
        finally:
            self._patience = usual
            self._wait_for_locks(usual)

    def copy_to(self, target: Path, progress: Progress = quiet) -> None:
        """A few pages at a time, so that others can save meanwhile. Each save restarts it."""

        def report(_status: int, left: int, pages: int) -> None:
            progress("Copying", pages - left, pages)

        try:
            with closing(sqlite3.connect(target)) as copy:
                copy.execute("PRAGMA journal_mode = OFF")
                self._db.backup(copy, pages=_COPIED_PAGES, progress=report)
        except sqlite3.Error as error:
            if error.sqlite_errorcode in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_CANTOPEN):
                full = error.sqlite_errorcode == sqlite3.SQLITE_FULL
                raise OSError("the disk is full" if full else "its folder cannot be written to") from error
            raise self._failure(error) from error

    def close(self) -> None:
        self._lost = self._refused = False
        self._db.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _reached(self) -> sqlite3.Connection:
        """A drive that has come back, or a file that has been made writable, must be opened afresh."""
        if self._lost and not self._db.in_transaction and is_workspace(self.path):
            stale = self._db
            try:
                self.connect(self.path)
                self._format()
            except StoreUnavailable:
                if self._db is not stale:
                    self._db.close()
                self._db, self._lost = stale, True
                raise
            stale.close()
        return self._db

    def _failure(self, error: sqlite3.Error) -> Exception:
        if getattr(error, "sqlite_errorcode", 0) & 0xFF in _LOST:
            self._lost = self._refused = True
        return explained(error, self.path)

    def _wait_for_locks(self, seconds: float) -> None:
        self._db.execute(f"PRAGMA busy_timeout = {seconds * 1000:.0f}")

    def _begin(self) -> None:
        """Asks often: SQLite's own waits grow to 100 ms, and miss the gaps between an import's batches."""
        deadline = time.monotonic() + self._patience
        self._wait_for_locks(0.002)
        try:
            while not self._db.in_transaction:
                try:
                    self._db.execute("BEGIN IMMEDIATE")
                except sqlite3.OperationalError as error:
                    if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                        raise
        finally:
            self._wait_for_locks(self._patience)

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

    def _migrate(self, *, back_up: bool) -> None:
        if back_up:
            from data_store.backups.making import back_up_before_upgrade

            back_up_before_upgrade(self)
        with self.transaction() as db:
            # Asked again under the lock, since another process may have got there first.
            for statement in migrations.statements_after(self._format()):
                db.execute(statement)
            db.execute(f"PRAGMA application_id = {_APPLICATION_ID}")
            db.execute(f"PRAGMA user_version = {migrations.FORMAT}")


def is_workspace(path: Path) -> bool:
    """By content, whatever its name; or by name, so that a damaged one is still known for what it is."""
    if not path.is_file():
        return False
    if path.suffix.lower() == SUFFIX:
        return True
    with path.open("rb") as file:
        return file.read(16) == b"SQLite format 3\0"
