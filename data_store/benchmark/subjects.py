"""The groups of items that one flag can cover."""

from enum import StrEnum

from task_packs.model.identity import Value, digest
from task_packs.model.instances import Instance
from task_packs.model.keys import Key, Rule


class Scope(StrEnum):
    ITEM = "item"
    TASK = "task"
    PLANTED = "planted"
    RULE = "rule"


class Reach(Value, frozen=True):
    scope: Scope
    subject: str
    name: str = ""
    """Of the task, planted condition or rule."""

    @property
    def label(self) -> str:
        return {
            Scope.ITEM: "This item",
            Scope.TASK: f"Every item of {self.name or 'this task'}",
            Scope.PLANTED: f"Every item with “{self.name}”",
            Scope.RULE: f"Every item using “{self.name}”",
        }[self.scope]


def reaches(instance: Instance, key: Key) -> list[Reach]:
    """Every group that the item belongs to, itself first."""
    benchmark, task = instance.benchmark, instance.task
    found = [Reach(Scope.ITEM, instance.item_id), Reach(Scope.TASK, digest("task", benchmark, task), task)]
    if key.planted:
        found.append(
            Reach(Scope.PLANTED, digest("planted", benchmark, task, key.planted.id), key.planted.label)
        )
    return found + [rule_reach(benchmark, rule) for rule in key.rules]


def rule_reach(benchmark: str, rule: Rule) -> Reach:
    return Reach(Scope.RULE, digest("rule", benchmark, rule.id), rule.label)
