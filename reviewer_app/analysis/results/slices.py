"""The ways to divide attempts: by task, tier, planted condition and metadata."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import msgspec
import numpy as np

from data_store.results.subjects import ItemRow
from data_store.workspace import Workspace
from reviewer_app.analysis.arrays import Ints, numbered
from reviewer_app.analysis.results.selection import Selection

MOST_VALUES = 60
"""Metadata with more values than this names single attempts, and makes no useful slice."""
_NOT_STATED = "Not stated"

Labels = tuple[str, ...]


@dataclass(frozen=True)
class Slice:
    headings: Labels
    values: list[Labels]
    of_attempt: Ints


def task_labels(items: Sequence[ItemRow]) -> dict[tuple[str, str], str]:
    """By benchmark and task. A title is added where the items of a tiered task share one."""
    titles: dict[tuple[str, str], set[str]] = {}
    for item in items:
        titles.setdefault((item.benchmark, item.task), set()).add("" if item.tier is None else item.title)
    tasks = [task for _, task in titles]
    labels = {}
    for (benchmark, task), own in titles.items():
        title = own.pop() if len(own) == 1 else ""
        name = " ".join(dict.fromkeys(filter(None, (task, title)))) or benchmark or _NOT_STATED
        labels[benchmark, task] = (
            f"{name} ({benchmark})" if task and benchmark and tasks.count(task) > 1 else name
        )
    return labels


def by_task(selection: Selection) -> Slice:
    task = _task_of(selection)
    return _by_item(selection, ("Task",), lambda item: (task(item),))


def slices(selection: Selection) -> dict[str, Slice]:
    """By name, every slice that divides these attempts, and always the task."""
    task, attempts, facts = _task_of(selection), selection.attempts, selection.facts
    by_item = partial(_by_item, selection)
    found = {
        "Task and tier": by_item(("Task", "Tier"), lambda item: (task(item), _tier(item))),
        "Tier": by_item(("Tier",), lambda item: (_tier(item),)),
        "Trap or decoy": by_item(("Variant",), lambda item: (item.variant.capitalize() or "Neither",)),
        "Planted condition": by_item(
            ("Planted condition", "Task"), lambda item: (item.planted or "None", task(item))
        ),
        "Pack": by_item(("Pack",), lambda item: (item.benchmark or _NOT_STATED,)),
    }
    tasks = by_task(selection)
    for name in ("Task and tier", "Planted condition"):
        if len(found[name].values) == len(tasks.values):
            del found[name]
    with Workspace(facts.path) as workspace:
        imported = _metadata(facts.column(workspace, "metadata"), attempts.row)
    authored = _metadata([item.metadata for item in facts.items], attempts.item)
    for name, cut in (*authored.items(), *imported.items()):
        found[f"{name} (imported)" if name in found or name == "Task" else name] = cut
    return {"Task": tasks} | {name: cut for name, cut in found.items() if len(cut.values) > 1}


def _task_of(selection: Selection) -> Callable[[ItemRow], str]:
    labels = task_labels(selection.facts.items)
    return lambda item: labels[item.benchmark, item.task]


def _tier(item: ItemRow) -> str:
    return "No tier" if item.tier is None else f"Tier {item.tier}"


def _by_item(selection: Selection, headings: Labels, label: Callable[[ItemRow], Labels]) -> Slice:
    code, values = numbered(map(label, selection.facts.items))
    return _ordered(
        headings, values, code[selection.attempts.item], by_last=headings[0] == "Planted condition"
    )


def _metadata(stored: list[str], owner: Ints) -> dict[str, Slice]:
    """`owner` gives each attempt's place in `stored`."""
    code, distinct = numbered(stored)
    used, code = np.unique(code[owner], return_inverse=True)
    records: list[dict[str, Any]] = [msgspec.json.decode(distinct[place]) for place in used.tolist()]
    seen: dict[str, set[Any]] = {}
    for record in records:
        for name, value in record.items():
            if len(values := seen.setdefault(name, set())) <= MOST_VALUES:
                values.add(value)
    found = {}
    for name in sorted(name for name, values in seen.items() if len(values) <= MOST_VALUES):
        own, labels = numbered((_worded(record.get(name)),) for record in records)
        heading = name[:1].upper() + name[1:].replace("_", " ")
        # A value for every item, such as a company's name, divides nothing.
        if len(labels) < len(owner):
            found[heading] = _ordered((heading,), labels, own[code])
    return found


def _worded(value: object) -> str:
    return (
        ("No", "Yes")[value]
        if isinstance(value, bool)
        else _NOT_STATED
        if value in (None, "")
        else str(value)
    )


def _ordered(headings: Labels, values: Sequence[Labels], code: Ints, *, by_last: bool = False) -> Slice:
    def natural(place: int) -> list[list[str]]:
        labels = values[place][:: -1 if by_last else 1]
        return [
            [part.zfill(20) if part.isdigit() else part for part in re.split(r"(\d+)", label.casefold())]
            for label in labels
        ]

    order = sorted(np.flatnonzero(np.bincount(code)).tolist(), key=natural)
    place = np.zeros(len(values), np.int64)
    place[order] = range(len(order))
    return Slice(headings, [values[at] for at in order], place[code])
