"""What a workspace has to draw from, and the seeded, stratified draw."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import chain, zip_longest
from pathlib import Path

from data_store.benchmark.items import Item, item_number, load_item
from data_store.records.record import new_id
from data_store.review.withdrawals import WITHDRAWN
from data_store.sittings.conditions import Conditions
from data_store.sittings.plan import Plan, Stratum
from data_store.sittings.sitting import Slot
from data_store.workspace import Workspace
from task_packs.model.entries import Entry, PackInfo
from task_packs.model.identity import digest
from task_packs.model.progress import Progress, quiet
from task_packs.packs.writing import write_pack
from task_packs.tasks.registry import task_of

_UNSTATED_MINUTES = 10.0


@dataclass
class Pool:
    """The items of one task and tier."""

    task: str
    tier: int | None
    title: str
    area: str
    minutes: float
    slots: list[Slot] = field(default_factory=list)


def pools(workspace: Workspace, *, with_areas: bool = True) -> list[Pool]:
    """The newest revision of each item that has a key. Finding practice areas loads the built-in tasks."""
    found: dict[tuple[str, int | None], Pool] = {}
    for n, item, identity, benchmark, task, tier in workspace.rows(
        f"""SELECT i.n, i.id, i.identity, i.benchmark, i.task, k.tier
           FROM item i JOIN item_key k ON k.n = i.key
           WHERE k.answer <> '{{}}' AND i.n IN (SELECT max(n) FROM item GROUP BY identity)
             AND i.id NOT IN ({WITHDRAWN})
           ORDER BY i.task, k.tier, i.n"""
    ):
        if (task, tier) not in found:
            first = load_item(workspace, n)
            area = area_of(first, built_in=with_areas)
            title = first.instance.title if first.authored else ""
            found[task, tier] = Pool(task, tier, title, area, first.key.minutes or _UNSTATED_MINUTES)
        found[task, tier].slots.append(Slot(item, identity, benchmark, task, found[task, tier].area))
    return list(found.values())


def area_of(item: Item, *, built_in: bool = True) -> str:
    task = task_of(item.instance) if built_in else None
    return task.area if task else item.key.metadata.get("Practice area", "General")


def survey(path: Path, progress: Progress = quiet) -> list[Pool]:
    """`pools`, as a background job."""
    with Workspace(path) as workspace:
        return pools(workspace)


def allowances(among: Iterable[Pool]) -> dict[str, float]:
    """Each task's longest suggested time."""
    return {pool.task: pool.minutes for pool in sorted(among, key=lambda pool: pool.minutes)}


def draw_order(among: Sequence[Pool], seed: int) -> list[tuple[Pool, Slot]]:
    tiers = defaultdict[str, list[Pool]](list)
    for pool in sorted(among, key=lambda pool: digest(seed, pool.task, pool.tier)):
        tiers[pool.task].append(pool)
    # Every task comes round before any has a second tier, so a small draw still covers the tasks.
    in_turn = [pool for pool in chain(*zip_longest(*tiers.values())) if pool]
    decks = [
        [(pool, slot) for slot in sorted(pool.slots, key=lambda s: digest(seed, s.identity))]
        for pool in in_turn
    ]
    return [card for card in chain(*zip_longest(*decks)) if card]


def draw_plan(
    name: str, among: Sequence[Pool], count: int, seed: int, conditions: Conditions, answers_wanted: int = 1
) -> Plan:
    """As even over the pools as their sizes allow. Hashes give the order, so it is the same everywhere."""
    drawn = draw_order(among, seed)[:count]
    taken = Counter((pool.task, pool.tier) for pool, _ in drawn)
    minutes = defaultdict[str, list[float]](list)
    for pool, _ in drawn:
        minutes[pool.task].append(min(pool.minutes, conditions.minutes[pool.task]))
    return Plan(
        id=new_id(),
        name=name,
        seed=seed,
        strata=tuple(Stratum(p.task, p.tier, len(p.slots), taken[p.task, p.tier]) for p in among),
        slots=tuple(sorted((slot for _, slot in drawn), key=lambda slot: slot.item)),
        answers_wanted=answers_wanted,
        typical_minutes={task: sum(each) / len(each) for task, each in minutes.items()},
        conditions=conditions,
    )


def export_draw(source: Path, plan: Plan, path: Path, progress: Progress = quiet) -> int:
    """The drawn items and their keys as a pack, so that models can be run on exactly these."""
    items: list[Item] = []
    with Workspace(source) as workspace:
        for slot in plan.slots:
            progress("Gathering the draw", len(items), len(plan.slots))
            items.append(load_item(workspace, item_number(workspace, slot.item) or 0))
    packs = {item.pack for item in items}
    shared = packs.pop() if len(packs) == 1 else None
    info = shared or PackInfo(plan.name, description=f"The items drawn for the baseline “{plan.name}”.")
    return write_pack(path, info, (Entry(item.instance, item.key) for item in items))
