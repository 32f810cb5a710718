"""One read-only query at a time against a database exhibit, bounded in time, rows and size."""

import sqlite3
import time
from contextlib import closing
from dataclasses import dataclass
from functools import lru_cache

from task_packs.model.exhibits import Database

MAX_ROWS = 50
MAX_SECONDS = 2.0
_MAX_LENGTH = 20_000
_READING = {sqlite3.SQLITE_SELECT, sqlite3.SQLITE_READ, sqlite3.SQLITE_FUNCTION, sqlite3.SQLITE_RECURSIVE}
# printf can be told to pad for minutes inside one instruction, where the clock cannot stop it.
_BARRED_FUNCTIONS = {"load_extension", "printf", "format", "fts3_tokenizer"}


class QueryFailed(Exception):
    pass


@dataclass(frozen=True)
class Rows:
    columns: tuple[str, ...]
    rows: tuple[tuple[object, ...], ...]
    truncated: bool = False


@dataclass(frozen=True)
class _ByHash:
    """Hashing the exhibit itself would walk every row on every query."""

    database: Database

    def __hash__(self) -> int:
        return hash(self.database.hash)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _ByHash) and other.database.hash == self.database.hash


def run_query(database: Database, query: str, seconds: float = MAX_SECONDS) -> Rows:
    """Each query gets its own copy in memory, so threads share nothing and nothing carries over."""
    image = _image(_ByHash(database))
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as connection:
        connection.deserialize(image)
        connection.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, _MAX_LENGTH)
        connection.setlimit(sqlite3.SQLITE_LIMIT_SQL_LENGTH, _MAX_LENGTH)
        connection.setlimit(sqlite3.SQLITE_LIMIT_COLUMN, 100)
        connection.setlimit(sqlite3.SQLITE_LIMIT_LIKE_PATTERN_LENGTH, 200)
        connection.set_authorizer(_authorise)
        deadline = time.monotonic() + seconds
        connection.set_progress_handler(lambda: time.monotonic() > deadline, 200)
        try:
            cursor = connection.execute(query)
            rows = cursor.fetchmany(MAX_ROWS + 1)
        except (sqlite3.Error, ValueError) as error:
            raise QueryFailed(_explained(error, seconds)) from error
        if cursor.description is None:
            raise QueryFailed("the query is empty")
        columns = tuple(column[0] for column in cursor.description)
    return Rows(columns, tuple(rows[:MAX_ROWS]), len(rows) > MAX_ROWS)


def _authorise(action: int, first: str | None, second: str | None, *_: str | None) -> int:
    internal = action == sqlite3.SQLITE_READ and str(first).startswith(("sqlite_", "pragma_", "dbstat"))
    barred = action == sqlite3.SQLITE_FUNCTION and second in _BARRED_FUNCTIONS
    return sqlite3.SQLITE_OK if action in _READING and not (internal or barred) else sqlite3.SQLITE_DENY


def _explained(error: Exception, seconds: float) -> str:
    code = getattr(error, "sqlite_errorcode", None)
    if code == sqlite3.SQLITE_INTERRUPT:
        return f"{error}: the query ran for more than {seconds:g} seconds"
    if code == sqlite3.SQLITE_AUTH:
        return f"{error}: only a SELECT on the listed tables is allowed"
    return str(error)


@lru_cache(maxsize=4)
def _image(source: _ByHash) -> bytes:
    with closing(sqlite3.connect(":memory:")) as connection:
        for table in source.database.tables:
            name, columns = _quoted(table.id), [_quoted(column.id) for column in table.columns]
            types = ["TEXT" if column.kind in ("text", "date") else "NUMERIC" for column in table.columns]
            declared = ", ".join(map(" ".join, zip(columns, types, strict=True)))
            connection.execute(f"CREATE TABLE {name} ({declared})")
            connection.executemany(f"INSERT INTO {name} VALUES ({', '.join('?' * len(columns))})", table.rows)
            connection.execute(f"CREATE INDEX {_quoted(table.id + ' first')} ON {name} ({columns[0]})")
        connection.commit()
        return connection.serialize()


def _quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'
