import os
from pathlib import Path

import pytest
from hypothesis import settings

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=50, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def shared():
    """The folder of real traces, worked examples and government tables, which is not ours to commit."""
    folder = Path(__file__).parents[2] / "shared"
    if not folder.is_dir():
        stop = pytest.fail if os.environ.get("CI") else pytest.skip
        stop("the sample files in ../shared are absent")
    return folder


@pytest.fixture(autouse=True)
def own_data_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("FAIRMARK_HOME", str(tmp_path / "home"))


@pytest.fixture
def workspace(tmp_path):
    from data_store.workspace import Workspace

    with Workspace(tmp_path / "test.fairmark", create=True) as opened:
        yield opened


@pytest.fixture
def open_window(qtbot, qapp):
    """Opens the real window on a workspace file. Opening another closes the first, as a restart would."""
    from data_store.workspace import Workspace
    from reviewer_app.upkeep import upkeep
    from reviewer_app.window.main_window import MainWindow
    from tests.made import REVIEWER
    from widgets.theme import apply_theme

    windows = []

    def open_(path, person=REVIEWER, *, kept_up=True):
        for window in windows:
            window.close()
        if not qapp.styleSheet():
            apply_theme("light")
        Workspace(path, create=True).close()
        if kept_up:
            upkeep(path)
        windows.append(window := MainWindow(Workspace(path), person))
        qtbot.addWidget(window)
        window.resize(1366, 730)
        with qtbot.waitActive(window):
            window.show()
            window.activateWindow()
        return window

    return open_
