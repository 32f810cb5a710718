"""The Flags screen, and exporting."""

from functools import partial

from PySide6.QtWidgets import QWidget

from data_store.review.decisions import Status
from reviewer_app.window.actions import Action, Screen
from reviewer_app.window.context import Context


def _build(context: Context) -> QWidget:
    from reviewer_app.flags.screen import FlagsScreen

    return FlagsScreen(context)


def _export(context: Context) -> None:
    context.show_screen("Flags")
    context.screens["Flags"].export()


def _act(verb: str, context: Context) -> None:
    context.screens["Flags"].detail.act(verb)


def _set_status(status: Status, context: Context) -> None:
    context.screens["Flags"].detail.set_status(status)


def _chosen(context: Context) -> object:
    return context.screens["Flags"].detail.flags


SCREENS = (Screen("Flags", 20, _build),)
ACTIONS = (
    Action("File", "Export flags…", _export, "Ctrl+E", 30, enabled=lambda context: not context.blind),
    Action("Edit", "Edit the chosen flag", partial(_act, "edit"), "F2", 30, "Flags", _chosen),
    Action("Edit", "Withdraw the chosen flags", partial(_act, "withdraw"), "Del", 30, "Flags", _chosen),
    *(
        Action(
            "Edit",
            f"Mark the chosen flags {status}",
            partial(_set_status, status),
            f"Alt+{n}",
            31,
            "Flags",
            _chosen,
        )
        for n, status in enumerate(Status, 1)
    ),
)
