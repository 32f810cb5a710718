"""Keeps the search index up with the workspace. It runs after an import, so browsing need not wait."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from data_store.benchmark.content import decoded
from data_store.workspace import Workspace
from task_packs.model.attempts import Attempt
from task_packs.model.exhibits import Database, Exhibit, Prose, format_cell, tables_of
from task_packs.model.forms import FREE_TEXT, show_value
from task_packs.model.instances import Filed, Instance
from task_packs.model.progress import Progress, quiet

FIGURES_UP_TO_CELLS = 2000
"""In a larger table only the words are indexed: nobody looks for one payment among 30,000."""

_LABEL = "Making it searchable"
_BATCH_ROWS = 1000
_BATCH_BYTES = 2_000_000
"""Compressed; the text is two to five times that."""
_Stored = tuple[int, str, int, bytes]
_Text = tuple[int, str, int, str]
_WAITING = "FROM unindexed WHERE source NOT IN (SELECT n FROM source WHERE NOT done)"
MOST_SEGMENTS = 500
"""A search looks in each piece of the traces' index, and this many cost it about 10 ms."""
_MERGE_PAGES = 500
_SEGMENTS = """
    WITH RECURSIVE segment (id) AS (
        SELECT 0 UNION ALL
        SELECT (SELECT min(segid) FROM attempt_text_idx WHERE segid > id) FROM segment WHERE id IS NOT NULL
    ) SELECT count(id) - 1 FROM segment"""


def is_indexed(workspace: Workspace) -> bool:
    return not workspace.value(f"SELECT 1 {_WAITING} LIMIT 1")


def build_index(workspace: Workspace, progress: Progress = quiet) -> None:
    """Safe to stop at any point, and to run in two processes at once."""
    total, done = workspace.value(f"SELECT count(*) {_WAITING}"), 0
    workspace.rows("PRAGMA cache_size = -48000")
    for batch in _batches(workspace):
        with workspace.transaction() as db:
            for n, kind, target, text in batch:
                claim = "DELETE FROM unindexed WHERE n = ? AND kind = ? AND target = ?"
                if db.execute(claim, (n, kind, target)).rowcount:
                    db.execute(f"INSERT INTO {kind}_text (rowid, text) VALUES (?, ?)", (target, text))
        done += len(batch)
        progress(_LABEL, done, max(done, total))
        while workspace.value(_SEGMENTS) > MOST_SEGMENTS and _merge_some(workspace):
            progress(_LABEL, done, max(done, total))


def _merge_some(workspace: Workspace) -> bool:
    """Whether there was anything to merge."""
    with workspace.transaction() as db:
        before = db.total_changes
        db.execute("INSERT INTO attempt_text (attempt_text, rank) VALUES ('merge', ?)", (_MERGE_PAGES,))
        return db.total_changes - before > 1


def _batches(workspace: Workspace) -> Iterator[list[_Text]]:
    """The next batch is unpacked on another thread while SQLite indexes this one."""
    with ThreadPoolExecutor(1) as unpacker:
        coming = unpacker.submit(_texts, _stored(workspace, 0), workspace.path)
        while batch := coming.result():
            coming = unpacker.submit(_texts, _stored(workspace, batch[-1][0]), workspace.path)
            yield batch


def _stored(workspace: Workspace, after: int) -> list[_Stored]:
    waiting = f"SELECT n, kind, target, content {_WAITING} AND n > ? ORDER BY n LIMIT {_BATCH_ROWS}"
    return workspace.rows(
        f"""SELECT u.n, u.kind, u.target, (SELECT body FROM content WHERE n = u.content) FROM (
                SELECT w.*, sum(length(c.body)) OVER (ORDER BY w.n) - length(c.body) AS before
                FROM ({waiting}) w JOIN content c ON c.n = w.content
            ) u WHERE before < {_BATCH_BYTES} ORDER BY u.n""",
        (after,),
    )


def _texts(stored: list[_Stored], path: Path) -> list[_Text]:
    return [(n, kind, target, _text(kind, body, path)) for n, kind, target, body in stored]


def _text(kind: str, body: bytes, path: Path) -> str:
    if kind == "item":
        return item_text(decoded(body, Filed, path).instance)
    if kind == "exhibit":
        return exhibit_text(decoded(body, Exhibit, path))
    return _attempt_text(decoded(body, Attempt, path))


def item_text(instance: Instance) -> str:
    return "\n".join((instance.id, instance.task, instance.title, instance.question, instance.opening))


def exhibit_text(exhibit: Exhibit) -> str:
    parts = [exhibit.title, exhibit.text if isinstance(exhibit, Prose) else exhibit.note]
    for table in tables_of(exhibit):
        if isinstance(exhibit, Database):
            parts += (table.title, table.note)
        parts += (column.title for column in table.columns)
        small = len(table.rows) * len(table.columns) <= FIGURES_UP_TO_CELLS
        for column, cells in zip(table.columns, zip(*table.rows, strict=True), strict=False):
            if small or column.kind in ("text", "plain"):
                parts += (format_cell(cell, column) for cell in set(cells))
    return "\n".join(parts)


def _attempt_text(attempt: Attempt) -> str:
    answers = (show_value(FREE_TEXT[0], value) for value in attempt.answer.values())
    steps = (part for step in attempt.steps for part in (step.title or step.tool, step.text))
    return "\n".join((*answers, *steps))
