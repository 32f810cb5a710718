"""Items that have changed since they were reviewed. Opinions stay on the version that they were of."""

import json
from dataclasses import dataclass, field

from data_store.benchmark.content import as_json
from data_store.benchmark.items import Item, item_number, load_item
from data_store.records.ledger import standing
from data_store.records.record import PersonId, Record
from data_store.review.decisions import Raised, Status, raised_flags
from data_store.review.flags import Flag
from data_store.review.reviews import Review
from data_store.review.withdrawals import REPLACED, WITHDRAWN
from data_store.workspace import Workspace
from task_packs.model.differences import Difference, differences, fate
from task_packs.model.identity import ItemId


@dataclass
class Revised:
    """The latest version of an item, where it or its key is not the first."""

    n: int
    id: ItemId
    name: str
    task: str
    key_revision: str
    flags: list[Raised] = field(default_factory=list)
    """Raised on an earlier version or key, and not dismissed."""
    to_look: set[PersonId] = field(default_factory=set)
    """Those who raised them and have not looked again."""


def revised_items(workspace: Workspace, only: int | None = None) -> list[Revised]:
    rows = workspace.rows(
        f"""SELECT i.n, i.id, i.name, i.task, k.revision, (
                SELECT json_group_array(id) FROM item
                WHERE identity = i.identity AND (n = i.n OR authored AND i.authored)
            ) AS versions
            FROM item i JOIN item_key k ON k.n = i.key
            WHERE {"i.n = :only" if only else f"i.id NOT IN ({WITHDRAWN})"} AND NOT {REPLACED}
              AND (json_array_length(versions) > 1
                   OR EXISTS (SELECT 1 FROM item_key WHERE item = i.n AND n < i.key))
            ORDER BY i.n""",
        {"only": only},
    )
    found = [Revised(*row[:-1]) for row in rows]
    latest = {id_: item for item, row in zip(found, rows, strict=True) for id_ in json.loads(row[-1])}
    among = "IN (SELECT value FROM json_each(?))"
    flagged = f"SELECT subject FROM standing WHERE kind = 'flag' AND json_extract(body, '$.item') {among}"
    if not latest or not (subjects := workspace.column(flagged, (as_json(list(latest)),))):
        return found
    flags = [raised for raised in raised_flags(workspace, *subjects) if raised.flag.item in latest]
    again: tuple[Record[Flag | Review], ...] = (
        *(raised.record for raised in flags),
        *standing(workspace, Review, *(i.id for i in found)),
    )
    looked = {(record.author, record.body.item, record.body.key_revision) for record in again}
    for raised in flags:
        if _outdated(raised, item := latest[raised.flag.item]):
            item.flags.append(raised)
            if (raised.record.author, item.id, item.key_revision) not in looked:
                item.to_look.add(raised.record.author)
    return found


def later_version(workspace: Workspace, item: Item) -> int | None:
    query = "SELECT max(n) FROM item WHERE identity = ? AND n > ? AND authored"
    return workspace.value(query, (item.instance.identity, item.n)) if item.authored else None


def as_it_was(workspace: Workspace, item: Revised) -> Item:
    """As it was first flagged; if it never was, just before its latest change."""
    for flag in (raised.flag for raised in item.flags):
        if n := item_number(workspace, flag.item):
            return load_item(workspace, n, flag.key_revision)
    [(n, key)] = workspace.rows(
        """SELECT old.n, k.revision FROM item new JOIN item old USING (identity)
           JOIN item_key k ON k.item = old.n
           WHERE new.n = ? AND k.n <> new.key AND (old.n = new.n OR old.authored AND k.n = old.key)
           ORDER BY k.n DESC LIMIT 1""",
        (item.n,),
    )
    return load_item(workspace, n, key)


@dataclass(frozen=True)
class Comparison:
    changes: list[Difference]
    flags: list[tuple[Raised, str]]
    """Each with what became of the place that it points at."""
    earlier: int
    """The number of the version that it is compared with."""


def compare(workspace: Workspace, item: Revised) -> Comparison:
    old, new = as_it_was(workspace, item), load_item(workspace, item.n)

    def became(raised: Raised) -> str:
        n = item_number(workspace, raised.flag.item)
        if not (raised.flag.anchor and n):
            return ""
        flagged = load_item(workspace, n, raised.flag.key_revision)
        return fate(
            raised.flag.anchor, (*flagged.instance.exhibits, *flagged.key.exhibits), new.instance, new.key
        )

    changes = list(differences(old.instance, old.key, new.instance, new.key))
    return Comparison(changes, [(raised, became(raised)) for raised in item.flags], old.n)


def _outdated(raised: Raised, item: Revised) -> bool:
    flag = raised.flag
    changed = flag.item != item.id or flag.key_revision not in ("", item.key_revision)
    return changed and raised.status is not Status.REJECTED and not flag.kind.about_attempt
