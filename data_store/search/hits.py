"""Finds what matches. Where exactly it matches is worked out later, for the hits that are looked at."""

from dataclasses import dataclass
from typing import Literal

from data_store.benchmark.items import item_number
from data_store.records.ledger import standing
from data_store.records.record import PersonId
from data_store.review.flags import Flag
from data_store.search.terms import Terms
from data_store.workspace import Workspace

Kind = Literal["item", "exhibit", "attempt", "flag"]


@dataclass(frozen=True)
class Hit:
    item: int
    kind: Kind
    target: str
    """The exhibit's hash, the attempt's id or the flag's thread."""


_INDEXED: dict[Kind, str] = {
    "item": "SELECT rowid, '' FROM item_text WHERE item_text MATCH ? LIMIT ?",
    "exhibit": """SELECT i.n, e.hash FROM exhibit_text t CROSS JOIN exhibit e ON e.n = t.rowid
                  CROSS JOIN item_exhibit x ON x.exhibit = e.n CROSS JOIN item i ON i.n = x.item
                  WHERE exhibit_text MATCH ? LIMIT ?""",
    "attempt": """SELECT a.item, a.id FROM attempt_text t CROSS JOIN attempt_row a ON a.n = t.rowid
                  WHERE attempt_text MATCH ? LIMIT ?""",
}


def search(workspace: Workspace, terms: Terms, limit: int, *, blind_for: PersonId | None = None) -> list[Hit]:
    """Up to `limit` of each kind; -1 for all. A blind reviewer gets no traces, and only their own flags."""
    if not terms.phrases:
        return []
    hits = [
        Hit(item, "flag", record.thread)
        for record in standing(workspace, Flag)
        if blind_for in (None, record.author)
        and terms.all_in(flag_text(record.body))
        and (item := item_number(workspace, record.body.item))
    ]
    for kind, sql in _INDEXED.items():
        if blind_for and kind == "attempt":
            continue
        found: dict[tuple[int, str], None] = {}
        for query in terms.queries():
            if limit < 0 or len(found) < limit:
                found |= dict.fromkeys(workspace.rows(sql, (query, limit)))
        hits += [Hit(item, kind, target) for item, target in list(found)[: None if limit < 0 else limit]]
    return hits


def flag_text(flag: Flag) -> str:
    return "\n".join((flag.note, flag.proposed, flag.kind.label, flag.anchor.quote if flag.anchor else ""))
