"""Running models, scripted solvers and the judge."""

from reviewer_app.window.actions import Action
from reviewer_app.window.context import Context


def _run_model(context: Context) -> None:
    from reviewer_app.runs.dialogs.model import ModelDialog

    ModelDialog(context).open()


def _run_scripted(context: Context) -> None:
    from reviewer_app.runs.dialogs.scripted import ScriptedDialog

    ScriptedDialog(context).open()


def _judge(context: Context) -> None:
    from reviewer_app.runs.dialogs.model import JudgeDialog

    JudgeDialog(context).open()


def _sighted(context: Context) -> bool:
    """Choosing items by tier would tell a blind reviewer their tiers."""
    return not context.blind


ACTIONS = (
    Action("Tools", "Run a model…", _run_model, "Ctrl+R", 20, enabled=_sighted),
    Action("Tools", "Run a scripted solver…", _run_scripted, "Ctrl+Shift+R", 20, enabled=_sighted),
    Action("Tools", "Judge free-text answers…", _judge, group=20, enabled=_sighted),
)
