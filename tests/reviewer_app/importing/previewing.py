"""Works the preview of a spreadsheet."""

from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent

from reviewer_app.importing.dialog import PreviewDialog


def dropped(qtbot, window, path):
    files = QMimeData()
    files.setUrls([QUrl.fromLocalFile(path)])
    how = Qt.DropAction.CopyAction, files, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
    window.dropEvent(QDropEvent(QPointF(), *how))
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
