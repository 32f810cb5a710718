"""Checks the items of a pack or of a workspace."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from data_store.benchmark.items import current_items, load_item, sole_pack
from data_store.workspace import Workspace, is_workspace
from task_packs.checks.repeats import Fingerprint
from task_packs.checks.report import Report
from task_packs.checks.run import check_source, fingerprints
from task_packs.model.entries import Entry, Source
from task_packs.model.errors import Unreadable
from task_packs.model.progress import Progress, quiet
from task_packs.packs.reading import open_pack


def check_file(path: Path, against: Sequence[Path] = (), progress: Progress = quiet) -> Report:
    """No item may also be in one of the files `against`."""
    earlier: list[Fingerprint] = []
    with _opened(path) as source:
        for other in against:
            with _opened(other) as theirs:
                earlier += fingerprints(theirs, progress)
        return check_source(source, earlier, progress)


@contextmanager
def _opened(path: Path) -> Iterator[Source]:
    if not path.is_file():
        raise Unreadable(str(path), "", "there is no such file")
    if not is_workspace(path):
        with open_pack(path) as source:
            yield source
        return
    with Workspace(path) as workspace:
        numbers = [n for n, _ in current_items(workspace)]
        items = (load_item(workspace, n) for n in numbers)
        entries = (Entry(item.instance, item.key) for item in items)
        yield Source(path.name, "Workspace", entries, len(numbers), sole_pack(workspace))
