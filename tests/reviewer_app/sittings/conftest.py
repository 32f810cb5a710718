import sys
from pathlib import Path

import pytest
from PySide6.QtCore import QEvent
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QApplication

from reviewer_app.sitter.window import SittingWindow
from reviewer_app.window.context import Context
from reviewer_app.window.messages import show_failure


@pytest.fixture
def open_main(open_window, monkeypatch):
    """The real window, without the ranking and indexing that no sitting needs."""
    monkeypatch.setattr(Context, "start_upkeep", lambda _: None)
    yield lambda *arguments: open_window(*arguments, kept_up=False)
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call():
    """A sitting window that is still open is closed before the main window takes its workspace away."""
    try:
        return (yield)
    finally:
        for window in QApplication.topLevelWidgets():
            if isinstance(window, SittingWindow) and window.isVisible():
                window.close()


@pytest.fixture(autouse=True)
def wait(monkeypatch):
    """Time passes only when a test says so, a second at a time unless the computer sleeps."""
    now = [0.0]
    monkeypatch.setattr("reviewer_app.sitter.timekeeper.steady_seconds", lambda: now[0])

    def wait_(window, seconds, *, asleep=False):
        keeper = window.page.keeper
        for step in [seconds] if asleep else [4] * (seconds // 4) + [1] * (seconds % 4):
            now[0] += step
            keeper.tick()

    return wait_


@pytest.fixture(autouse=True)
def patient_spreadsheet(monkeypatch):
    monkeypatch.setattr("widgets.spreadsheet.view._PATIENCE_SECONDS", None)


@pytest.fixture
def launched(monkeypatch):
    """The files that were handed to Excel."""
    paths = []
    monkeypatch.setattr(QDesktopServices, "openUrl", lambda url: not paths.append(Path(url.toLocalFile())))
    return paths


@pytest.fixture
def as_shipped(monkeypatch):
    """Call it to have failures become dialogs, as they do in the application."""
    return lambda: monkeypatch.setattr(sys, "excepthook", lambda _kind, error, _trace: show_failure(error))
