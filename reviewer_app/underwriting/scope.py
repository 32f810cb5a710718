"""How far a flag reaches when it is raised in the manual or the tables."""

from data_store.benchmark.items import Item
from data_store.benchmark.subjects import Reach, reaches, rule_reach
from task_packs.model.places import Anchor
from task_packs.tasks.underwriting.book.citations import rules_at


def reach_of_place(item: Item, anchor: Anchor) -> Reach:
    """The rule at that place, if the item's key rests on it; otherwise the item alone."""
    instance = item.instance
    served = instance.environment and anchor.exhibit in instance.environment.exhibit_ids
    used = {rule.id for rule in item.key.rules}
    found = (
        [rule for rule in rules_at(instance.exhibit(anchor.exhibit), anchor) if rule.id in used]
        if served
        else []
    )
    return rule_reach(instance.benchmark, found[0]) if found else reaches(instance, item.key)[0]
