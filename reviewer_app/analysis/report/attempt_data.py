"""A row for each attempt, from which a reader can work the figures out again. People appear by pseudonym."""

from typing import Any

import numpy as np

from data_store.results.columns import attempt_columns
from data_store.workspace import Workspace
from reviewer_app.analysis.arrays import Floats, numbered
from reviewer_app.analysis.facts import Attempts
from reviewer_app.analysis.results.people.record import cohorts
from reviewer_app.analysis.results.selection import Selection


def published(selection: Selection) -> Attempts:
    """Without informal sitters, who were not asked to consent to publication.

    Scripted attempts come last, in an order that does not show their items: whether a solver that always
    says "correct" was right is the item's key.
    """
    facts, attempts = selection.facts, selection.everyone
    informal = [taker.kind == "person" and taker.variant == "informal" for taker in facts.takers]
    attempts = attempts.where(~np.array(informal, bool)[attempts.taker])
    scripted = np.array([taker.kind == "scripted" for taker in facts.takers], bool)[attempts.taker]
    task = numbered((item.benchmark, item.task, item.tier) for item in facts.items)[0][attempts.item]
    keys = (attempts.correct, task, attempts.taker + 1)
    return attempts.where(np.lexsort([key * scripted for key in keys]))


def attempt_data(selection: Selection, attempts: Attempts) -> dict[str, list[Any]]:
    """By column. None is unknown."""
    facts, rows = selection.facts, attempts.row.tolist()
    with Workspace(facts.path) as workspace:
        stored = attempt_columns(workspace, facts.moment, "epoch", "ending")
    items = [facts.items[place] for place in attempts.item.tolist()]
    labels, takers = [*map(selection.label, facts.takers)], attempts.taker.tolist()
    kinds = [facts.takers[taker].kind for taker in takers]
    columns: dict[str, list[Any]] = {
        "pack": [item.benchmark for item in items],
        "instance": [None if kind == "scripted" else i.name for i, kind in zip(items, kinds, strict=True)],
        "task": [item.task for item in items],
        "tier": [item.tier for item in items],
        "taker": [labels[taker] for taker in takers],
        "kind": kinds,
        "repeat": [stored["epoch"][row] for row in rows],
        "ending": [stored["ending"][row] for row in rows],
        "correct": _known(facts.attempts.credit[attempts.row], int),
        "correct_as_first_marked": _known(facts.first_credit[attempts.row], int),
        "item_flagged": facts.flagged[attempts.item].astype(int).tolist(),
        "seconds": _known(attempts.seconds, float),
        "cost": _known(attempts.cost, float),
        "tokens": _known(attempts.tokens, int),
        "tool_calls": _known(attempts.tool_calls, int),
    }
    sat = {
        row: (cohort.name, one)
        for cohort in cohorts(selection)
        if cohort.baseline
        for row, one in cohort.sat.items()
    }
    if sat:
        columns["baseline"] = [sat[row][0] if row in sat else None for row in rows]
        for name in ("within_limit", "with_overtime", "interrupted", "seen_task", "excluded"):
            stated = (getattr(sat[row][1], name) if row in sat else None for row in rows)
            columns[name] = [int(value) if isinstance(value, bool) else value for value in stated]
    return columns


def _known(values: Floats, kind: type) -> list[Any]:
    cells = np.nan_to_num(values).astype(kind).astype(object)
    cells[np.isnan(values)] = None
    return list(cells)
