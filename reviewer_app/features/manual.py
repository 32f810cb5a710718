"""The Manual screen."""

from PySide6.QtWidgets import QWidget

from reviewer_app.window.actions import Action, Screen
from reviewer_app.window.context import Context


def _build(context: Context) -> QWidget:
    from reviewer_app.underwriting.manual_screen import ManualScreen

    return ManualScreen(context)


SCREENS = (Screen("Manual", 60, _build, workspaces=("own", "review")),)
ACTIONS = (
    Action(
        "Review",
        "Flag the chosen rule",
        lambda context: context.screens["Manual"].review.flag(),
        "F",
        90,
        "Manual",
        lambda context: context.screens["Manual"].review,
    ),
)
