"""Gets the user back to work: from a backup, or in a copy where the workspace can no longer be saved."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QApplication, QWidget

from data_store.backups.restoring import Restored, place_for, swap_in
from data_store.backups.shelf import Backup
from data_store.workspace import SUFFIX
from reviewer_app.window.context import Context
from reviewer_app.window.files import ask_to_save
from reviewer_app.window.jobs import Job
from reviewer_app.window.messages import tell
from reviewer_app.window.restore_dialog import RestoreDialog
from reviewer_app.workspaces import own_folder
from task_packs.model.errors import UserError
from task_packs.model.wording import some_of


def choose_backup(context: Context, workspace: Path) -> None:
    dialog = RestoreDialog(context.window, workspace)
    dialog.chosen.connect(partial(_restore, context))
    dialog.open()


def save_elsewhere(context: Context) -> None:
    """What is waiting to be saved goes into the copy."""
    start_copy(context, context.window, partial(_rescued, context))


def start_copy(
    context: Context, asker: QWidget, done: Callable[[Path, Restored | None], object]
) -> Job | None:
    source = context.workspace.path
    if not (target := ask_to_save(asker, "Carry on in a copy", f"{source.stem} copy{SUFFIX}", "Workspaces")):
        return None
    if target.exists():
        raise UserError(f"{target.name} already exists, and may hold someone's work. Choose another name.")
    work = "data_store.backups.restoring:rescue"
    return context.run_job("Copying", work, source, target, done=partial(done, target))


def _restore(context: Context, backup: Backup) -> None:
    work, target = "data_store.backups.restoring:restore", place_for(backup, own_folder())
    context.run_job("Restoring", work, backup, target, done=partial(_restored, context))


def _restored(context: Context, restored: Restored) -> None:
    origin = Path(restored.backup.workspace)
    if context.workspace.path == origin:
        context.let_go()
        path = restored.path
        try:
            path, aside = swap_in(path, origin)
        finally:
            context.workspace.connect(path)
    else:
        path, aside = swap_in(restored.path, origin)
    kept = f"The file as it was is kept, as {aside.name}." if aside else ""
    moved = f"The restored workspace is {path}." if path != origin else ""
    _carry_on(context, path, f"{origin.stem} is restored.", *_news(restored), moved, kept)


def _rescued(context: Context, target: Path, restored: Restored | None) -> None:
    context.let_go()
    context.workspace.connect(target)
    _carry_on(context, target, f"You are now working in {target}.", *(_news(restored) if restored else ()))


def _carry_on(context: Context, path: Path, headline: str, *lines: str) -> None:
    context.workspace_wanted.emit(path, [])
    shown = (w for w in QApplication.topLevelWidgets() if w.isVisible() and w.inherits("QMainWindow"))
    tell(next(shown, None), headline, "\n".join(filter(None, lines)))


def _news(restored: Restored) -> list[str]:
    backup = restored.backup
    later = ", and the later work that could still be read" * restored.salvaged
    news = [f"It holds the work backed up on {backup.at.astimezone():%d %b %Y at %H:%M}{later}."]
    if restored.incomplete:
        news.append(
            "Some items or traces were in no backup. Import their files again, and the work on them will "
            f"reappear. The workspace was made from {some_of(backup.sources)}."
        )
    return news
