"""Generating packs, and checking a pack or the open workspace."""

from reviewer_app.window.actions import Action
from reviewer_app.window.context import Context
from reviewer_app.window.files import ask_to_open


def _generate(context: Context) -> None:
    from reviewer_app.packs.generate_dialog import GenerateDialog

    work = "reviewer_app.packs.offered:offered_tasks"
    context.run_job("Listing the tasks", work, done=lambda tasks: GenerateDialog(context, tasks).open())


def _check_workspace(context: Context) -> None:
    from reviewer_app.packs.check_dialog import start_check

    start_check(context, context.workspace.path)


def _check_packs(context: Context) -> None:
    from reviewer_app.packs.check_dialog import start_check

    for path in ask_to_open(context.window, "Check a pack", "Packs (*.zip)"):
        start_check(context, path)


ACTIONS = (
    Action("Tools", "Generate a pack…", _generate, group=60),
    # Findings speak of keys, which blind mode withholds.
    Action(
        "Tools", "Check this workspace's items", _check_workspace, group=60, enabled=lambda c: not c.blind
    ),
    Action("Tools", "Check a pack file…", _check_packs, group=60, enabled=lambda c: not c.blind),
)
