"""Imports files and folders into a workspace. The window and the command line both call this."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from data_store.benchmark.intake import Added, take_in
from data_store.workspace import Workspace
from task_packs.importers.opening import NotRecognised, open_source
from task_packs.model.errors import Unreadable
from task_packs.model.progress import Progress, quiet
from task_packs.model.wording import counted


@dataclass
class Imported:
    """Each file is taken whole or not at all, and one bad file does not stop the others."""

    added: list[tuple[str, Added]] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)
    failures: list[str] = field(default_factory=list)

    @property
    def headline(self) -> str:
        items = sum(added.items for _, added in self.added)
        attempts = sum(added.attempts for _, added in self.added)
        if any(added.anything for _, added in self.added):
            return f"Added {counted(items, 'item')} and {counted(attempts, 'attempt')}."
        return "Nothing was imported." if self.failures or not self.added else "There was nothing new."

    def lines(self) -> Iterator[str]:
        for name, added in self.added:
            yield f"{name}: {_summary(added)}"
            yield from (f"  {note}" for note in added.notes)
        yield from (f"{name}: skipped, as it is not in a format that Fairmark reads" for name in self.skipped)


def import_paths(workspace_path: Path, paths: Sequence[Path], progress: Progress = quiet) -> Imported:
    imported = Imported()
    with Workspace(workspace_path, create=True) as workspace:
        for path, in_folder in _files(paths, workspace.path):
            try:
                with open_source(path) as source:
                    imported.added.append((path.name, take_in(workspace, source, progress)))
            except Unreadable as error:
                if in_folder and isinstance(error, NotRecognised):
                    imported.skipped.append(path.name)
                else:
                    imported.failures.append(str(error))
    if not (imported.added or imported.failures):
        imported.failures.append("No pack or trace file was found there.")
    return imported


def _files(paths: Sequence[Path], workspace: Path) -> Iterator[tuple[Path, bool]]:
    for path in paths:
        if path.is_dir():
            inside = (file for file in sorted(path.rglob("*")) if file.is_file())
            yield from ((file, True) for file in inside if file.resolve() != workspace)
        else:
            yield path, False


def _summary(added: Added) -> str:
    new = {
        "item": added.items,
        "attempt": added.attempts,
        "revised key": added.keys,
        "new score": added.verdicts,
    }
    known = {"item": added.known_items, "attempt": added.known_attempts}
    parts = [
        text.format(", ".join(counted(count, noun) for noun, count in counts.items() if count))
        for text, counts in (("added {}", new), ("already had {}", known))
        if any(counts.values())
    ]
    return "; ".join(parts) or "it holds no items or attempts"
