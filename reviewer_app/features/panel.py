"""The Panel screen for a maintainer, and the packet's page for an expert."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from reviewer_app.window.actions import Action, Screen
from reviewer_app.window.context import Context


def opened(context: Context) -> None:
    if context.seat:
        from reviewer_app.panel.expert.visit import PacketVisit

        PacketVisit(context, context.seat)


def _panel(context: Context) -> QWidget:
    from reviewer_app.panel.screen import PanelScreen

    return PanelScreen(context)


def _packet(context: Context) -> QWidget:
    from reviewer_app.panel.expert.page import PacketPage

    return PacketPage(context)


def _send_back(context: Context) -> None:
    from reviewer_app.panel.expert.visit import visit_of

    visit_of(context).send_back()


def _add_person(context: Context) -> None:
    context.show_screen("Panel")
    context.screens["Panel"].people.add()


def _hand_out(context: Context) -> None:
    context.show_screen("Panel")
    QTimer.singleShot(0, context, context.screens["Panel"].hand_out)


def _maintaining(context: Context) -> bool:
    return not (context.seat or context.blind)


SCREENS = (
    Screen("Panel", 40, _panel),
    Screen("Your packet", 70, _packet, blind=True, workspaces=("review", "sitting")),
)
ACTIONS = (
    Action(
        "File", "Send back your work", _send_back, "Ctrl+Shift+B", 30, enabled=lambda context: context.seat
    ),
    Action("Tools", "Add a person to the panel…", _add_person, group=40, enabled=_maintaining),
    Action("Tools", "Hand out work…", _hand_out, "Ctrl+Shift+H", 40, enabled=_maintaining),
)
