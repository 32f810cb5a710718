"""The stored ranking of the queue."""

import json
from collections.abc import Iterable
from typing import Any

from data_store.benchmark.content import as_json
from data_store.state import keep, recall
from data_store.workspace import Workspace

_RANKED_FOR = "ranked for"


def ranked_for(workspace: Workspace) -> list[int] | None:
    stamp: list[int] | None = recall(workspace, _RANKED_FOR, list[int])
    return stamp


def forget_ranking(workspace: Workspace) -> None:
    keep(workspace, _RANKED_FOR, None)


def store_ranking(
    workspace: Workspace, stamp: list[int], ranked: Iterable[tuple[int, float, list[str]]]
) -> None:
    """`stamp` names the state of the workspace that was ranked."""
    rows = [(item, score, as_json(reasons)) for item, score, reasons in ranked]
    with workspace.transaction() as db:
        db.execute("DELETE FROM suspicion")
        db.executemany("INSERT INTO suspicion VALUES (?, ?, ?)", rows)
        keep(workspace, _RANKED_FOR, stamp)


def suspicions(workspace: Workspace) -> dict[int, dict[str, Any]]:
    rows = workspace.rows(
        """SELECT i.n, i.name, i.benchmark, i.task, coalesce(u.score, 0), coalesce(u.reasons, '[]')
           FROM item i LEFT JOIN suspicion u ON u.item = i.n"""
    )
    return {
        n: {"instance": name, "reasons": json.loads(reasons), "score": score, "benchmark": pack, "task": task}
        for n, name, pack, task, score, reasons in rows
    }
