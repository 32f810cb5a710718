"""Makes anchors, each with its quote and its place in words."""

from collections.abc import Iterable
from itertools import groupby

from task_packs.model.attempts import Attempt
from task_packs.model.exhibits import Database, Exhibit, Prose, Table, format_cell, tables_of
from task_packs.model.forms import AnswerForm, show_answer
from task_packs.model.identity import digest
from task_packs.model.instances import Instance
from task_packs.model.places import Anchor, CellId, Evidence

Span = tuple[int, int]

_QUOTED_CELLS = 200
_QUOTED_STEP = 2000


def text_anchor(holder: Instance | Prose, span: Span | None) -> Anchor:
    """In an item's question or a prose exhibit."""
    if isinstance(holder, Prose):
        return Anchor(
            target="exhibit",
            target_hash=holder.hash,
            exhibit=holder.id,
            span=span,
            quote=holder.text[slice(*span)] if span else "",
            label=holder.title,
        )
    text = holder.shown_question
    quote = text[slice(*span)] if span else ""
    return Anchor(target="question", target_hash=digest(text), span=span, quote=quote, label="Question")


def cells_anchor(exhibit: Exhibit, table: Table | None, cells: Iterable[CellId], view: str = "") -> Anchor:
    """`table` is the one on show, which may be a view of a triangle. With no cells, the whole exhibit."""
    inner = table if isinstance(exhibit, Database) else None
    names = [exhibit.title, inner.title if inner else view.lower()]
    quote, ordered = "", tuple[CellId, ...]()
    if table and cells:
        at = {column.id: place for place, column in enumerate(table.columns)}
        ordered = tuple(sorted(cells, key=lambda cell: (cell[0], at[cell[1]])))
        rows, columns = sorted({row for row, _ in ordered}), sorted({at[column] for _, column in ordered})
        names.append(_extent([_row_name(table, row) for row in (rows[0], rows[-1])]))
        names.append(_extent([table.columns[column].title for column in (columns[0], columns[-1])]))
        quote = _quote_cells(table, [(row, at[column]) for row, column in ordered])
    return Anchor(
        target="exhibit",
        target_hash=exhibit.hash,
        exhibit=exhibit.id,
        table=inner.id if inner else "",
        view=view,
        cells=ordered,
        quote=quote,
        label=", ".join(filter(None, names)),
    )


def step_anchor(attempt: Attempt, step: int, span: Span | None = None) -> Anchor:
    """With no span, the whole step."""
    text = attempt.steps[step].text
    whole = text[:_QUOTED_STEP] + "…" * (len(text) > _QUOTED_STEP)
    return Anchor(
        target="step",
        target_hash=digest(text),
        attempt=attempt.id,
        step=step,
        span=span,
        quote=text[slice(*span)] if span else whole,
        label=f"{attempt.taker.label}, step {step + 1}",
    )


def answer_anchor(attempt: Attempt, form: AnswerForm, span: Span | None = None) -> Anchor:
    text = show_answer(form, attempt.answer)
    return Anchor(
        target="answer",
        target_hash=digest(text),
        attempt=attempt.id,
        span=span,
        quote=text[slice(*span)] if span else text[:_QUOTED_STEP],
        label=f"{attempt.taker.label}, final answer",
    )


def evidence_anchor(evidence: Evidence, instance: Instance, exhibits: Iterable[Exhibit]) -> Anchor | None:
    """None where the evidence names something that the item does not have."""
    holder = next((e for e in exhibits if e.id == evidence.exhibit), None) if evidence.exhibit else instance
    if holder is None:
        return None
    if isinstance(holder, Instance | Prose):
        text = holder.text if isinstance(holder, Prose) else holder.shown_question
        start = text.find(evidence.quote) if evidence.quote else -1
        return text_anchor(holder, (start, start + len(evidence.quote)) if start >= 0 else None)
    table = next((table for table in tables_of(holder) if evidence.table in ("", table.id)), None)
    columns = {column.id for column in table.columns} if table else set()
    rows = range(len(table.rows) if table else 0)
    return cells_anchor(holder, table, [c for c in evidence.cells if c[0] in rows and c[1] in columns])


def _row_name(table: Table, row: int) -> str:
    """By its first cell where that tells it from every other row, else by its place."""
    first = table.rows[row][0]
    unique = table.columns[0].kind in ("text", "plain") and [r[0] for r in table.rows].count(first) == 1
    return format_cell(first, table.columns[0])[:40] if unique and first else f"row {row + 1}"


def _extent(ends: list[str]) -> str:
    return ends[0] if ends[0] == ends[1] else f"{ends[0]} to {ends[1]}"


def _quote_cells(table: Table, cells: list[tuple[int, int]]) -> str:
    lines = [
        f"{_row_name(table, row)}: "
        + "; ".join(
            f"{table.columns[at].title} = {format_cell(table.rows[row][at], table.columns[at]) or 'blank'}"
            for _, at in of_row
        )
        for row, of_row in groupby(cells[:_QUOTED_CELLS], key=lambda cell: cell[0])
    ]
    more = len(cells) - _QUOTED_CELLS
    return "\n".join([*lines, f"and {more:,} more cells"] if more > 0 else lines)
