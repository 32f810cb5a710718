"""Keeps the search index up with the workspace. It runs after an import, so browsing need not wait."""

from collections.abc import Iterator

from data_store.benchmark.content import load_content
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
_BATCH_CHARACTERS = 2_000_000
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
    while batch := list(_next_batch(workspace)):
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


def _next_batch(workspace: Workspace) -> Iterator[tuple[int, str, int, str]]:
    size = 0
    for n, kind, target, content in workspace.rows(
        f"SELECT n, kind, target, content {_WAITING} ORDER BY n LIMIT {_BATCH_ROWS}"
    ):
        if kind == "item":
            text = item_text(load_content(workspace, content, Filed).instance)
        elif kind == "exhibit":
            text = exhibit_text(load_content(workspace, content, Exhibit))
        else:
            text = _attempt_text(load_content(workspace, content, Attempt))
        yield n, kind, target, text
        size += len(text)
        if size > _BATCH_CHARACTERS:
            return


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
