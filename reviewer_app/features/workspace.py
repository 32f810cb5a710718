"""Opening, importing into and copying workspaces."""

from functools import partial

from data_store.state import recall
from data_store.workspace import SUFFIX, Workspace, is_workspace
from reviewer_app.importing.flow import start_workbook, take_files
from reviewer_app.window.actions import Action
from reviewer_app.window.context import Context
from reviewer_app.window.files import ask_for_folder, ask_to_open, ask_to_save, open_outside
from reviewer_app.workspaces import DEMO_MADE, demo_path, workspace_for
from task_packs.model.errors import UserError

_SUFFIXES = "*.zip *.fmpacket *.eval *.json *.jsonl *.parquet *.xlsx *.csv"
_FILES = f"Packs, packets, traces and spreadsheets ({_SUFFIXES});;All files (*)"


def opened(context: Context) -> None:
    context.files_wanted.connect(partial(take_files, context))
    workspace = context.workspace
    if workspace.path == demo_path() and not recall(workspace, DEMO_MADE, bool):
        context.run_job(
            "Making the demo",
            "reviewer_app.demo:build_demo",
            workspace.path,
            done=lambda _: context.upkeep_done.emit(),
        )


def import_files(context: Context) -> None:
    take_files(context, ask_to_open(context.window, "Import", _FILES))


def _import_folder(context: Context) -> None:
    take_files(context, ask_for_folder(context.window, "Import a folder"))


def _open(context: Context) -> None:
    from data_store.packets.files import is_packet

    if paths := ask_to_open(
        context.window, "Open", f"Workspaces and packets (*{SUFFIX} *.fmpacket);;{_FILES}"
    ):
        if is_workspace(paths[0]) or is_packet(paths[0]):
            take_files(context, paths if is_packet(paths[0]) else paths[:1])
        else:
            context.workspace_wanted.emit(workspace_for(paths[0]), paths)


def _open_earlier(context: Context) -> None:
    from reviewer_app.window.recent import RecentDialog

    dialog = RecentDialog(context.window)
    dialog.chosen.connect(lambda path: context.workspace_wanted.emit(path, []))
    dialog.open()


def _new(context: Context) -> None:
    if path := ask_to_save(context.window, "New workspace", f"Review{SUFFIX}", "Workspaces"):
        if path.exists():
            raise UserError(f"{path.name} already exists, and may hold someone's work. Choose another name.")
        Workspace(path, create=True).close()
        context.workspace_wanted.emit(path, [])


def _save_copy(context: Context) -> None:
    source = context.workspace.path
    if path := ask_to_save(context.window, "Save a copy", f"{source.stem} copy{SUFFIX}", "Workspaces"):
        work = "data_store.copies:copy_workspace"
        context.run_job("Copying", work, source, path, done=lambda _: context.say(f"Saved a copy as {path}"))


def _rename(context: Context) -> None:
    from data_store.people import introduce
    from data_store.profile import save_profile
    from reviewer_app.window.welcome import WelcomeDialog

    if (dialog := WelcomeDialog(context.profile, context.window)).exec():
        context.profile = dialog.person()
        save_profile(context.profile)
        introduce(context.workspace, context.person)
        context.refresh()


ACTIONS = (
    Action("File", "New workspace…", _new, "Ctrl+N", 10),
    Action("File", "Open…", _open, "Ctrl+O", 10),
    Action("File", "Open recent…", _open_earlier, "Ctrl+Shift+O", 10),
    Action("File", "Open the demo", lambda context: context.workspace_wanted.emit(demo_path(), []), group=10),
    Action("File", "Import files…", import_files, "Ctrl+I", 20),
    Action("File", "Import a folder…", _import_folder, "Ctrl+Shift+I", 20),
    Action("File", "Start a workbook of your own items…", start_workbook, group=20),
    Action("File", "Save a copy of the workspace…", _save_copy, group=80),
    Action("File", "Show the workspace's folder", lambda c: open_outside(c.workspace.path.parent), group=80),
    Action("File", "Your name and credential…", _rename, group=90),
    Action("File", "Quit", lambda context: context.window.close(), "Ctrl+Q", 99),
)
