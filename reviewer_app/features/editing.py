"""Undo, redo and history."""

import sys

from data_store.benchmark.items import item_number
from data_store.records.ledger import Change
from reviewer_app.window.actions import Action
from reviewer_app.window.context import Context
from task_packs.model.identity import ItemId

# On a Mac, Ctrl stands for Command, and Command+H hides the application.
_HISTORY_KEY = "Ctrl+Shift+Y" if sys.platform == "darwin" else "Ctrl+H"


def _reverse(context: Context, verb: str, reversed_change: Change) -> None:
    context.refresh()
    context.say(f"{verb}: {reversed_change.label}")
    # Going back to the item shows what was changed.
    items = (
        item_number(context.workspace, ItemId(before.subject)) for before in reversed_change.before.values()
    )
    if context.screen == "Review" and (item := next(filter(None, items), None)):
        context.open_place(item)


def _title(verb: str, changes: list[Change]) -> str:
    return f"{verb} {changes[-1].label}" if changes else verb


def _history(context: Context) -> None:
    from reviewer_app.review.history import HistoryDialog

    HistoryDialog(context).open()


ACTIONS = (
    Action(
        "Edit",
        lambda context: _title("Undo", context.undo.done),
        lambda context: _reverse(context, "Undone", context.undo.undo()),
        "Ctrl+Z",
        10,
        enabled=lambda context: context.undo.done,
    ),
    Action(
        "Edit",
        lambda context: _title("Redo", context.undo.undone),
        lambda context: _reverse(context, "Redone", context.undo.redo()),
        "Ctrl+Y Ctrl+Shift+Z",
        10,
        enabled=lambda context: context.undo.undone,
    ),
    Action("Edit", "History…", _history, _HISTORY_KEY, 10),
)
