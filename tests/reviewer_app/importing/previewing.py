"""Works the preview of a spreadsheet."""

from PySide6.QtCore import Qt

from reviewer_app.importing.dialog import PreviewDialog
from tests.driving import drop


def dropped(qtbot, window, path):
    drop(window, [path])
    qtbot.waitUntil(lambda: window.findChild(PreviewDialog) is not None, timeout=60_000)
    return window.findChild(PreviewDialog)


def choose(box, words):
    at = box.findText(words, Qt.MatchFlag.MatchStartsWith)
    assert at >= 0, words
    box.setCurrentIndex(at)
    box.activated.emit(at)


def map_column(dialog, column, role):
    choose(dialog.columns.boxes[column], role.label)


def settled(qtbot, dialog):
    qtbot.waitUntil(lambda: not dialog.headline.text().startswith("Reading"), timeout=60_000)
