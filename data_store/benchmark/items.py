"""Reads items and their keys."""

from collections import OrderedDict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial

import msgspec

from data_store.benchmark.content import as_json, load_content
from data_store.workspace import Workspace
from task_packs.model.entries import PackInfo
from task_packs.model.exhibits import Database, Exhibit
from task_packs.model.identity import ItemId
from task_packs.model.instances import Filed, Instance
from task_packs.model.keys import Key

_RECENT_EXHIBITS = 24
_recent: OrderedDict[str, Exhibit] = OrderedDict()


@dataclass(frozen=True)
class Item:
    n: int
    """Its row in this workspace. Records and files name it by `id`."""
    id: ItemId
    instance: Instance
    key: Key
    authored: bool
    source: str
    """The name of the file that its key came in."""
    pack: PackInfo | None


def item_number(workspace: Workspace, item: ItemId) -> int | None:
    number: int | None = workspace.value("SELECT n FROM item WHERE id = ?", (item,))
    return number


def item_names(workspace: Workspace, items: Iterable[ItemId]) -> dict[ItemId, tuple[str, str]]:
    """Each one's id as its source gave it, and its task."""
    query = "SELECT id, name, task FROM item WHERE id IN (SELECT value FROM json_each(?))"
    return {id_: (name, task) for id_, name, task in workspace.rows(query, (as_json(list(items)),))}


def current_items(workspace: Workspace) -> list[tuple[int, str]]:
    """The number and name of each instance's latest revision, in the order that they came in."""
    return workspace.rows(
        "SELECT n, name FROM item WHERE n IN (SELECT max(n) FROM item GROUP BY identity) ORDER BY n"
    )


def sole_pack(workspace: Workspace) -> PackInfo | None:
    """The pack that the workspace's items came from, unless there are several."""
    packs = workspace.column("SELECT DISTINCT pack FROM source WHERE done AND pack IS NOT NULL")
    return msgspec.json.decode(packs[0], type=PackInfo) if len(packs) == 1 else None


def load_item(workspace: Workspace, n: int, key_revision: str = "") -> Item:
    """With its current key, or with an earlier one where that is named and held."""
    [(item_id, authored, key, source, pack)] = workspace.rows(
        """SELECT i.id, i.authored, k.content, s.name, s.pack
           FROM item_row i JOIN item_key k ON k.item = i.n JOIN source s ON s.n = k.source
           WHERE i.n = :n AND (k.n = i.key OR k.revision = :key) ORDER BY k.revision <> :key LIMIT 1""",
        {"n": n, "key": key_revision},
    )
    instance, info = load_instance(workspace, n), pack and msgspec.json.decode(pack, type=PackInfo)
    return Item(n, item_id, instance, load_content(workspace, key, Key), bool(authored), source, info)


def load_instance(workspace: Workspace, n: int) -> Instance:
    [(content, item_id, identity)] = workspace.rows(
        "SELECT content, id, identity FROM item_row WHERE n = ?", (n,)
    )
    filed: Filed = load_content(workspace, content, Filed)
    return filed.whole(partial(load_exhibit, workspace)).known_as(item_id, identity)


def load_without_exhibits(workspace: Workspace, n: int) -> Instance:
    content = workspace.value("SELECT content FROM item_row WHERE n = ?", (n,))
    filed: Filed = load_content(workspace, content, Filed)
    return filed.instance


def load_exhibit(workspace: Workspace, exhibit_hash: str) -> Exhibit:
    """Recent ones are kept, since many items share a guideline or a whole database."""
    exhibit = _recent.pop(exhibit_hash, None)
    if exhibit is None:
        content = workspace.value("SELECT content FROM exhibit WHERE hash = ?", (exhibit_hash,))
        exhibit = load_content(workspace, content, Exhibit)
        vars(exhibit)["hash"] = exhibit_hash
    _recent[exhibit_hash] = exhibit
    if len(_recent) > _RECENT_EXHIBITS:
        # The latest database outlasts a run of other items: it takes as long to read as all the rest.
        kept = next((each for each in reversed(_recent) if isinstance(_recent[each], Database)), None)
        del _recent[next(each for each in _recent if each != kept)]
    return exhibit
