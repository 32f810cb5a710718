"""Imports files and folders into a workspace. The window and the command line both call this."""

import os
from collections import Counter, deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from data_store.benchmark.intake import Added, take_in
from data_store.integrity import glance_over
from data_store.packets.files import is_packet, read_packet
from data_store.packets.merging import merge
from data_store.review.versions import revised_items
from data_store.workspace import Workspace
from reviewer_app.importing.reading import open_quickly
from reviewer_app.importing.replies import apply_replies
from task_packs.importers.format import ANSWER_SHEET
from task_packs.importers.loose import storable
from task_packs.importers.opening import NotRecognised, holds_traces, is_spreadsheet
from task_packs.importers.spreadsheets.book import SheetSource
from task_packs.importers.spreadsheets.listings import Layout
from task_packs.model.errors import Unreadable
from task_packs.model.progress import Progress, quiet
from task_packs.model.wording import counted

_PACKETS_A_COMMIT = 25


@dataclass
class Imported:
    """Each file is taken whole or not at all, and one bad file does not stop the others."""

    added: list[tuple[str, Added]] = field(default_factory=list)
    merged: list[tuple[str, str, bool]] = field(default_factory=list)
    """Returned packets and workbooks of replies: each one's name, what it held, and whether any was new."""
    second_looks: int = 0
    skipped: list[str] = field(default_factory=list)
    failures: list[str] = field(default_factory=list)

    @property
    def headline(self) -> str:
        if new := _new(added for _, added in self.added):
            return f"Added {new}."
        if news := [said for _, said, fresh in self.merged if fresh]:
            return f"Merged {news[0] if len(news) == 1 else counted(len(news), 'file')}."
        return (
            "Nothing was imported."
            if self.failures or not (self.added or self.merged)
            else "There was nothing new."
        )

    def lines(self) -> Iterator[str]:
        for name, added in self.added:
            yield f"{name}: {_summary(added)}"
            yield from (f"  {note}" for note in added.notes)
        yield from (f"{name}: {said}" for name, said, _ in self.merged)
        if self.second_looks:
            changed = counted(self.second_looks, "flagged item has", "flagged items have")
            yield f"{changed} changed. Ask for a second look under Versions, on the Panel screen."
        yield from self.skipped


class File(NamedTuple):
    path: Path
    folder: str | None
    """Where it lies in a folder that was named; None where the file itself was."""

    def named(self, text: str) -> str:
        """Many runs' folders hold files of one name."""
        return f"{self.folder}/{text}" if self.folder else text


def import_paths(
    workspace_path: Path,
    paths: Sequence[Path],
    progress: Progress = quiet,
    layouts: Mapping[Path, Layout] | Layout | None = None,
) -> Imported:
    """`layouts` guides the reading of every spreadsheet, or of each by its path."""
    imported, unrecognised, exhibit_files = Imported(), list[tuple[File, NotRecognised]](), set[Path]()
    with Workspace(workspace_path, create=True) as workspace:
        glance_over(workspace)
        given = [
            (file, is_packet(file.path)) for file in files_in(paths) if file.path.resolve() != workspace.path
        ]
        _merge(workspace, [file for file, packet in given if packet], imported, progress)
        found = (file for file, packet in given if not packet)
        # Items go first, so that traces and answers find them.
        waiting, put_off = deque(sorted(found, key=lambda file: holds_traces(file.path))), set[File]()
        while waiting:
            file = waiting.popleft()
            layout = layouts.get(file.path) if isinstance(layouts, Mapping) else layouts
            progress(f"Reading {file.path.name}", 0, 0)
            try:
                with open_quickly(file.path, layout, progress) as (source, entries):
                    if source.format == ANSWER_SHEET and waiting and file not in put_off:
                        put_off.add(file)
                        waiting.append(file)
                        continue
                    imported.added.append(
                        (file.named(source.name), take_in(workspace, source, progress, entries))
                    )
                    exhibit_files |= source.exhibit_files if isinstance(source, SheetSource) else set()
            except NotRecognised as error:
                if not _as_replies(workspace, file, imported):
                    unrecognised.append((file, error))
            except Unreadable as error:
                imported.failures.append(file.named(str(error)))
        if any(added.items or added.keys for _, added in imported.added):
            imported.second_looks = sum(bool(item.to_look) for item in revised_items(workspace))
    for file, refusal in unrecognised:
        if file.path.resolve() in exhibit_files:
            continue
        if file.folder is None:
            imported.failures.append(str(refusal))
        else:
            imported.skipped.append(f"{file.named(refusal.file)}: skipped, as {refusal.cause}")
    if not (imported.added or imported.merged or imported.failures):
        imported.failures.append("No pack, spreadsheet of items or trace file was found there.")
    return imported


def files_in(paths: Sequence[Path]) -> Iterator[File]:
    """Hidden folders, such as a repository's own, are not entered."""
    for path in paths:
        if not path.is_dir():
            yield File(path, None)
            continue
        for folder, folders, names in os.walk(path):
            folders[:] = sorted(name for name in folders if not name.startswith("."))
            within = storable("/".join(Path(folder).relative_to(path).parts))
            inside = (Path(folder, name) for name in sorted(names))
            yield from (File(file, within) for file in inside if file.is_file())


def _merge(workspace: Workspace, packets: Sequence[File], imported: Imported, progress: Progress) -> None:
    """Several to a commit, which would otherwise take longer than the merge. A refusal writes nothing."""
    for start in range(0, len(packets), _PACKETS_A_COMMIT):
        progress("Merging packets", start, len(packets))
        workspace.rows("PRAGMA cache_size = -48000")
        with workspace.transaction():
            for file in packets[start : start + _PACKETS_A_COMMIT]:
                try:
                    fresh, said = merge(workspace, read_packet(file.path))
                    imported.merged.append((file.named(file.path.name), said, bool(fresh)))
                except Unreadable as error:
                    imported.failures.append(file.named(str(error)))


def _as_replies(workspace: Workspace, file: File, imported: Imported) -> bool:
    """Whether the file is a workbook of flags, which a maintainer may have answered."""
    try:
        applied = apply_replies(workspace, file.path) if is_spreadsheet(file.path) else None
    except Unreadable as error:
        imported.failures.append(file.named(str(error)))
        return True
    if applied:
        imported.merged.append(
            (file.named(file.path.name), str(applied), bool(applied.statuses or applied.replies))
        )
    return applied is not None


def _summary(added: Added) -> str:
    new, known = _new([added]), _listed({"item": added.known_items, "attempt": added.known_attempts})
    parts = (new and f"added {new}", known and f"already had {known}")
    return "; ".join(filter(None, parts)) or "it holds no items or attempts"


def _new(files: Iterable[Added]) -> str:
    counts = Counter[str]()
    for a in files:
        counts.update(
            {"item": a.items, "attempt": a.attempts, "revised key": a.keys, "new score": a.verdicts}
        )
    return _listed(counts)


def _listed(counts: Mapping[str, int]) -> str:
    parts = [counted(count, noun) for noun, count in counts.items() if count]
    return " and ".join(filter(None, (", ".join(parts[:-1]), *parts[-1:])))
