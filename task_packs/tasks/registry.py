"""Finds the built-in tasks."""

import importlib
import pkgutil
from functools import cache
from typing import TYPE_CHECKING

import task_packs.tasks
from task_packs.model.instances import Instance

if TYPE_CHECKING:
    from task_packs.tasks.task import Task

PACKS = ("actuarial", "underwriting", "templates")


@cache
def all_tasks() -> "dict[str, Task]":
    modules = pkgutil.walk_packages(task_packs.tasks.__path__, f"{task_packs.tasks.__name__}.")
    found = {
        task for module in modules for task in getattr(importlib.import_module(module.name), "TASKS", ())
    }
    tasks = {task.id: task for task in sorted(found, key=lambda task: (PACKS.index(task.pack), task.id))}
    if len(tasks) < len(found):
        raise ValueError("two tasks share an id")
    return tasks


def task_of(instance: Instance) -> "Task | None":
    """None for anyone else's item, even one that borrows a task's id."""
    # Asked first, so that marking imported traces never loads the tasks.
    if not instance.benchmark.startswith("fairmark-"):
        return None
    task = all_tasks().get(instance.task)
    return task if task and task.benchmark == instance.benchmark else None
