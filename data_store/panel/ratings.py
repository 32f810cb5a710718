"""Opinions as ratings, from which agreement is measured."""

from collections import defaultdict
from typing import NamedTuple

from data_store.review.withdrawals import WITHDRAWN
from data_store.workspace import Workspace
from task_packs.model.verdicts import CRITERIA


class Unit(NamedTuple):
    """One thing that was rated: an item, or an attempt at it."""

    task: str
    item: str
    ratings: list[str]


def between_reviewers(workspace: Workspace) -> list[Unit]:
    """Items with two reviewers or more. Someone whose own edits conflict is left out of that item."""
    units = defaultdict[tuple[str, str], list[str]](list)
    for task, item, judgement in workspace.rows(
        """SELECT i.task, i.id, min(json_extract(r.body, '$.judgement'))
           FROM standing r JOIN item i ON i.id = r.subject WHERE r.kind = 'review'
           GROUP BY i.id, r.author HAVING count(DISTINCT json_extract(r.body, '$.judgement')) = 1"""
    ):
        units[task, item].append(judgement)
    return [Unit(*about, ratings) for about, ratings in units.items() if len(ratings) > 1]


def with_scorers(workspace: Workspace) -> dict[str, list[Unit]]:
    """By scorer, its verdict against people's: an override, or else the one on an item judged sound."""
    rows = workspace.rows(
        f"""WITH changed AS MATERIALIZED (
                SELECT json_extract(body, '$.attempt') AS attempt,
                       min(json_extract(body, '$.outcome')) AS outcome,
                       count(DISTINCT json_extract(body, '$.outcome')) AS views
                FROM standing WHERE kind = 'override' GROUP BY 1
            ), passed AS MATERIALIZED (
                SELECT r.subject FROM standing r JOIN item i ON i.id = r.subject
                JOIN item_key k ON k.n = i.key
                WHERE r.kind = 'review' AND json_extract(r.body, '$.judgement') = 'sound'
                  AND json_extract(r.body, '$.blind') IS NULL
                  AND json_extract(r.body, '$.key_revision') = k.revision
            )
            SELECT v.scorer, i.task, i.id, v.outcome, coalesce(c.outcome, a.outcome)
            FROM item i JOIN attempt a ON a.item = i.n JOIN taker t ON t.n = a.taker
            JOIN verdict v ON v.attempt = a.n LEFT JOIN changed c ON c.attempt = a.id
            WHERE v.current AND i.id NOT IN ({WITHDRAWN})
              AND (c.views = 1 OR c.views IS NULL AND i.id IN passed AND t.kind <> 'person')"""
    )
    found = defaultdict[str, list[Unit]](list)
    for scorer, task, item, *ratings in rows:
        if scorer not in CRITERIA and "unscored" not in ratings:
            found[scorer].append(Unit(task, item, ratings))
    return dict(sorted(found.items()))
