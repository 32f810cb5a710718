"""The window's first look at what it was given: spreadsheets are previewed, and all else goes straight in."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from data_store.state import keep, recall
from data_store.workspace import Workspace
from reviewer_app.importing.paths import Imported, files_in, import_paths
from task_packs.importers.opening import is_spreadsheet
from task_packs.importers.spreadsheets.items import benchmark_of
from task_packs.importers.spreadsheets.listings import Layout
from task_packs.importers.spreadsheets.preview import Preview, preview
from task_packs.model.progress import Progress


@dataclass
class Survey:
    previews: list[Preview]
    other_files: int


def import_or_survey(workspace_path: Path, paths: Sequence[Path], progress: Progress) -> Imported | Survey:
    files, previews = list(files_in(paths)), list[Preview]()
    spreadsheets = [file for file in files if is_spreadsheet(file.path)]
    with Workspace(workspace_path) as workspace:
        for file in spreadsheets:
            progress(f"Reading {file.path.name}", 0, 0)
            seen = preview(file.path, recall(workspace, _name(file.path), Layout) or Layout(), progress)
            if seen.recognised or (file.folder is None and seen.needs_mapping):
                previews.append(seen)
    exhibits = {path for seen in previews for path in seen.exhibit_files}
    previews = [seen for seen in previews if seen.recognised or seen.path.resolve() not in exhibits]
    if not previews:
        return import_paths(workspace_path, paths, progress)
    return Survey(previews, len(files) - len(spreadsheets))


def import_as_previewed(
    workspace_path: Path, paths: Sequence[Path], layouts: Mapping[Path, Layout], progress: Progress
) -> Imported:
    """The layouts are kept, so that the next version of a workbook need not be mapped again."""
    with Workspace(workspace_path) as workspace, workspace.transaction():
        for path, layout in layouts.items():
            # The next version may be saved by someone with the other decimal mark.
            keep(workspace, _name(path), replace(layout, decimal_mark=""))
    return import_paths(workspace_path, paths, progress, layouts)


def _name(path: Path) -> str:
    return f"layout/{benchmark_of(path)!a}"
