import ctypes
import os
import sys
from contextlib import contextmanager

import pytest
from PySide6.QtCore import QEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from data_store.profile import save_profile
from data_store.workspace import Workspace
from reviewer_app.window.context import Context
from reviewer_app.window.preferences import apply_look
from reviewer_app.window.start import Application
from tests.made import REVIEWER, add_pack, entry


@pytest.fixture
def path(tmp_path):
    """A closed workspace of three items, in a folder of its own."""
    (tmp_path / "drive").mkdir()
    with Workspace(tmp_path / "drive" / "Review.fairmark", create=True) as workspace:
        add_pack(workspace, *(entry(name, answers={"m": 5000}) for name in "abc"))
    return workspace.path


@pytest.fixture
def launch(qtbot, qapp, monkeypatch):
    """Starts the application as it is shipped, but for the ranking and indexing."""
    monkeypatch.setattr(Context, "start_upkeep", lambda _: None)
    # Styling is the slowest part of starting, and slower for each window that other tests have left.
    monkeypatch.setattr("reviewer_app.window.start.apply_look", lambda: qapp.styleSheet() or apply_look())
    started = []

    def launch_(path):
        save_profile(REVIEWER)
        started.append(application := Application())
        monkeypatch.setattr(sys, "excepthook", application.report)
        assert application.start(path)
        qapp.processEvents()
        if not qapp.activeModalWidget():
            application.window.activateWindow()
            assert QTest.qWaitForWindowActive(application.window)
        return application

    yield launch_
    for _ in range(2):
        for window in QApplication.topLevelWidgets():
            if window.isVisible():
                window.close()
    for application in started:
        application.window.deleteLater()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


@pytest.fixture
def read_only():
    """Makes a folder read-only for a while, even to root, who gives up the power to ignore permissions."""
    if sys.platform == "win32" or (sys.platform != "linux" and not os.geteuid()):
        pytest.skip("a folder's permissions do not bind here")

    @contextmanager
    def without_override():
        libc, header, sets = ctypes.CDLL(None), (ctypes.c_uint32 * 2)(0x20080522, 0), (ctypes.c_uint32 * 6)()
        assert libc.capget(header, sets) == 0
        effective = sets[0]
        sets[0] &= ~0b10  # CAP_DAC_OVERRIDE
        assert libc.capset(header, sets) == 0
        try:
            yield
        finally:
            sets[0] = effective
            assert libc.capset(header, sets) == 0

    @contextmanager
    def read_only_(folder):
        modes = {each: each.stat().st_mode for each in (folder, *folder.iterdir())}
        for each, mode in modes.items():
            each.chmod(mode & ~0o222)
        try:
            if os.geteuid():
                yield
            else:
                with without_override():
                    yield
        finally:
            for each, mode in modes.items():
                each.chmod(mode)

    return read_only_
