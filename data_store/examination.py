"""Finds damage that leaves a sound SQLite file, by reading each row as Fairmark does.

Items and traces are not read: they have checksums. So it takes seconds on the largest workspace.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import datetime
from pathlib import Path
from typing import Any, Literal

import msgspec

from data_store import migrations
from data_store.failures import Damaged, damaged
from data_store.records.kinds import record_kinds
from data_store.workspace import Workspace
from task_packs.model.attempts import Ending, Taker
from task_packs.model.entries import PackInfo
from task_packs.model.progress import Progress, quiet
from task_packs.model.verdicts import Outcome, Verdict

_STRIDE = 5000
"""Rows to a statement. While one runs, nobody can save."""
_COLUMNS = """
    SELECT m.name, c.name, c.type, c.pk FROM sqlite_master m, pragma_table_info(m.name) c
    WHERE m.name NOT LIKE 'sqlite%'"""
_Object = dict[str, Any]
_HELD: dict[str, dict[str, Any]] = {
    "source": {"at": datetime, "done": Literal[0, 1]},
    "taker": {"kind": Literal["model", "person", "scripted"]},
    "attempt_row": {"outcome": Outcome, "ending": Ending},
    "verdict_row": {"outcome": Outcome},
}
_JSON: dict[str, dict[str, Any]] = {
    "source": {"pack": PackInfo},
    "item_key": {"answer": _Object, "metadata": _Object, "margins": Any},
    "taker": {"body": Taker},
    "attempt_row": {"answer": _Object, "metadata": _Object},
    "verdict_row": {"body": Verdict},
    "suspicion": {"reasons": list[str]},
}
_OWN_CONTENT = "EXISTS (SELECT 1 FROM content c WHERE c.n = t.content AND c.source = t.source)"
_TRUE_OF_EACH = {
    "item_row": f"""{_OWN_CONTENT}
        AND n = (SELECT item FROM item_key k JOIN source s ON s.n = k.source WHERE k.n = t.key)""",
    "exhibit": _OWN_CONTENT,
    "item_key": _OWN_CONTENT,
    "attempt_row": f"{_OWN_CONTENT} AND item IN (SELECT n FROM item_row) AND taker IN (SELECT n FROM taker)",
    "verdict_row": "attempt IN (SELECT n FROM attempt_row)",
    "suspicion": "item IN (SELECT n FROM item_row)",
}
_SHARED_CONTENT = """
    SELECT 1 FROM (
        SELECT content FROM item_row UNION ALL SELECT content FROM exhibit
        UNION ALL SELECT content FROM item_key UNION ALL SELECT content FROM attempt_row
    ) GROUP BY content HAVING count(*) > 1"""
_TYPES = {"INTEGER": int | None, "REAL": float | None, "TEXT": str | None}


def damage_in(path: Path, progress: Progress = quiet) -> Damaged | None:
    """For when something has failed for no known reason."""
    try:
        with Workspace(path) as workspace:
            examine(workspace, progress)
    except Damaged as error:
        return error
    except UnicodeDecodeError:  # SQLite's own complaint quotes a spoilt name.
        return damaged(path)
    except Exception:  # The first fault is the one to tell.
        pass
    return None


def examine(workspace: Workspace, progress: Progress = quiet) -> None:
    with _as_damage(workspace.path):
        columns = _todays_columns()
        _require(set(columns) <= set(workspace.rows(_COLUMNS)))
        for table in workspace.column("SELECT name FROM sqlite_master WHERE type = 'table' AND rootpage"):
            progress("Checking", 0, 0)
            if table != "content":
                _require(workspace.value("SELECT * FROM pragma_integrity_check(?)", (table,)) == "ok")
        for table in (*_TRUE_OF_EACH, "source", "taker"):
            types = {name: _TYPES.get(kind, Any) for of, name, kind, _ in columns if of == table}
            for rows in _strides(workspace, table):
                progress("Checking", 0, 0)
                _examine_rows(table, types, rows)
        for rows in _strides(workspace, "record"):
            examine_records(rows, workspace.path)
        _require(not workspace.value(_SHARED_CONTENT))
        for name, value in workspace.rows("SELECT name, value FROM state"):
            _require(isinstance(name, str) and isinstance(value, bytes))
            msgspec.json.decode(value)


def examine_records(rows: list[Any], path: Path) -> None:
    with _as_damage(path):
        for _, *names, at, label, supersedes, body in rows:
            _, _, kind, subject, _, _ = msgspec.convert((*names, label), tuple[str, ...])
            _require(datetime.fromisoformat(at).tzinfo)
            msgspec.json.decode(supersedes, type=list[str])
            _require(body is None or msgspec.json.decode(body, type=record_kinds()[kind]).subject == subject)


def _strides(workspace: Workspace, table: str) -> Iterator[list[Any]]:
    test, last = _TRUE_OF_EACH.get(table, "1"), 0
    query = f"SELECT *, {test} FROM {table} t WHERE rowid > ? ORDER BY rowid LIMIT {_STRIDE}"
    while rows := workspace.rows(query, (last,)):
        _require(all(row[-1] for row in rows) and rows[-1][0] > last)
        last = rows[-1][0]
        yield [row[:-1] for row in rows]


def _examine_rows(table: str, types: dict[str, Any], rows: list[Any]) -> None:
    types = types | _HELD.get(table, {})
    for (name, kind), values in zip(types.items(), zip(*rows, strict=True), strict=True):
        msgspec.convert(values, list[kind])  # type: ignore[valid-type]
        if name in _JSON.get(table, {}):
            decode = msgspec.json.Decoder(_JSON[table][name]).decode
            for text in set(values) - {None}:
                decode(text)


def _todays_columns() -> list[Any]:
    with closing(sqlite3.connect(":memory:")) as db:
        for statement in migrations.statements_after(0):
            db.execute(statement)
        return db.execute(_COLUMNS).fetchall()


def _require(truth: object) -> None:
    if not truth:
        raise ValueError


@contextmanager
def _as_damage(path: Path) -> Iterator[None]:
    try:
        yield
    except (ValueError, TypeError, KeyError, msgspec.MsgspecError, sqlite3.Error) as error:
        raise damaged(path) from error
