"""What was made in a workspace and is in no file: runs' attempts, judges' verdicts and corrected keys.

It is copied with the items that it rests on, and every row keeps its number. So the copy can be laid over an
earlier whole copy of the same workspace, or stand alone.
"""

from collections.abc import Iterable, Iterator
from typing import Any

from data_store.benchmark.content import as_json, unpacked
from data_store.workspace import Workspace

IS_MADE = "format IN ('Attempts', 'Verdicts', 'Key correction')"
_BATCH_ROWS = 200
_Row = dict[str, Any]
_DONE = "source NOT IN (SELECT n FROM source WHERE NOT done)"
_LISTED = "IN (SELECT value FROM json_each(?))"
_TOUCHED = f"""
    WITH made AS (SELECT n FROM source WHERE n > ?1 AND n <= ?2 AND {IS_MADE})
    SELECT n, NULL, NULL FROM made
    UNION SELECT source, n, NULL FROM attempt_row WHERE source IN made
    UNION SELECT source, attempt, NULL FROM verdict_row WHERE source IN made
    UNION SELECT source, NULL, item FROM item_key WHERE source IN made
    ORDER BY 1"""


def last_made(workspace: Workspace) -> int:
    return workspace.value(f"SELECT n FROM source WHERE {IS_MADE} ORDER BY n DESC LIMIT 1") or 0


def copy_made(source: Workspace, target: Workspace, after: int = 0) -> Iterator[int]:
    """Of the sources after that one, a batch at a time. Yields the last source that is now copied whole."""
    last = last_made(source)
    touched = source.rows(_TOUCHED, (after, last))
    for start in range(0, len(touched), _BATCH_ROWS):
        sources, attempts, items = map(set, zip(*touched[start : start + _BATCH_ROWS], strict=True))
        with target.transaction():
            _Batch(source, target, sources).copy(attempts, items)
        following = touched[start + _BATCH_ROWS : start + _BATCH_ROWS + 1]
        yield following[0][0] - 1 if following else last


class _Batch:
    def __init__(self, source: Workspace, target: Workspace, sources: set[int]) -> None:
        self._source, self._target, self._sources = source, target, sources

    def copy(self, attempts: set[int], items: set[int]) -> None:
        taken = self._rows("attempt_row", "n", attempts)
        items |= {row["item"] for row in taken}
        keys = self._rows("item_key", "item", items, _DONE)
        shown = self._rows("item_exhibit", "item", items)
        # A sitter's attempt can be dropped and made again, and its number be used afresh.
        self._target.rows(
            f"DELETE FROM verdict_row WHERE attempt IN (SELECT n FROM attempt_row WHERE id {_LISTED})"
            " OR attempt IN (SELECT value FROM json_each(?))",
            (as_json([row["id"] for row in taken]), as_json(attempts)),
        )
        self._put("attempt_row", taken, "attempt")
        self._put("verdict_row", self._rows("verdict_row", "attempt", attempts, _DONE))
        self._put("taker", self._rows("taker", "n", (row["taker"] for row in taken)))
        self._put("item_row", self._rows("item_row", "n", items), "item")
        self._put("item_key", keys)
        self._put("key_subject", self._rows("key_subject", "key", (row["n"] for row in keys)))
        self._put("item_exhibit", shown)
        self._put("exhibit", self._rows("exhibit", "n", (row["exhibit"] for row in shown)), "exhibit")
        self._put("source", self._rows("source", "n", self._sources))

    def _rows(self, table: str, column: str, values: Iterable[int], also: str = "1") -> list[_Row]:
        names = self._source.column("SELECT name FROM pragma_table_info(?)", (table,))
        query = f"SELECT * FROM {table} WHERE {column} {_LISTED} AND {also}"
        return [dict(zip(names, row, strict=True)) for row in self._source.rows(query, (as_json({*values}),))]

    def _put(self, table: str, rows: list[_Row], searched_as: str = "") -> None:
        for row in rows:
            self._sources.add(row.get("source", 0))
            self._target.rows(f"REPLACE INTO {table} VALUES ({', '.join('?' * len(row))})", [*row.values()])
            if "content" in row and self._bring(row["content"], row["source"]) and searched_as:
                waiting = (row["source"], searched_as, row["n"], row["content"])
                self._target.rows("INSERT INTO unindexed VALUES (NULL, ?, ?, ?, ?)", waiting)

    def _bring(self, content: int, source: int) -> bool:
        """Whether it was not there yet."""
        if self._target.value("SELECT 1 FROM content WHERE n = ? AND source = ?", (content, source)):
            return False
        body = self._source.value("SELECT body FROM content WHERE n = ?", (content,))
        unpacked(body, self._source.path)
        self._target.rows("REPLACE INTO content VALUES (?, ?, ?)", (content, source, body))
        return True
