"""The Flags screen, and exporting."""

from functools import partial
from typing import Any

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


def _deciding(context: Context) -> object:
    return _chosen(context) and not context.seat


def _remedy(name: str, title: str) -> Action:
    def offered(context: Context) -> Any:
        return getattr(context.screens["Flags"].detail.remedies, name)

    return Action(
        "Edit", title, lambda c: offered(c).click(), "", 32, "Flags", lambda c: offered(c).isVisible()
    )


def _chosen(context: Context) -> object:
    return context.screens["Flags"].detail.flags


SCREENS = (Screen("Flags", 20, _build, workspaces=("own", "review")),)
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
            _deciding,
        )
        for n, status in enumerate(Status, 1)
    ),
    _remedy("withdraw", "Withdraw the accepted flags' items"),
    _remedy("correct", "Correct the accepted flag's key…"),
)
