"""Keeps the search index up with the workspace. It runs after an import, so browsing need not wait."""

import os
import sqlite3
from collections.abc import Generator, Iterator
from contextlib import closing, nullcontext
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from data_store.failures import damaged
from data_store.search.pieces import Piece, add_piece, can_add_pieces, piece_of
from data_store.search.texts import text_of
from data_store.workspace import Workspace
from task_packs.files.runs import in_runs
from task_packs.model.progress import Progress, quiet

MOST_SEGMENTS = 400
"""A search looks in each segment of the traces' index, so each one slows it."""
WORTH_PROCESSES_BYTES = 6_000_000
"""Compressed, as below; the text is two to five times that."""

_LABEL = "Making it searchable"
_PAGE_ROWS = 20_000
_LEAST_BYTES = 800
"""What a row counts for however small it is, so that a batch holds the lock only briefly."""
_BATCH_BYTES = 2_000_000
_MERGED_BATCH_BYTES = 5_000_000
_SEGMENT_BYTES = 130_000
"""About what fills a segment, in the densest traces."""
_MOST_WORKERS = 3
_MERGE_PAGES = 500
_WAITING = "FROM unindexed WHERE source NOT IN (SELECT n FROM source WHERE NOT done)"
_BYTES = "(SELECT length(body) FROM content WHERE n = content)"
_SEGMENTS = """
    WITH RECURSIVE segment (id) AS (
        SELECT 0 UNION ALL
        SELECT (SELECT min(segid) FROM attempt_text_idx WHERE segid > id) FROM segment WHERE id IS NOT NULL
    ) SELECT count(id) - 1 FROM segment"""

_Waiting = tuple[int, str, int]
"""A row of `unindexed`: its number, kind and target."""
_Stored = list[tuple[int, str, int, bytes]]


@dataclass
class _Batch:
    texts: list[tuple[_Waiting, str]]
    piece: Piece | None
    in_piece: list[_Waiting]


def is_indexed(workspace: Workspace) -> bool:
    return not workspace.value(f"SELECT 1 {_WAITING} LIMIT 1")


def build_index(workspace: Workspace, progress: Progress = quiet) -> None:
    """Safe to stop at any point, and to run in two processes at once."""
    workspace.rows("PRAGMA cache_size = -48000")
    while _index_waiting(workspace, progress):
        pass


def _index_waiting(workspace: Workspace, progress: Progress) -> bool:
    """Whether some were left for another round."""
    total, done, left = workspace.value(f"SELECT count(*) {_WAITING}"), 0, False
    with closing(_batches(workspace)) as batches:
        for batch in batches:
            left |= not _add(workspace, batch)
            done += len(batch.texts) + len(batch.in_piece)
            progress(_LABEL, done, max(done, total))
            while workspace.value(_SEGMENTS) > MOST_SEGMENTS and _merge_some(workspace):
                progress(_LABEL, done, max(done, total))
    return left


def _add(workspace: Workspace, batch: _Batch) -> bool:
    """A piece is of no use once another process has indexed any of its traces."""
    with Workspace(workspace.path) if batch.piece else nullcontext(workspace) as own, own.transaction() as db:
        if batch.piece:
            if not _claim(db, batch.in_piece):
                db.rollback()
                return False
            try:
                add_piece(db, batch.piece)
            except (KeyError, TypeError, ValueError) as error:
                raise damaged(workspace.path) from error
        for (n, kind, target), text in batch.texts:
            if _claim(db, [(n, kind, target)]):
                db.execute(f"INSERT INTO {kind}_text (rowid, text) VALUES (?, ?)", (target, text))
    return True


def _claim(db: sqlite3.Connection, rows: list[_Waiting]) -> bool:
    claim = "DELETE FROM unindexed WHERE n = ? AND kind = ? AND target = ?"
    return db.executemany(claim, rows).rowcount == len(rows)


def _merge_some(workspace: Workspace) -> bool:
    """Whether there was anything to merge."""
    with workspace.transaction() as db:
        before = db.total_changes
        db.execute("INSERT INTO attempt_text (attempt_text, rank) VALUES ('merge', ?)", (_MERGE_PAGES,))
        return db.total_changes - before > 1


def _batches(workspace: Workspace) -> Generator[_Batch, None, None]:
    size = workspace.value(f"SELECT total({_BYTES}) {_WAITING}")
    if size < WORTH_PROCESSES_BYTES or os.cpu_count() == 1 or not can_add_pieces():
        return (
            _Batch(_texts(stored, workspace.path), None, []) for stored in _stored(workspace, _BATCH_BYTES)
        )
    from task_packs.workers import in_processes

    # Where it would come to merging, the workers do it several times more cheaply.
    merged = workspace.value(_SEGMENTS) + size / _SEGMENT_BYTES > MOST_SEGMENTS
    stored = _stored(workspace, _MERGED_BATCH_BYTES if merged else _BATCH_BYTES)
    return in_processes(partial(_with_piece, path=workspace.path, merged=merged), stored, _MOST_WORKERS)


def _stored(workspace: Workspace, most_bytes: int) -> Iterator[_Stored]:
    page = f"SELECT n, {_BYTES} {_WAITING} AND n > ? ORDER BY n LIMIT {_PAGE_ROWS}"
    rows = f"SELECT n, kind, target, (SELECT body FROM content WHERE n = content) {_WAITING}"
    after = 0
    while sizes := workspace.rows(page, (after,)):
        for run in in_runs(sizes, lambda size: max(size[1] or 0, _LEAST_BYTES), most_bytes):
            yield workspace.rows(f"{rows} AND n BETWEEN ? AND ? ORDER BY n", (run[0][0], run[-1][0]))
        after = sizes[-1][0]


def _texts(stored: _Stored, path: Path) -> list[tuple[_Waiting, str]]:
    return [((n, kind, target), text_of(kind, body, path)) for n, kind, target, body in stored]


def _with_piece(stored: _Stored, path: Path, *, merged: bool) -> _Batch:
    texts = _texts(stored, path)
    traces = {row: text for row, text in texts if row[1] == "attempt"}
    piece = piece_of([(row[2], text) for row, text in traces.items()], merged=merged) if traces else None
    return _Batch([(row, text) for row, text in texts if row not in traces], piece, list(traces))
