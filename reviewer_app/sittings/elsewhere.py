"""Moves an open sitting to a copy of its workspace. Its window stays open, and review stays closed."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QProgressDialog

from data_store.backups.restoring import Restored
from data_store.sittings.answering import OpenPaper
from reviewer_app.window.context import Context
from reviewer_app.window.preferences import remember_workspace
from reviewer_app.window.recovery import start_copy

if TYPE_CHECKING:
    from reviewer_app.sitter.window import SittingWindow


def save_elsewhere(context: Context, paper: OpenPaper, window: "SittingWindow") -> None:
    if shown := window.findChild(QProgressDialog):
        shown.raise_()
    elif job := start_copy(context, window, partial(_carry_on, context, paper, window)):
        progress = QProgressDialog("Copying. You can go on working.", "Cancel", 0, 0, window)
        progress.setWindowTitle("Save elsewhere")
        progress.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        progress.canceled.connect(job.cancel)
        job.ended.connect(progress.deleteLater)
        window.closed.connect(job.abandon)
        progress.show()


def _carry_on(
    context: Context, paper: OpenPaper, window: "SittingWindow", target: Path, restored: Restored | None
) -> None:
    context.move_to(target)
    remember_workspace(target)
    paper.carry_on()
    # The names of the files that the workspace was made from could give an item away.
    missing = "Some items were in no backup, and must be imported again before they can be sat."
    window.carry_on(target, missing if restored and restored.incomplete else "")
