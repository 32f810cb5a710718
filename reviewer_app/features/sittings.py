"""Timed sittings."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from data_store.sittings.states import awaiting, under_way
from reviewer_app.window.actions import Action, Screen
from reviewer_app.window.context import Context


def opened(context: Context) -> None:
    """After a crash or a closed window, the user goes straight back to the sitting, and never to a key."""
    if sitting := under_way(context.workspace, context.person.id):
        from reviewer_app.sittings.host import close_review_for, sit

        close_review_for(context, sitting.id)
        QTimer.singleShot(0, context, lambda: sit(context, sitting.id))
    elif not context.seat and awaiting(context.workspace, context.person.id):
        # The review desk would show a key at once, and that could bar the user from their own sitting.
        context.screen = "Sittings"


def _screen(context: Context) -> QWidget:
    from reviewer_app.sittings.screen import SittingsScreen

    return SittingsScreen(context)


def _quick(context: Context) -> None:
    from reviewer_app.sittings.host import sit_quickly

    sit_quickly(context)


def _plan(context: Context) -> None:
    context.show_screen("Sittings")
    QTimer.singleShot(0, context, context.screens["Sittings"].plan_baseline)


SCREENS = (Screen("Sittings", 30, _screen, blind=True),)
ACTIONS = (
    Action("Tools", "Quick sitting", _quick, "Ctrl+T", 30, enabled=SCREENS[0].offered),
    Action("Tools", "Plan a baseline…", _plan, group=30, enabled=SCREENS[0].offered),
)
