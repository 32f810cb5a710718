"""Where the items and their marks came from."""

import json
from typing import NamedTuple

import msgspec

from data_store.workspace import Workspace
from task_packs.model.entries import PackInfo


class Origin(NamedTuple):
    name: str
    format: str
    pack: PackInfo | None
    day: str
    items: list[int]
    """Those whose current key it brought."""


def origins(workspace: Workspace) -> list[Origin]:
    rows = workspace.rows(
        """SELECT s.name, s.format, s.pack, substr(s.at, 1, 10), json_group_array(i.n)
           FROM item i JOIN item_key k ON k.n = i.key JOIN source s ON s.n = k.source GROUP BY s.n"""
    )
    return [
        Origin(name, format, pack and msgspec.json.decode(pack, type=PackInfo), day, json.loads(items))
        for name, format, pack, day, items in rows
    ]
