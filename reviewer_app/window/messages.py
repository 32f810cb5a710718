"""Turns failures into plain dialogs, in one place."""

import traceback
from collections.abc import Callable
from contextlib import suppress
from types import TracebackType

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QMessageBox, QWidget

from data_store.home import home
from data_store.records.record import now
from task_packs.model.errors import UserError
from task_packs.model.wording import shortened

_SHOWN_LINES = 8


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
    box.open()
    return box


def offer(box: QMessageBox, text: str, run: Callable[[], object]) -> None:
    """Adds a next step to a message. Enter and Esc still only dismiss it."""
    box.setDefaultButton(QMessageBox.StandardButton.Ok)
    box.setEscapeButton(QMessageBox.StandardButton.Ok)
    box.addButton(text, QMessageBox.ButtonRole.AcceptRole).clicked.connect(lambda: run())


def report_failure(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
    """The application's `sys.excepthook`. The window stays open."""
    if isinstance(error, UserError | OSError):
        message = str(error)
    else:
        log = home() / "errors.log"
        with suppress(OSError), log.open("a", encoding="utf-8") as file:
            file.write(f"{now()}\n{''.join(traceback.format_exception(error))}\n")
        message = f"Something went wrong in Fairmark. Your saved work is safe. The details are in {log}."
    windows = [widget for widget in QApplication.topLevelWidgets() if widget.isVisible()]
    # A fault in drawing would otherwise raise a new dialog at every repaint.
    if not any(isinstance(window, QMessageBox) and window.text() == message for window in windows):
        tell(QApplication.activeWindow() or next(iter(windows), None), message, problem=True)
