"""The words under which an item, an exhibit or an attempt is found."""

from pathlib import Path

from data_store.benchmark.content import decoded
from task_packs.model.attempts import Attempt
from task_packs.model.exhibits import Database, Exhibit, Prose, format_cell, tables_of
from task_packs.model.forms import FREE_TEXT, show_value
from task_packs.model.instances import Filed, Instance

FIGURES_UP_TO_CELLS = 2000
"""In a larger table only the words are indexed: nobody looks for one payment among 30,000."""


def text_of(kind: str, body: bytes, path: Path) -> str:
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
