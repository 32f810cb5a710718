"""What an authored item must satisfy beyond its types, so that it can be shown and marked."""

from typing import Any

from task_packs.model.exhibits import Exhibit, Triangle, tables_of
from task_packs.model.forms import Choice, ChoiceSet, Field, Figure, Grid, is_figure
from task_packs.model.instances import Instance
from task_packs.model.keys import Key


def fault_in(instance: Instance, key: Key) -> str:
    """The first fault in plain words, or nothing."""
    exhibits = (*instance.exhibits, *key.exhibits)
    if len({exhibit.id for exhibit in exhibits}) < len(exhibits):
        return "two exhibits share an id"
    for exhibit in (*exhibits, *(step.table for step in key.working if step.table)):
        if not _rectangular(exhibit):
            return f"the rows of “{exhibit.title}” do not fit its headings"
    fields = {field.id: field for field in instance.form}
    for answer in (key.answer, *key.alternatives, *(slip.answer for slip in key.slips)):
        for name, value in answer.items():
            if name not in fields:
                return f"the key answers “{name}”, which is not on the answer form"
            if value is not None and not _fits(fields[name], value):
                return f"the key's “{name}” is not something that the answer form accepts"
    return ""


def _rectangular(exhibit: Exhibit) -> bool:
    if isinstance(exhibit, Triangle):
        widest = max(map(len, exhibit.values), default=0)
        return len(exhibit.origins) == len(exhibit.values) and widest <= len(exhibit.ages)
    return all(set(map(len, table.rows)) <= {len(table.columns)} for table in tables_of(exhibit))


def _fits(field: Field, value: Any) -> bool:
    listed = isinstance(value, list | tuple)
    match field:
        case Figure():
            return is_figure(value)
        case Grid():
            return (
                listed
                and len(value) <= len(field.rows)
                and all(isinstance(row, list | tuple) and len(row) <= len(field.columns) for row in value)
                and all(cell is None or is_figure(cell) for row in value for cell in row)
            )
        case Choice():
            return any(option.id == value for option in field.options)
        case ChoiceSet():
            return listed and all(any(option.id == part for option in field.options) for part in value)
        case _:
            return isinstance(value, str)
