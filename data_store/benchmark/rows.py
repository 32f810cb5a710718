"""Writes the benchmark's rows, each under the source that brought it."""

import sqlite3
from collections import defaultdict
from typing import Any, Self

from data_store.benchmark.content import as_json, packed
from data_store.benchmark.packing import PackedAttempt
from data_store.benchmark.subjects import reaches
from data_store.records.record import now
from task_packs.model.attempts import Taker
from task_packs.model.entries import PackInfo
from task_packs.model.exhibits import Exhibit
from task_packs.model.instances import Filed, Instance
from task_packs.model.keys import Key
from task_packs.model.verdicts import Outcome, Verdict

SOURCED_TABLES = (
    *("content", "item_row", "exhibit", "item_exhibit", "item_key", "key_subject"),
    *("attempt_row", "verdict_row", "unindexed"),
)
_SHORT_VALUE = 80


def add_source(db: sqlite3.Connection, name: str, format: str, pack: PackInfo | None, *, done: bool) -> int:
    row = (name, format, pack and as_json(pack), now(), done)
    return db.execute("INSERT INTO source VALUES (NULL, ?, ?, ?, ?, ?)", row).lastrowid or 0


class Writer:
    """A context inside one transaction. Rows are held, and written a table at a time, until it ends."""

    def __init__(self, db: sqlite3.Connection, source: int) -> None:
        self._db, self._source = db, source
        self._held = defaultdict[str, list[tuple[object, ...]]](list)
        self._numbers: dict[str, int] = {}
        self._exhibits: dict[str, int] = {}
        self._takers: dict[str, int] = {}
        self._last_taker: tuple[Taker, int] | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, failure: object, *_: object) -> None:
        if not failure:
            self.flush()

    def flush(self) -> None:
        """For whoever must read back what is held."""
        for table, rows in self._held.items():
            self._db.executemany(f"INSERT INTO {table} VALUES ({', '.join('?' * len(rows[0]))})", rows)
        self._held.clear()

    def item(self, instance: Instance, key: Key, *, authored: bool) -> int:
        content = self._insert("content", packed(Filed.of(instance)))
        names = (instance.item_id, instance.identity, instance.benchmark, instance.name, instance.task)
        n = self._insert("item_row", *names, instance.title, authored, content, self._next("item_key"))
        self._insert("unindexed", "item", n, content)
        for exhibit in dict.fromkeys(map(self._exhibit, instance.exhibits)):
            self._held["item_exhibit"].append((exhibit, n, self._source))
        self.key(n, instance, key)
        return n

    def key(self, item: int, instance: Instance, key: Key) -> int:
        planted = key.planted.label if key.planted else ""
        parts = map(as_json, (key.answer, key.metadata, key.margins))
        content = self._insert("content", packed(key))
        n = self._insert("item_key", item, key.revision, key.tier, key.variant, planted, *parts, content)
        for subject in {reach.subject for reach in reaches(instance, key)}:
            self._held["key_subject"].append((subject, n, self._source))
        return n

    def attempt(self, item: int, new: PackedAttempt) -> int:
        attempt, usage, verdicts = new.head, new.head.usage, new.verdicts
        content = self._insert("content", new.body)
        n = self._insert(
            "attempt_row",
            *(attempt.id, item, self._taker(attempt.taker)),
            *((verdicts[0].outcome.value, verdicts[0].score) if verdicts else (Outcome.UNSCORED.value, None)),
            *(attempt.epoch, attempt.ending.value, usage.seconds),
            *(usage.input_tokens, usage.output_tokens, usage.reasoning_tokens, usage.cost),
            *(new.turns, new.tool_calls, new.tool_errors),
            *(content, as_json(_short_values(attempt.metadata)), as_json(attempt.answer)),
        )
        self._insert("unindexed", "attempt", n, content)
        for place, verdict in enumerate(verdicts):
            self.verdict(n, verdict, deciding=place == 0)
        return n

    def verdict(self, attempt: int, verdict: Verdict, *, deciding: bool) -> int:
        summary = (verdict.scorer, verdict.outcome.value, verdict.score)
        return self._insert("verdict_row", attempt, True, deciding, *summary, as_json(verdict))

    def _exhibit(self, exhibit: Exhibit) -> int:
        n = self._exhibits.get(exhibit.hash) or self._value(
            "SELECT n FROM exhibit WHERE hash = ?", exhibit.hash
        )
        if not n:
            content = self._insert("content", packed(exhibit))
            n = self._exhibits[exhibit.hash] = self._insert("exhibit", exhibit.hash, content)
            self._insert("unindexed", "exhibit", n, content)
        return n

    def _taker(self, taker: Taker) -> int:
        if self._last_taker is None or self._last_taker[0] != taker:
            n = self._takers.get(taker.id) or self._value("SELECT n FROM taker WHERE id = ?", taker.id)
            if not n:
                n = self._takers[taker.id] = self._insert(
                    "taker", taker.id, taker.label, taker.kind, as_json(taker)
                )
            self._last_taker = taker, n
        return self._last_taker[1]

    def _insert(self, table: str, *values: object) -> int:
        n = self._next(table)
        self._numbers[table] = n + 1
        self._held[table].append((n, self._source, *values))
        return n

    def _next(self, table: str) -> int:
        return self._numbers.get(table) or self._value(f"SELECT max(n) FROM {table}") + 1

    def _value(self, sql: str, *parameters: object) -> int:
        return int(next(self._db.execute(sql, parameters), [0])[0] or 0)


def _short_values(metadata: dict[str, Any]) -> dict[str, Any]:
    """Those that results could be sliced by."""
    return {
        name: value
        for name, value in metadata.items()
        if isinstance(value, int | float) or (isinstance(value, str) and len(value) <= _SHORT_VALUE)
    }
