"""Lists and generates the built-in tasks as jobs, since loading them takes a second."""

from pathlib import Path
from typing import Any, NamedTuple

from task_packs.model.progress import Progress
from task_packs.tasks.registry import all_tasks


class Offered(NamedTuple):
    id: str
    pack: str
    title: str
    tiers: tuple[int, ...]


def offered_tasks(progress: Progress) -> list[Offered]:
    return [Offered(task.id, task.pack, task.title, tuple(task.minutes)) for task in all_tasks().values()]


def generate(path: Path, pack: str, **choices: Any) -> int:
    from task_packs.tasks.generation import generate_pack

    return generate_pack(path, pack, **choices)
