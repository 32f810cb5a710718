"""Works the window as a user does: by its keys, its menus and its buttons."""

from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QMainWindow, QMenu, QMessageBox


def press(*keys):
    """To whatever has the focus: "F", "Shift+Right", "Ctrl+Z"."""
    for name in keys:
        combination = QKeySequence(name)[0]
        QTest.keyClick(_focus(), combination.key(), combination.keyboardModifiers())
        QApplication.processEvents()
        let_item_open()


def write(text):
    QTest.keyClicks(_focus(), text)


def menu(window, title):
    """Chooses the menu entry that starts with these words."""
    window.menuBar().refresh()
    entries = (entry for top in window.menuBar().findChildren(QMenu) for entry in top.actions())
    entry = next(entry for entry in entries if entry.text().startswith(title))
    assert entry.isEnabled(), f"{title} is greyed out"
    entry.trigger()
    QApplication.processEvents()


def click(holder, text):
    """The visible button or chip whose words start so."""
    # A button that was added a moment ago is shown by the event loop.
    QApplication.processEvents()
    for button in holder.findChildren(QAbstractButton):
        words = button.chip.text if hasattr(button, "chip") else button.text()
        if button.isVisible() and words.startswith(text):
            assert button.isEnabled(), f"{text} is greyed out"
            QTest.mouseClick(button, Qt.MouseButton.LeftButton)
            QApplication.processEvents()
            let_item_open()
            return
    raise AssertionError(f"no button says {text}")


def let_item_open():
    """A sitting builds an item's page over several turns of the event loop."""
    while any(getattr(window, "opening", False) for window in QApplication.topLevelWidgets()):
        QApplication.processEvents()


def drop(window, paths):
    files = QMimeData()
    files.setUrls([QUrl.fromLocalFile(path) for path in paths])
    modifiers = (Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier)
    window.dropEvent(QDropEvent(QPointF(), Qt.DropAction.CopyAction, files, *modifiers))


def messages():
    """The words of each message box on show, which are then dismissed."""
    boxes = [w for w in QApplication.topLevelWidgets() if isinstance(w, QMessageBox) and w.isVisible()]
    said = [f"{box.text()}\n{box.detailedText()}".strip() for box in boxes]
    for box in boxes:
        box.accept()
    return said


def finish_jobs(qtbot, window):
    qtbot.waitUntil(lambda: not window.context.jobs, timeout=120_000)


def _focus():
    if not QApplication.activeWindow():
        # Offscreen, there is no window manager to hand the focus back after a menu or a dialog.
        shown = [window for window in QApplication.topLevelWidgets() if window.isVisible()]
        top = QApplication.activeModalWidget() or next(w for w in shown if isinstance(w, QMainWindow))
        top.activateWindow()
        assert QTest.qWaitForWindowActive(top)
    return QApplication.focusWidget() or QApplication.activeWindow()
