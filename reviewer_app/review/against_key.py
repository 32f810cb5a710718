"""An answer beside the key, field by field and cell by cell."""

from collections.abc import Sequence

from task_packs.model.forms import (
    Answer,
    AnswerForm,
    Field,
    Figure,
    Grid,
    Text,
    label_with_unit,
    show_answer,
    show_tolerance,
    show_value,
)
from task_packs.model.keys import Key
from task_packs.model.verdicts import Outcome, Part
from task_packs.scoring.compare import FAR, distance, grid_cells
from widgets.markup import link, paragraph, section, words
from widgets.theme import colour

_GRID_CELLS = 4
"""For all of a form's grids together. More would push what was planted off a small screen."""
_SIDE_BY_SIDE = 90
"""Longer answers are set one above the other."""


def against_key(
    form: AnswerForm,
    key: Key,
    answer: Answer | None = None,
    parts: tuple[Part, ...] = (),
    reason: str = "",
    *,
    every_cell: bool | None = None,
) -> str:
    """With no answer, the key alone. `reason` is the scorer's, as HTML; it comes before any long key.

    `every_cell` says whether grids are unfolded. Without it, they do not fold.
    """
    results, given = {part.field: part for part in parts}, answer or {}
    headings = [words(text, "muted", strong=True, small=True) for text in ("Answer", "Key")[answer is None :]]
    rows, grids, long = [], [], []
    share = _GRID_CELLS // max(sum(isinstance(f, Grid) and f.id in key.answer for f in form), 1)
    for field in form:
        mine, right, part = given.get(field.id), key.answer.get(field.id), results.get(field.id)
        if is_remark(field) or (mine in (None, "") and right is None and len(form) > 1):
            continue
        shown = _said(field, mine), _said(field, right)
        if not isinstance(field, Grid) and max(map(len, shown)) > _SIDE_BY_SIDE:
            # The whole answer heads the trace, right beside this.
            long.append(
                section(
                    f"Key: {field.label}" if len(form) > 1 else "Key", paragraph(shown[1] and words(shown[1]))
                )
            )
            continue
        absent = "Not given" if field.applies(key.answer) else "Not needed"
        if isinstance(field, Grid) and right:
            # A column of "Not given" would say no more than one line can.
            most = 0 if mine is None and answer is not None else share
            cells = _grid(
                field,
                mine,
                right,
                headings,
                most,
                _marked(absent, part.correct if part else None),
                every_cell=every_cell,
            )
            grids += [paragraph(_field_heading(field, part), gap=6), cells]
            continue
        if len(form) > 1 or isinstance(field, Figure | Grid):
            rows.append(f"<tr><td colspan=2>{_field_heading(field, part)}</td></tr>")
        pair = _marked(shown[0] or absent, part.correct if part else None), words(shown[1] or "–")
        rows.append(_row(pair[-len(headings) :]))
    others = (paragraph(words(f"Also right: {show_answer(form, a)}", "muted")) for a in key.alternatives)
    table = _table(_row(headings) * (answer is not None), *rows) if rows else ""
    missing = "" if key.answer else paragraph(words("The source gives no key for this item.", "muted"))
    return table + "".join((*grids, reason, *long, *others, missing))


def _said(field: Field, value: object) -> str:
    """A taker's finding of "Correct" is quoted, or it would read as the scorer's."""
    text = show_value(field, value)
    return f"“{text}”" if text in (Outcome.CORRECT.label, Outcome.INCORRECT.label) else text


def is_remark(field: Field) -> bool:
    return isinstance(field, Text) and not field.scored


def _field_heading(field: Field, part: Part | None) -> str:
    said = [label_with_unit(field)]
    if isinstance(field, Figure | Grid):
        said.append(show_tolerance(field))
    if part and part.distance and 1 < part.distance < FAR:
        said.append(f"missed by {part.distance:,.{2 if part.distance < 1.1 else 1}f} tolerances")
    return words(" · ".join(said + ["not scored"] * (not field.scored)), "muted", small=True)


def _grid(
    field: Grid,
    given: object,
    right: object,
    headings: list[str],
    most: int,
    absent: str,
    *,
    every_cell: bool | None,
) -> str:
    """Folded, it shows the `most` that tell most: the first to miss. `absent` is said if none is given."""
    cells = [(*cell, distance(cell[2], cell[3], field.tolerance) <= 1) for cell in grid_cells(given, right)]
    answered, folds = len(headings) > 1, every_cell is not None and len(cells) > most + 1
    telling = sorted(sorted(cells, key=lambda cell: cell[-1])[:most])
    rows = []
    for r, c, mine, key, correct in telling if folds and not every_cell else cells:
        marked = absent if given is None else _marked(show_value(field, mine) or "Not given", correct)
        name = words(field.cell_label(r, c), "muted", small=True)
        rows.append(_row((name, *[marked] * answered, words(show_value(field, key))), figures=True))
    missed = sum(not cell[-1] for cell in cells)
    tally = _marked(f"{missed} of {len(cells)} miss" if missed else "All agree", not missed)
    more = link("Show fewer" if every_cell else f"Show all {len(cells)}", "cells:", small=True)
    table = _table(_row(("", *headings), figures=True) * answered, *rows) if rows else ""
    return table + paragraph(f"{absent if given is None else tally} · " * answered + more, gap=2) * folds


def _marked(text: str, correct: bool | None) -> str:
    return (
        words(text)
        if correct is None
        else words(f"{'✓' if correct else '✕'} {text}", "good" if correct else "bad")
    )


def _table(*rows: str) -> str:
    return f"<table width=100% cellspacing=0 cellpadding=2 style='margin-top: 3px'>{''.join(rows)}</table>"


def _row(cells: Sequence[str], *, figures: bool = False) -> str:
    """With `figures`, the first cell is a label and the rest line up on the right."""
    rule = f"border-bottom: 1px solid {colour('line').name()}"
    shapes = [f"width={100 // len(cells)}% style='{rule}'"] * len(cells)
    if figures:
        shapes = [f"style='{rule}'", *[f"align=right style='{rule}; white-space: nowrap'"] * (len(cells) - 1)]
    return (
        f"<tr>{''.join(f'<td {shape}>{cell}</td>' for shape, cell in zip(shapes, cells, strict=True))}</tr>"
    )
