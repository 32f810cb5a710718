"""Items that have changed since they were reviewed. What was said stays on the version that it was said of."""

from collections import defaultdict
from dataclasses import dataclass, field

from data_store.benchmark.items import Item, item_number, load_item
from data_store.records.record import PersonId
from data_store.review.decisions import Raised, Status, raised_flags
from data_store.review.withdrawals import WITHDRAWN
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
        f"""SELECT i.identity, i.n, i.id, i.name, i.task, k.revision FROM item i JOIN item_key k ON k.n = i.key
            WHERE {"i.n = :only" if only else f"i.id NOT IN ({WITHDRAWN})"}
              AND NOT (i.authored AND EXISTS (SELECT 1 FROM item WHERE identity = i.identity AND n > i.n AND authored))
              AND (i.authored AND EXISTS (SELECT 1 FROM item WHERE identity = i.identity AND n < i.n AND authored)
                   OR EXISTS (SELECT 1 FROM item_key WHERE item = i.n AND n <> i.key))
            ORDER BY i.n""",
        {"only": only},
    )
    if not rows:
        return []
    flags, looked = defaultdict[ItemId, list[Raised]](list), set[tuple[str, str, str]]()
    for raised in raised_flags(workspace):
        flags[raised.flag.item].append(raised)
    looked.update(
        workspace.rows(
            """SELECT author, json_extract(body, '$.item'), json_extract(body, '$.key_revision')
               FROM standing WHERE kind IN ('review', 'flag')"""
        )
    )
    versions = "SELECT id FROM item WHERE identity = ? AND (authored OR n = ?) ORDER BY n"
    found = [Revised(*row[1:]) for row in rows]
    for (identity, *_), item in zip(rows, found, strict=True):
        earlier = (raised for id_ in workspace.column(versions, (identity, item.n)) for raised in flags[id_])
        item.flags = [raised for raised in earlier if _outdated(raised, item)]
        authors = {raised.record.author for raised in item.flags}
        item.to_look = {who for who in authors if (who, item.id, item.key_revision) not in looked}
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
        """SELECT old.n, k.revision FROM item new JOIN item old USING (identity) JOIN item_key k ON k.item = old.n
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
