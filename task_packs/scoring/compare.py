"""One field of an answer against the same field of a key."""

import math
from collections.abc import Iterator
from typing import Any

from task_packs.model.forms import Choice, ChoiceSet, Field, Figure, Grid, Text, Tolerance, is_figure
from task_packs.model.verdicts import Part

FAR = 1e9
"""The distance of a figure that is missing, or that misses an exact key."""


def distance(given: Any, expected: float, tolerance: Tolerance) -> float:
    """The miss in tolerances; up to 1 passes."""
    if not is_figure(given) or not abs(given) < 1e300:
        return FAR
    miss, allowed = abs(given - expected), tolerance.around(expected)
    # A figure typed exactly on the edge must not fail on binary rounding.
    if math.isclose(miss, allowed, rel_tol=1e-9, abs_tol=1e-13 * abs(expected)):
        return 1.0 if allowed else 0.0
    return float(min(miss / allowed, FAR)) if allowed else FAR


def grid_cells(given: Any, expected: Any) -> Iterator[tuple[int, int, Any, float]]:
    """Row, column, the given figure if any, and the key's, for each cell that the key fills."""
    rows = given if isinstance(given, list | tuple) else []
    for r, key_row in enumerate(expected):
        row = rows[r] if r < len(rows) else []
        row = row if isinstance(row, list | tuple) else [row]
        for c, key in enumerate(key_row):
            if key is not None:
                yield r, c, row[c] if c < len(row) else None, key


def compare(field: Field, given: Any, expected: Any) -> Part:
    match field:
        case Figure():
            miss = distance(given, expected, field.tolerance)
            return Part(field.id, miss <= 1, miss)
        case Grid():
            cells = grid_cells(given, expected)
            miss = max((distance(cell, key, field.tolerance) for *_, cell, key in cells), default=0.0)
            return Part(field.id, miss <= 1, miss)
        case Choice():
            return Part(field.id, option_id(field, given) == option_id(field, expected))
        case ChoiceSet():
            listed = isinstance(given, list | tuple)
            return Part(field.id, listed and _option_ids(field, given) == _option_ids(field, expected))
        case Text():
            same = _folded(given) == _folded(expected)
            decided = same or field.marked_by == "match" or not _folded(given)
            return Part(field.id, same if decided else None)


def option_id(field: Choice | ChoiceSet, value: Any) -> str:
    """The option that a value names, by id or label, in any letter case."""
    folded = _folded(value)
    by_name = {_folded(option.label): option.id for option in field.options}
    by_name |= {_folded(option.id): option.id for option in field.options}
    return by_name.get(folded, folded)


def _option_ids(field: ChoiceSet, values: Any) -> set[str]:
    return {option_id(field, value) for value in values}


def _folded(value: Any) -> str:
    return "" if value is None else " ".join(str(value).casefold().split())
