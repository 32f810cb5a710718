"""Writes the benchmark's rows, each under the source that brought it."""

import sqlite3
from typing import Any

from data_store.benchmark.content import as_json, packed
from data_store.benchmark.subjects import reaches
from data_store.records.record import now
from task_packs.model.attempts import Attempt, Taker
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
    """Used inside a transaction."""

    def __init__(self, db: sqlite3.Connection, source: int) -> None:
        self._db, self._source = db, source
        self._last_taker: tuple[Taker, int] | None = None

    def item(self, instance: Instance, *, authored: bool) -> int:
        content = self._content(packed(Filed.of(instance)))
        names = (instance.item_id, instance.identity, instance.benchmark, instance.name, instance.task)
        n = self._insert("item_row", *names, instance.title, authored, content, None)
        self._insert("unindexed", "item", n, content)
        for exhibit in instance.exhibits:
            row = (self._exhibit(exhibit), n, self._source)
            self._db.execute("INSERT OR IGNORE INTO item_exhibit VALUES (?, ?, ?)", row)
        return n

    def key(self, item: int, instance: Instance, key: Key) -> int:
        planted = key.planted.label if key.planted else ""
        parts = map(as_json, (key.answer, key.metadata, key.margins))
        content = self._content(packed(key))
        n = self._insert("item_key", item, key.revision, key.tier, key.variant, planted, *parts, content)
        subjects = [(reach.subject, n, self._source) for reach in reaches(instance, key)]
        self._db.executemany("INSERT OR IGNORE INTO key_subject VALUES (?, ?, ?)", subjects)
        return n

    def attempt(self, item: int, attempt: Attempt, body: bytes, verdicts: tuple[Verdict, ...]) -> int:
        """`body` is the packed attempt, which callers make before they take the lock."""
        usage, kinds, content = attempt.usage, [step.kind for step in attempt.steps], self._content(body)
        n = self._insert(
            "attempt_row",
            *(attempt.id, item, self._taker(attempt.taker)),
            *((verdicts[0].outcome.value, verdicts[0].score) if verdicts else (Outcome.UNSCORED.value, None)),
            *(attempt.epoch, attempt.ending.value, usage.seconds),
            *(usage.input_tokens, usage.output_tokens, usage.reasoning_tokens, usage.cost),
            *(kinds.count("assistant"), kinds.count("call")),
            sum(step.error for step in attempt.steps if step.kind == "result"),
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
        if known := self._db.execute("SELECT n FROM exhibit WHERE hash = ?", (exhibit.hash,)).fetchone():
            return int(known[0])
        content = self._content(packed(exhibit))
        n = self._insert("exhibit", exhibit.hash, content)
        self._insert("unindexed", "exhibit", n, content)
        return n

    def _taker(self, taker: Taker) -> int:
        if self._last_taker is None or self._last_taker[0] != taker:
            known = self._db.execute("SELECT n FROM taker WHERE id = ?", (taker.id,)).fetchone()
            n = (
                known[0]
                if known
                else self._insert("taker", taker.id, taker.label, taker.kind, as_json(taker))
            )
            self._last_taker = taker, n
        return self._last_taker[1]

    def _content(self, body: bytes) -> int:
        return self._insert("content", body)

    def _insert(self, table: str, *values: object) -> int:
        sql = f"INSERT INTO {table} VALUES (NULL, ?{', ?' * len(values)})"
        return self._db.execute(sql, (self._source, *values)).lastrowid or 0


def _short_values(metadata: dict[str, Any]) -> dict[str, Any]:
    """Those that results could be sliced by."""
    return {
        name: value
        for name, value in metadata.items()
        if isinstance(value, int | float) or (isinstance(value, str) and len(value) <= _SHORT_VALUE)
    }
