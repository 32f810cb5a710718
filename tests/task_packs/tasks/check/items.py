"""Finds generated check items of a wanted kind, from their labels alone."""

from functools import cache

from msgspec.structs import replace

from task_packs.tasks.actuarial.frame.labels import deal_error, deal_scenario
from task_packs.tasks.draws import Draw
from task_packs.tasks.generation import generate_entry
from task_packs.tasks.registry import all_tasks


@cache
def item(task_id, tier=3, variant="", error=None):
    """`error` is the one presented: "" for right figures, None for whichever comes."""
    task = all_tasks()[task_id]
    for draw in (Draw(11, task_id, tier, number) for number in range(500)):
        scenario = deal_scenario(draw, task.scenarios)
        tempting = task.direct if variant == "trap" else task.overcorrection
        if scenario.variant == variant and error in (None, deal_error(draw, scenario, tempting)):
            return generate_entry(draw)
    raise LookupError("no such item is ever dealt")


def edited(instance, exhibit_id, **changes):
    exhibits = (replace(each, **changes) if each.id == exhibit_id else each for each in instance.exhibits)
    return replace(instance, exhibits=tuple(exhibits))
