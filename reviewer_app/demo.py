"""The demo workspace: a few items of every built-in task, attempted by the scripted solvers."""

from collections.abc import Iterator
from pathlib import Path

from msgspec.structs import replace

from data_store.benchmark.intake import take_in
from data_store.state import keep
from data_store.workspace import Workspace
from reviewer_app.upkeep import upkeep
from reviewer_app.workspaces import DEMO_MADE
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
    """The first few tasks go in on their own, so that there is something to read at once."""
    tasks = all_tasks()
    sub_kinds = tuple(dict.fromkeys(kind for task in tasks.values() for kind in task.sub_kinds))
    info = PackInfo("fairmark-demo", PACK_VERSION, _SEED, _ABOUT, sub_kinds)
    with Workspace(path, create=True) as workspace:
        for names, each in ((_FIRST, 3), ([name for name in tasks if name not in _FIRST], 1)):
            draws = [
                Draw(_SEED, name, tier, number, purpose="demo")
                for name in names
                for tier in sorted(tasks[name].minutes, reverse=True)
                for number in range(each)
            ]
            take_in(workspace, Source("Demo", "Demo", _entries(draws, progress), pack=info))
        keep(workspace, DEMO_MADE, True)
    upkeep(path, progress)


def _entries(draws: list[Draw], progress: Progress) -> Iterator[Entry]:
    for done, draw in enumerate(draws):
        progress("Making the demo", done, len(draws))
        entry = generate_entry(draw)
        attempts = (scripted_attempt(entry.instance, solver) for solver in Solver)
        yield replace(entry, attempts=tuple(Marked(attempt) for attempt in attempts if attempt))
