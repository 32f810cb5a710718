"""What differs on Windows, macOS and a bare Linux, as far as it can be tried here."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from msgspec.structs import replace

from reviewer_app.qt_libraries import debian_package
from task_packs.harness.exhibit_files import exhibit_files
from tests.made import PAID, entry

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


def python(*words, **environment):
    command, root = [sys.executable, *map(str, words)], Path(__file__).parents[2]
    return subprocess.run(command, cwd=root, env=os.environ | environment, capture_output=True)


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
