"""A second opinion on an item's reserves."""

from reviewer_app.window.actions import Action
from reviewer_app.window.context import Context


def _possible(context: Context) -> bool:
    from reviewer_app.recompute.books import has_books

    return bool(context.item and has_books(context.item.instance))


def _recompute(context: Context) -> None:
    from reviewer_app.recompute.dialog import RecomputeDialog

    if dialog := next((d for d in context.window.findChildren(RecomputeDialog) if d.isVisible()), None):
        dialog.activateWindow()
    elif context.item:
        RecomputeDialog(context, context.item).show()


ACTIONS = (Action("Item", "Recompute independently…", _recompute, "Ctrl+K", 70, "Review", _possible),)
