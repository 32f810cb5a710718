"""Which items rest on a rule."""

from collections.abc import Iterable, Sequence

from data_store.benchmark.content import as_json
from data_store.workspace import Workspace


def items_reached(workspace: Workspace, subjects: Sequence[str]) -> dict[str, list[int]]:
    """By their current keys."""
    query = """SELECT s.subject, i.n FROM key_subject s
               JOIN item_key k ON k.n = s.key JOIN item i ON i.n = k.item AND i.key = k.n
               WHERE s.subject IN (SELECT value FROM json_each(?))"""
    found: dict[str, list[int]] = {subject: [] for subject in subjects}
    for subject, n in workspace.rows(query, (as_json(subjects),)):
        found[subject].append(n)
    return found


def latest_item(workspace: Workspace, benchmark: str, but: Iterable[int | None] = ()) -> int | None:
    query = """SELECT max(n) FROM item
               WHERE benchmark = ? AND authored AND n NOT IN (SELECT value FROM json_each(?))"""
    number: int | None = workspace.value(query, (benchmark, as_json([n for n in but if n])))
    return number
