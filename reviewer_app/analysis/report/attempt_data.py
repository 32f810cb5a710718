"""A row for each attempt, from which a reader can work the figures out again. People appear by pseudonym."""

from typing import Any

import numpy as np

from data_store.results.columns import attempt_columns
from data_store.workspace import Workspace
from reviewer_app.analysis.arrays import Floats
from reviewer_app.analysis.facts import Attempts
from reviewer_app.analysis.results.selection import Selection


def attempt_data(selection: Selection, attempts: Attempts) -> dict[str, list[Any]]:
    """By column. None is unknown."""
    facts, rows = selection.facts, attempts.row.tolist()
    with Workspace(facts.path) as workspace:
        stored = attempt_columns(workspace, facts.moment, "epoch", "ending")
    items = [facts.items[place] for place in attempts.item.tolist()]
    labels, takers = [*map(selection.label, facts.takers)], attempts.taker.tolist()
    return {
        "pack": [item.benchmark for item in items],
        "instance": [item.name for item in items],
        "task": [item.task for item in items],
        "tier": [item.tier for item in items],
        "taker": [labels[taker] for taker in takers],
        "kind": [facts.takers[taker].kind for taker in takers],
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


def _known(values: Floats, kind: type) -> list[Any]:
    cells = np.nan_to_num(values).astype(kind).astype(object)
    cells[np.isnan(values)] = None
    return list(cells)
