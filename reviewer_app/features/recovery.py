"""Restoring from a backup, and leaving a workspace that can no longer be saved."""

from functools import partial
from pathlib import Path

from reviewer_app.window.actions import Action
from reviewer_app.window.context import Context


def opened(context: Context) -> None:
    context.elsewhere_wanted.connect(partial(_save_elsewhere, context))


def restore(context: Context, workspace: Path | None = None) -> None:
    from reviewer_app.window.recovery import choose_backup

    choose_backup(context, workspace or context.workspace.path)


def _save_elsewhere(context: Context) -> None:
    from reviewer_app.window.recovery import save_elsewhere

    save_elsewhere(context)


ACTIONS = (Action("File", "Restore from a backup…", restore, group=80),)
