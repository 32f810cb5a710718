"""Which items a run takes."""

from collections.abc import Iterable

from data_store.review.queue import Order, Query, queue
from data_store.workspace import Workspace
from task_packs.model.errors import UserError
from task_packs.model.identity import ItemId, Value


class Chosen(Value, frozen=True, kw_only=True):
    """Each filter that is not empty must hold."""

    tasks: tuple[str, ...] = ()
    tiers: tuple[int, ...] = ()
    names: tuple[str, ...] = ()
    """Items' ids, as their source gave them."""
    numbers: tuple[int, ...] | None = None
    count: int | None = None
    repeats: int = 1


def chosen_items(workspace: Workspace, chosen: Chosen) -> dict[int, ItemId]:
    """By row, in a fixed random order, so that a run which stops early is still a fair sample."""
    rows = workspace.rows("SELECT n, id, name, task FROM item")
    tasks = spelt("task", chosen.tasks, {task for *_, task in rows})
    names = set(spelt("item", chosen.names, {name for _, _, name, _ in rows}))
    ids = {n: item_id for n, item_id, name, _ in rows if not names or name in names}
    query = Query(order=Order.RANDOM, tasks=tasks, tiers=chosen.tiers, items=chosen.numbers)
    numbers = [n for n in queue(workspace, query) if n in ids][: chosen.count]
    if not numbers:
        raise UserError(
            "No item fits that choice." if rows else "The workspace has no items. Import a pack first."
        )
    return {n: ids[n] for n in numbers}


def spelt(noun: str, typed: Iterable[str], known: set[str]) -> tuple[str, ...]:
    found = []
    for word in typed:
        matches = [word] if word in known else [name for name in known if name.casefold() == word.casefold()]
        if not matches:
            raise UserError(f"The workspace has no {noun} “{word}”.")
        found += matches
    return tuple(found)


def repeated(items: dict[int, ItemId], repeats: int) -> list[tuple[int, int]]:
    """Row and repeat. Every item is tried once before any is tried twice."""
    return [(n, epoch) for epoch in range(1, repeats + 1) for n in items]
