"""Opening and importing files from the window."""

from collections.abc import Collection
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from data_store.workspace import is_workspace
from reviewer_app.window.context import Context
from reviewer_app.window.files import ask_to_save, open_outside
from reviewer_app.window.messages import tell
from reviewer_app.workspaces import blank_path, demo_path, workspace_for

if TYPE_CHECKING:
    from reviewer_app.importing.paths import Imported
    from reviewer_app.importing.survey import Survey
    from task_packs.importers.spreadsheets.preview import Preview


def take_files(context: Context, paths: list[Path]) -> None:
    """From a menu, a drop or the command line."""
    if not paths:
        return
    from reviewer_app.panel.expert.arrival import open_packets

    if len(paths) == 1 and is_workspace(paths[0]):
        context.workspace_wanted.emit(paths[0], [])
    elif open_packets(context, paths):
        return
    elif context.seat or context.workspace.path in (demo_path(), blank_path()):
        # Real work is kept apart from the demo's scripted attempts, and a packet's from everything else.
        context.workspace_wanted.emit(workspace_for(paths[0]), paths)
    else:
        work, done = "reviewer_app.importing.survey:import_or_survey", partial(_surveyed, context, paths)
        context.run_job("Importing", work, context.workspace.path, paths, done=done)


def start_workbook(context: Context) -> None:
    """Writes the template, and opens it in the user's spreadsheet program."""
    if path := ask_to_save(context.window, "Start a workbook of items", "My items.xlsx", "Workbooks"):

        def written(_: object) -> None:
            context.say(f"Fill in {path.name}, save it, and drop it on this window.")
            open_outside(path)

        work = "task_packs.importers.spreadsheets.template:write_template"
        context.run_job("Writing the workbook", work, path, done=written)


def _surveyed(context: Context, paths: list[Path], found: "Imported | Survey") -> None:
    from reviewer_app.importing.paths import Imported

    if isinstance(found, Imported):
        _report(context, (), found)
        return
    from reviewer_app.importing.dialog import PreviewDialog

    dialog = PreviewDialog(context, found)
    dialog.confirmed.connect(partial(_import, context, paths))
    dialog.open()


def _import(context: Context, paths: list[Path], previews: "list[Preview]") -> None:
    work, layouts = "reviewer_app.importing.survey:import_as_previewed", {p.path: p.layout for p in previews}
    done = partial(_report, context, {note for seen in previews for note in seen.notes})
    context.run_job("Importing", work, context.workspace.path, paths, layouts, done=done)


def _report(context: Context, heard: Collection[str], imported: "Imported") -> None:
    context.say(imported.headline)
    news = any(note not in heard for _, added in imported.added for note in added.notes)
    if imported.failures or imported.skipped or imported.merged or imported.second_looks or news:
        lines = "\n".join((*imported.failures, *imported.lines()))
        tell(context.window, imported.headline, lines, problem=bool(imported.failures))
