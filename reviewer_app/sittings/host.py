"""Opens a sitting in its own window, with review closed, and marks it when it ends."""

from contextlib import ExitStack
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Qt
from PySide6.QtWidgets import QDialog

from data_store.sittings.answering import OpenPaper
from data_store.sittings.dealing import draw_quick_sitting
from data_store.sittings.marking import mark_responses
from data_store.sittings.states import states, under_way
from reviewer_app.sittings.feedback import FeedbackDialog
from reviewer_app.window.context import Context

if TYPE_CHECKING:
    from reviewer_app.sitter.window import SittingWindow

_CLOSED = "You are part-way through a sitting. Review opens again when you finish it, or end it early."


def close_review_for(context: Context, sitting_id: str) -> None:
    """A sitting packet's workspace has no review to close, and its work can be sent back part-way."""
    if not context.seat:
        context.close_review(_CLOSED, partial(sit, context, sitting_id))


def sit(context: Context, sitting_id: str) -> "SittingWindow":
    """Starts or resumes one of the user's sittings."""
    return _Host(context, sitting_id).window


def sit_quickly(context: Context, task: str = "") -> None:
    arguments = (context.workspace.path, context.person, task)
    context.run_job("Drawing your items", draw_quick_sitting, *arguments, done=partial(_sit_drawn, context))


def _sit_drawn(context: Context, sitting_id: str) -> None:
    # An impatient second click draws the same sitting.
    if not context.closed_because:
        sit(context, sitting_id)


class _Host(QObject):
    def __init__(self, context: Context, sitting_id: str) -> None:
        from reviewer_app.sitter.window import SittingWindow

        super().__init__(context)
        self._context, self._sitting_id = context, sitting_id
        # What the user has just seen in review must be on record before an item is chosen.
        context.flush()
        with ExitStack() as held:
            self._paper = held.enter_context(OpenPaper(context.workspace, context.person, sitting_id))
            self.window = window = SittingWindow(self._paper)
            window.begin()
            self._held = held.pop_all()
        close_review_for(context, sitting_id)
        window.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        window.closed.connect(self._closed)
        window.elsewhere_wanted.connect(self._save_elsewhere)
        window.restoreGeometry(context.window.saveGeometry())
        window.showMaximized()
        for dialog in context.window.findChildren(QDialog):
            dialog.close()
        # Hidden, it cannot be closed and take the workspace from under the sitter.
        context.window.hide()

    def _save_elsewhere(self) -> None:
        from reviewer_app.sittings.elsewhere import save_elsewhere

        save_elsewhere(self._context, self._paper, self.window)

    def _closed(self) -> None:
        context = self._context
        self._held.close()
        self.deleteLater()
        context.window.show()
        if under_way(context.workspace, context.person.id):
            return
        context.screen = "Sittings"
        context.close_review("")
        mark_responses(context.workspace)
        context.refresh()
        own = states(context.workspace, context.person.id)
        state = next(state for state in own if state.sitting.id == self._sitting_id)
        if state.closing and state.responses:
            FeedbackDialog(context, state).open()
