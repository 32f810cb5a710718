"""A method's figures as an answer, as a presented exhibit, and as distances in tolerances."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from task_packs.model.exhibits import Exhibit
from task_packs.model.forms import Answer, Figure, Grid, label_with_unit
from task_packs.tasks.actuarial.frame.parts import Figures
from task_packs.tasks.kit.rounding import Floats, half_up
from task_packs.tasks.kit.tables import Filled, Papers, number, percent, table, text
from task_packs.tasks.kit.triangles import as_array, as_triangle

Fields = Sequence[Figure | Grid]


def as_answer(fields: Fields, figures: Figures, *, displayed: bool = False) -> Answer:
    """Unrounded but for the last binary digits, which differ between machines; or as the form shows them."""
    answer: Answer = {}
    for field in fields:
        values = half_up(
            np.asarray(figures[field.id], float), (field.decimals or 0) + (0 if displayed else 4)
        )
        if isinstance(field, Grid):
            rows = values.reshape(len(field.rows), -1).tolist()
            answer[field.id] = [row[: field.width(at)] for at, row in enumerate(rows)]
        else:
            answer[field.id] = float(values)
    return answer


class Ruler:
    """Measures how far other figures lie from these: the worst miss, in tolerances."""

    def __init__(self, fields: Fields, figures: Figures) -> None:
        self._fields = fields
        self._from = self._flat(figures)
        self._known = ~np.isnan(self._from)
        allowed = {
            field.id: np.maximum(
                field.tolerance.relative * np.abs(figures[field.id]), field.tolerance.absolute
            )
            for field in fields
        }
        # Any miss of an exact figure is a long way off.
        self._allowed = np.maximum(self._flat(allowed), 1e-6)

    def __call__(self, figures: Figures) -> float:
        misses = np.abs(self._flat(figures) - self._from) / self._allowed
        return min(float(misses[self._known].max()), 9999.0)

    def _flat(self, figures: dict[str, Any]) -> Floats:
        return np.concatenate([figures[field.id] for field in self._fields], axis=None)


def presented_exhibits(
    fields: Fields, figures: Figures, *, title: str, row_title: str, totalled: bool, note: str
) -> list[Exhibit]:
    """Fields with the same rows share a table. Right and wrong figures both pass through here."""
    exhibits: list[Exhibit] = []
    for exhibit_id, group in _grouped(fields).items():
        first = group[0]
        if isinstance(first, Grid) and first.triangular:
            values = np.asarray(figures[first.id])
            exhibits.append(
                as_triangle(exhibit_id, f"Presented {first.id}", values, first.rows, "other", note)
            )
            continue
        totals = totalled and isinstance(first, Grid)
        columns = [column for field in group for column in _columns(field, figures[field.id], totals)]
        if isinstance(first, Grid):
            columns.insert(0, text("row", row_title, (*first.rows, *["Total"] * totals)))
        name = f"Presented {first.label[0].lower()}{first.label[1:]}" if exhibits else title
        exhibits.append(table(exhibit_id, name, *columns, note=note))
    return exhibits


def read_presented(fields: Fields, papers: Papers) -> Figures:
    figures: Figures = {}
    for exhibit_id, group in _grouped(fields).items():
        for field in group:
            if isinstance(field, Grid) and field.triangular:
                figures[field.id] = as_array(papers.triangle(exhibit_id))
                continue
            values = np.column_stack([papers.figures(exhibit_id, column) for column in _headings(field)])
            values = values * 100 if field.unit == "%" else values
            figures[field.id] = values[: len(field.rows)] if isinstance(field, Grid) else float(values[0, 0])
    return figures


def presented_ids(fields: Fields) -> list[str]:
    return list(_grouped(fields))


def _grouped(fields: Fields) -> dict[str, list[Figure | Grid]]:
    groups: dict[object, list[Figure | Grid]] = {}
    for field in fields:
        shape = (field.id if field.triangular else field.rows) if isinstance(field, Grid) else ()
        groups.setdefault(shape, []).append(field)
    return {
        f"presented_{group[0].id}" if at else "presented": group for at, group in enumerate(groups.values())
    }


def _headings(field: Figure | Grid) -> dict[str, str]:
    if isinstance(field, Grid) and len(field.columns) > 1:
        return {f"{field.id}_{at}": column for at, column in enumerate(field.columns)}
    return {field.id: f"{field.label}, $" if field.unit == "$" else label_with_unit(field)}


def _columns(field: Figure | Grid, figures: float | Floats, totals: bool) -> list[Filled]:
    headings, decimals = _headings(field), field.decimals or 0
    values = half_up(np.asarray(figures, float).reshape(-1, len(headings)), decimals)
    if totals:
        values = np.vstack([values, values.sum(axis=0)])
    build, scale = (percent, 100) if field.unit == "%" else (number, 1)
    return [build(*heading, values[:, at] / scale, decimals) for at, heading in enumerate(headings.items())]
