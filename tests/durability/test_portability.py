"""What differs on Windows, macOS and a bare Linux, as far as it can be tried here."""

import json
import shutil
import sys

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QTimer

from data_store.benchmark.counts import counts
from data_store.profile import load_profile
from data_store.workspace import Workspace
from reviewer_app.associations import is_associated
from reviewer_app.cli.app import run_command
from reviewer_app.qt_libraries import debian_package
from reviewer_app.window.start import Application
from task_packs.harness.exhibit_files import exhibit_files
from tests.driving import finish_jobs, menu
from tests.durability.helpers import python
from tests.made import PAID, entry
from tests.reviewer_app.panel.world import give_out, listed

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="only Linux leaves Qt's libraries to the user")

WITHOUT_POSIX = """
import importlib, pkgutil, sys
sys.modules.update(dict.fromkeys(("nono_py", "resource")))
for name in ("data_store", "reviewer_app", "task_packs", "widgets"):
    for module in pkgutil.walk_packages(importlib.import_module(name).__path__, f"{name}."):
        try:
            importlib.import_module(module.name)
        except ImportError:
            print(module.name)
"""


def test_only_the_confined_worker_needs_what_windows_lacks():
    failed = python("-c", WITHOUT_POSIX).stdout.decode().split()
    assert failed == [f"task_packs.harness.python.{name}" for name in ("confinement", "warm_worker")]


def test_output_survives_a_windows_code_page(tmp_path):
    line = {"instance": "雹害", "messages": [{"role": "user", "content": "hail"}]}
    (traces := tmp_path / "雹.jsonl").write_text(json.dumps(line), encoding="utf-8")
    done = python("-m", "reviewer_app", "import", tmp_path / "w.fairmark", traces, PYTHONIOENCODING="cp1252")
    assert done.returncode == 0 and "雹.jsonl: added 1 item" in done.stdout.decode()


def test_no_exhibit_is_written_to_a_windows_device():
    instance = replace(entry("a").instance, exhibits=(replace(PAID, id="AUX"), replace(PAID, id="auxiliary")))
    assert list(exhibit_files(instance)) == ["aux_0.csv", "auxiliary.csv"]


@pytest.mark.parametrize(
    ("library", "package"),
    [
        ("libEGL.so.1", "libegl1"),
        ("libxcb-cursor.so.0", "libxcb-cursor0"),
        ("libxkbcommon-x11.so.0", "libxkbcommon-x11-0"),
        ("libdbus-1.so.3", "libdbus-1-3"),
        ("libgthread-2.0.so.0", "libglib2.0-0"),
    ],
)
def test_a_library_is_named_by_its_package(library, package):
    assert debian_package(library) == package


@on_linux
def test_a_missing_library_is_named_with_the_command_that_installs_it(tmp_path):
    (tmp_path / "PySide6").mkdir()
    refusal = "libEGL.so.1: cannot open shared object file: No such file or directory"
    (tmp_path / "PySide6" / "__init__.py").write_text(f"raise ImportError({refusal!r})", encoding="utf-8")
    done = python("-m", "reviewer_app", PYTHONPATH=str(tmp_path))
    assert done.returncode == 1 and b"sudo apt install libegl1\n" in done.stderr


@on_linux
def test_no_display_is_a_message_and_not_a_crash():
    done = python("-m", "reviewer_app", QT_QPA_PLATFORM="xcb", DISPLAY="")
    assert done.returncode == 1 and done.stderr.startswith(b"Fairmark")


def test_a_command_works_without_a_console(path, tmp_path):
    script = "import sys; sys.stdout = sys.stderr = None; from reviewer_app.launch import main; main()"
    assert python("-c", script, "queue", path).returncode == 0


def test_wildcards_are_expanded_where_the_shell_leaves_them(tmp_path, capsys):
    for name in ("a", "b[1]"):
        (tmp_path / f"{name}.jsonl").write_text(json.dumps({"instance": name, "messages": []}))
    for given, count in (("b[1].jsonl", 1), ("*.jsonl", 2)):
        with pytest.raises(SystemExit, match=r"^0$"):
            run_command(["import", str(tmp_path / "w.fairmark"), str(tmp_path / given)])
        with Workspace(tmp_path / "w.fairmark") as workspace:
            assert counts(workspace)["instances"] == count


@on_linux
def test_a_double_click_is_taken_on_only_when_asked_and_given_up_again(path, launch, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "share"))
    for tool in ("update-mime-database", "update-desktop-database"):
        (tmp_path / tool).symlink_to(shutil.which("true"))
    monkeypatch.setenv("PATH", str(tmp_path))
    is_associated.cache_clear()
    window, entry_file = launch(path).window, tmp_path / "share/applications/fairmark.desktop"
    assert not entry_file.exists()
    menu(window, "Open packets with a double click")
    assert is_associated() and '"reviewer_app" %f\nMimeType=application/x-fmpacket;' in entry_file.read_text(
        "utf-8"
    )
    menu(window, "Open packets with a double click")
    assert not is_associated() and not list(tmp_path.glob("share/**/fairmark.*"))


def test_a_packet_that_macos_names_in_an_event_leads_past_the_welcome(path, qtbot):
    with Workspace(path) as workspace:
        give_out(workspace, listed("Expert"), count=3)
    [packet], application = path.parent.glob("out/*"), Application()
    QTimer.singleShot(0, lambda: application.receive(packet))
    assert application.start(None)
    qtbot.addWidget(application.window)
    finish_jobs(qtbot, application.window)
    assert load_profile().name == "Expert" and counts(application.window.context.workspace)["instances"] == 3
