"""The items that can be handed out, and the orders in which they are taken."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from itertools import chain, zip_longest
from typing import NamedTuple

from data_store.benchmark.items import load_item
from data_store.review.links import LINKED
from data_store.review.withdrawals import IN_USE
from data_store.workspace import Workspace
from task_packs.model.identity import ItemId


class Stocked(NamedTuple):
    n: int
    id: ItemId
    identity: str
    benchmark: str
    task: str
    tier: int | None
    planted: str
    in_use: bool

    @property
    def stratum(self) -> tuple[str, str, int | None, str]:
        return self.benchmark, self.task, self.tier, self.planted


def stock(workspace: Workspace) -> dict[ItemId, Stocked]:
    rows = workspace.rows(
        f"""SELECT i.n, i.id, i.identity, i.benchmark, i.task, k.tier, k.planted,
                   {IN_USE} AND i.n NOT IN (SELECT item FROM ({LINKED}))
            FROM item i JOIN item_key k ON k.n = i.key ORDER BY i.n"""
    )
    return {row[1]: Stocked._make(row) for row in rows}


def areas_of(workspace: Workspace, items: Iterable[Stocked]) -> dict[str, str]:
    """Each task's practice area. It loads the built-in tasks."""
    from data_store.sittings.draw import area_of

    return {task: area_of(load_item(workspace, n)) for task, n in {i.task: i.n for i in items}.items()}


def spread(items: Sequence[Stocked]) -> list[Stocked]:
    """Tasks take turns; within a task its tiers do, and within a tier its planted conditions."""
    return _in_turn(items, (lambda item: item.task, lambda item: item.tier, lambda item: item.planted))


def _in_turn(items: Sequence[Stocked], by: Sequence[Callable[[Stocked], Hashable]]) -> list[Stocked]:
    if not by:
        return list(items)
    groups = defaultdict[Hashable, list[Stocked]](list)
    for item in items:
        groups[by[0](item)].append(item)
    decks = (_in_turn(group, by[1:]) for group in groups.values())
    return [item for item in chain(*zip_longest(*decks)) if item]
