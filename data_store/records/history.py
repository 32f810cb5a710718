"""What people did, newest first, undone and superseded work included."""

from datetime import datetime
from typing import NamedTuple

import msgspec

from data_store.records.record import PersonId
from data_store.workspace import Workspace

SHOWN = 5000
_WORDED = ("judgement", "kind", "decision", "outcome", "severity", "status")
_TYPED = ("note", "reason", "text")


class Event(NamedTuple):
    at: datetime
    author: PersonId
    label: str
    item: int | None
    item_name: str
    detail: str
    stands: bool


def history(workspace: Workspace, author: PersonId | None = None) -> list[Event]:
    """Opinions about items only: a sitting's records would give its answers away."""
    rows = workspace.rows(
        """SELECT r.at, r.author, r.label, i.n, i.name, r.body, r.id NOT IN superseded FROM record r
           LEFT JOIN item_row i ON i.id = coalesce(
               json_extract(r.body, '$.item'),
               (SELECT json_extract(body, '$.item') FROM record WHERE thread = r.subject AND +kind = 'flag'),
               r.subject
           )
           WHERE r.kind IN ('review', 'own_answer', 'flag', 'override', 'link', 'decision', 'comment',
                            'ruling', 'withdrawal')
             AND r.author = coalesce(?, r.author) ORDER BY r.n DESC LIMIT ?""",
        (author, SHOWN),
    )
    return [
        Event(datetime.fromisoformat(at), who, label, n, name or "", _detail(body), bool(stands))
        for at, who, label, n, name, body, stands in rows
    ]


def _detail(body: str | None) -> str:
    if body is None:
        return "Withdrawn"
    fields = msgspec.json.decode(body)
    worded = ", ".join(fields[name].replace("_", " ") for name in _WORDED if name in fields).capitalize()
    return ": ".join(filter(None, (worded, *(fields.get(name) for name in _TYPED))))
