"""The demo workspace: a few items of every built-in task, attempted by the scripted solvers."""

from collections.abc import Iterator
from pathlib import Path

from msgspec.structs import replace

from data_store.benchmark.intake import take_in
from data_store.workspace import Workspace
from reviewer_app.upkeep import upkeep
from task_packs.model.entries import Entry, Marked, PackInfo, Source
from task_packs.model.progress import Progress, quiet
from task_packs.tasks.draws import Draw
from task_packs.tasks.generation import PACK_VERSION, generate_entry
from task_packs.tasks.registry import all_tasks
from task_packs.tasks.scripted import scripted_attempt
from task_packs.tasks.task import Solver

_SEED = 1
_FIRST = ("RSV-03", "IB-DIAG", "IB-ULT", "IB-RE")
_ABOUT = "Demo items, attempted by scripted solvers. No credentialed expert has yet reviewed them."


def build_demo(path: Path, progress: Progress = quiet) -> None:
    tasks = sorted(all_tasks().values(), key=lambda task: (*_FIRST, task.id).index(task.id))
    draws = [
        Draw(_SEED, task.id, tier, number, purpose="demo")
        for task in tasks
        for tier in sorted(task.minutes, reverse=True)
        for number in range(3 if task.id in _FIRST else 1)
    ]

    def entries() -> Iterator[Entry]:
        for done, draw in enumerate(draws):
            progress("Making the demo", done, len(draws))
            entry = generate_entry(draw)
            attempts = (scripted_attempt(entry.instance, solver) for solver in Solver)
            yield replace(entry, attempts=tuple(Marked(attempt) for attempt in attempts if attempt))

    sub_kinds = tuple(dict.fromkeys(kind for task in tasks for kind in task.sub_kinds))
    info = PackInfo("fairmark-demo", PACK_VERSION, _SEED, _ABOUT, sub_kinds)
    with Workspace(path, create=True) as workspace:
        take_in(workspace, Source("Demo", "Demo", entries(), pack=info), lambda *_: None)
    upkeep(path, progress)
