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
