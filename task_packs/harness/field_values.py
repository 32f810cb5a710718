"""One field of a model's answer: its spelling mended where only one reading is possible."""

import re
from typing import Any

from task_packs.harness.json_in_text import whole
from task_packs.model.forms import Answer, Choice, ChoiceSet, Field, Figure, Grid, Text, is_figure
from task_packs.scoring.compare import option_id

_FIGURE = re.compile(r"([-+]?)(\$?)((?:[1-9]\d{0,2}(?:,\d{3}){1,4}|\d{1,15})(?:\.\d{1,20})?) ?(%?)")
# Limits are written so by habit. Without the dollar sign, an M can mean a thousand.
_SCALED = re.compile(r"\$(\d{1,4}(?:\.\d{1,3})?) ?(k|m|million)", re.IGNORECASE)


def tidied(field: Field, given: Any) -> tuple[Any, str]:
    """The value in the form's terms, and a sentence for the trace if that took a change."""
    value = given
    if isinstance(field, Grid | ChoiceSet) and isinstance(given, str) and isinstance(whole(given), list):
        value = whole(given)
    match field:
        case Figure():
            value = _figure(field, value)
        case Grid():
            given, value = _as_rows(field, given), _grid(field, value)
        case Choice():
            value = _option(field, value)
        case ChoiceSet() if isinstance(value, list):
            value = sorted((_option(field, part) for part in value), key=str)
            given = sorted(given, key=str) if isinstance(given, list) else given
    return value, "" if value == given else f"Read “{field.label}” in the form's own spelling."


def _figure(field: Figure | Grid, value: Any) -> Any:
    if isinstance(value, str) and field.unit in ("$", "") and (scaled := _SCALED.fullmatch(value.strip())):
        return round(float(scaled[1]) * (1e3 if scaled[2].lower() == "k" else 1e6), 2)
    match = _FIGURE.fullmatch(value.strip().replace("−", "-")) if isinstance(value, str) else None
    # "$7,392" in a field of thousands could mean either, so a sign must be the field's own unit.
    if not match or match[2] + match[4] not in ("", field.unit):
        return value
    figure = match[1] + match[3].replace(",", "")
    return float(figure) if "." in figure else int(figure)


def _as_rows(field: Grid, value: Any) -> Any:
    """A single column is asked for as a plain list, and stored as rows."""
    if isinstance(value, list) and len(field.columns) == 1:
        return [row if isinstance(row, list) else [row] for row in value]
    return value


def _grid(field: Grid, value: Any) -> Any:
    if isinstance(value, dict) and value.keys() == set(field.rows):
        value = [value[row] for row in field.rows]
    if isinstance(value, list) and len(field.rows) == 1 and not any(isinstance(row, list) for row in value):
        value = [value]
    rows = _as_rows(field, value)
    if not isinstance(rows, list):
        return value
    return [[_figure(field, cell) for cell in row] if isinstance(row, list) else row for row in rows]


def _option(field: Choice | ChoiceSet, value: Any) -> Any:
    named = option_id(field, ("no", "yes")[value] if isinstance(value, bool) else value)
    return named if any(option.id == named for option in field.options) else value


def fault_in(field: Field, answer: Answer) -> str:
    """What is wrong with the field's shape, if anything. Whether it is right is the scorer's business."""
    if not field.scored or not field.applies(answer):
        return ""
    value = answer.get(field.id)
    if value is None:
        return f"`{field.id}` is missing."
    return "" if _fits(field, value) else f"`{field.id}` is not of the kind asked for."


def _fits(field: Field, value: Any) -> bool:
    match field:
        case Figure():
            return is_figure(value)
        case Grid():
            return (
                isinstance(value, list)
                and len(value) == len(field.rows)
                and all(
                    isinstance(row, list)
                    and len(row) >= field.width(at)
                    and all(cell is None or is_figure(cell) for cell in row)
                    for at, row in enumerate(value)
                )
            )
        case Choice():
            return value in [option.id for option in field.options]
        case ChoiceSet():
            ids = [option.id for option in field.options]
            return isinstance(value, list) and all(part in ids for part in value)
        case Text():
            return not isinstance(value, list | dict)
