"""Turns failures into plain dialogs, in one place."""

import time
import traceback
from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QMessageBox, QWidget

from reviewer_app.error_log import in_words, logged
from task_packs.model.wording import shortened

_SHOWN_LINES = 8
_RECURRING_SECONDS = 5
_last_seen: dict[object, float] = {}
_unowned: list[QMessageBox] = []


def tell(parent: QWidget | None, headline: str, detail: str = "", *, problem: bool = False) -> QMessageBox:
    """It does not block: timers and autosaves go on behind it."""
    lines = detail.splitlines()
    box = QMessageBox(parent)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    box.setWindowTitle("Fairmark")
    box.setIcon(QMessageBox.Icon.Warning if problem else QMessageBox.Icon.Information)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(
        "\n\n".join(filter(None, (headline, *(shortened(line, 500) for line in lines[:_SHOWN_LINES]))))
    )
    if len(lines) > _SHOWN_LINES:
        box.setDetailedText(detail)
    if not parent:
        _unowned.append(box)
    box.open()
    return box


def offer(box: QMessageBox, text: str, run: Callable[[], object]) -> None:
    """Adds a next step to a message. Enter and Esc still only dismiss it."""
    box.setDefaultButton(QMessageBox.StandardButton.Ok)
    box.setEscapeButton(QMessageBox.StandardButton.Ok)
    box.addButton(text, QMessageBox.ButtonRole.AcceptRole).clicked.connect(lambda: run())


def show_failure(error: BaseException) -> QMessageBox | None:
    """For what nothing else caught. None where the user has just been told."""
    if not (message := in_words(error)):
        # A fault in drawing or in a timer comes again at once, and its dialogs would lock a sitter out.
        fault = (
            type(error),
            *((frame.f_code, line) for frame, line in traceback.walk_tb(error.__traceback__)),
        )
        last, _last_seen[fault] = _last_seen.get(fault), time.monotonic()
        if last and time.monotonic() - last < _RECURRING_SECONDS:
            return None
        message = logged(error)
    windows = [widget for widget in QApplication.topLevelWidgets() if widget.isVisible()]
    if any(isinstance(window, QMessageBox) and window.text() == message for window in windows):
        return None
    return tell(QApplication.activeWindow() or next(iter(windows), None), message, problem=True)
