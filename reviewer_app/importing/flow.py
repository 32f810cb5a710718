"""Opening and importing files from the window."""

from pathlib import Path
from typing import TYPE_CHECKING

from data_store.workspace import is_workspace
from reviewer_app.window.context import Context
from reviewer_app.window.messages import tell
from reviewer_app.workspaces import demo_path, workspace_for

if TYPE_CHECKING:
    from reviewer_app.importing.paths import Imported


def take_files(context: Context, paths: list[Path]) -> None:
    """From a menu, a drop or the command line."""
    if len(paths) == 1 and is_workspace(paths[0]):
        context.workspace_wanted.emit(paths[0], [])
    elif paths and context.workspace.path == demo_path():
        # Real work is kept apart from the demo's scripted attempts.
        context.workspace_wanted.emit(workspace_for(paths[0]), paths)
    elif paths:
        work = "reviewer_app.importing.paths:import_paths"
        context.run_job(
            "Importing", work, context.workspace.path, paths, done=lambda found: _report(context, found)
        )


def _report(context: Context, imported: "Imported") -> None:
    context.say(imported.headline)
    if imported.failures or imported.skipped or any(added.notes for _, added in imported.added):
        lines = "\n".join((*imported.failures, *imported.lines()))
        tell(context.window, imported.headline, lines, problem=bool(imported.failures))
