"""Whatever happens to the file, the user is told, and what they typed is saved in the end."""

import json
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager
from pathlib import Path

import pytest
from PySide6.QtCore import QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog

from data_store.backups.making import back_up
from data_store.workspace import Workspace
from reviewer_app.cli.app import run_command
from reviewer_app.error_log import log_path
from tests.driving import click, messages, press, write
from tests.durability.helpers import add_flag, box, drafts, notes, type_flag
from tests.reviewer_app.sittings.helpers import attempts, begin, dealt, finish, type_total

LONG = "word " * 4000
"""More than the free space in any page."""

moves_open_files = pytest.mark.skipif(sys.platform == "win32", reason="Windows will not move an open file")


def fill_disk(workspace):
    workspace.rows("VACUUM")
    workspace.rows("PRAGMA max_page_count = 1")


@contextmanager
def full(workspace):
    fill_disk(workspace)
    yield
    workspace.rows("PRAGMA max_page_count = 1000000")


@contextmanager
def unplugged(workspace):
    """It comes back as another file, as it does when a drive is mounted again."""
    drive = workspace.path.parent
    away = drive.rename(drive.with_name("away"))
    yield
    shutil.copytree(away, drive)


@contextmanager
def locked(workspace):
    with closing(sqlite3.connect(workspace.path, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        with workspace.waiting_at_most(0.01):
            yield


@pytest.fixture(params=["full", "read-only", pytest.param("unplugged", marks=moves_open_files), "locked"])
def trouble(request):
    """A spell of trouble for an open workspace, and what the user should be told of it."""
    if request.param == "read-only":
        read_only = request.getfixturevalue("read_only")
        return lambda workspace: read_only(workspace.path.parent), "is read-only"
    return {
        "full": (full, "the disk is full"),
        "unplugged": (unplugged, "has been moved"),
        "locked": (locked, "in use by another program"),
    }[request.param]


def test_a_flag_is_kept_through_trouble_and_saved_after_it(path, launch, trouble):
    spell, told = trouble
    window = launch(path).window
    window.context.flush()
    editor = window.context.screens["Review"].verdict.editor
    with spell(window.context.workspace):
        type_flag("typed ")
        editor.note.insertPlainText(LONG)
        assert not window.context.flush()
        assert "Not saved yet" in window.status.saved.text() and told in window.status.message.text()
        press("Return")
        assert told in editor.problem.text() and editor.note.toPlainText() == f"typed {LONG}"
        assert not window.close() and told in messages()[0]
    assert window.context.flush() and window.status.saved.text() == "✓ Saved"
    assert drafts(path) == [f"typed {LONG}"]
    click(editor, "Save flag")
    assert notes(path) == [f"typed {LONG}".strip()]


def test_a_sitters_answer_is_kept_through_trouble_and_saved_after_it(workspace, launch, trouble, tmp_path):
    spell, told = trouble
    dealt(workspace)
    (tmp_path / "drive").mkdir()
    main = launch(Path(shutil.copy(workspace.path, tmp_path / "drive"))).window
    page = (window := begin(main)).page
    with spell(main.context.workspace):
        type_total(window, "5000")
        page.answer.explanation.insertPlainText(LONG)
        assert not page.keeper.save() and told in page.trouble.text()
        click(window, "Submit and go on")
        assert told in messages()[0] and window.page is page
    click(window, "Submit and go on")
    finish(window)
    [sat] = attempts(main.context.workspace)
    assert sat.response.answer == {"total": 5000} and sat.response.explanation == LONG.strip()


def test_a_workspace_that_was_read_only_when_opened_is_saved_once_it_is_not(path, launch, read_only):
    with read_only(path.parent):
        window = launch(path).window
        type_flag("typed")
        assert window.context.item and not window.context.flush()
    assert window.context.flush() and drafts(path) == ["typed"]


@moves_open_files
@pytest.mark.parametrize("gone", [False, True])
def test_work_carries_on_in_a_copy_with_what_was_typed(path, launch, qtbot, monkeypatch, tmp_path, gone):
    add_flag(path, "earlier")
    back_up(path, with_items=True)
    application = launch(path)
    window, copy = application.window, tmp_path / "copy.fairmark"
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(copy), ""))
    window.context.flush()
    shutil.rmtree(path.parent) if gone else fill_disk(window.context.workspace)
    type_flag("typed ")
    QApplication.focusWidget().insertPlainText(LONG)
    window.context.flush()
    click(window.status, "Save elsewhere")
    qtbot.waitUntil(lambda: application.window is not window, timeout=60_000)
    [said] = messages()
    assert f"now working in {copy}" in said and ("backed up on" in said) == gone
    assert notes(copy) == ["earlier"] and drafts(copy) == [f"typed {LONG}"]


def test_a_workspace_on_a_missing_drive_is_waited_for_not_forgotten(path, launch):
    launch(path).window.close()
    away = path.parent.rename(path.parent.with_name("away"))
    launch(None).window.close()
    messages()
    application = launch(None)
    assert f"There is no workspace at {path}" in box().text()
    away.rename(path.parent)
    click(box(), "Try again")
    assert application.window.context.workspace.path == path


def test_a_copy_taken_while_open_holds_all_that_is_shown_as_saved(path, launch, qtbot, tmp_path):
    window = launch(path).window
    type_flag("raised"), press("Return")
    type_flag("drafted")
    assert window.status.saved.text() == "Saving…"
    qtbot.waitUntil(lambda: window.status.saved.text() == "✓ Saved")
    copy = Path(shutil.copy(path, tmp_path))
    assert notes(copy) == ["raised"] and drafts(copy) == ["drafted"]


def test_two_copies_of_the_app_share_one_workspace(path, launch, qtbot):
    windows = [launch(path).window for _ in range(2)]
    for note, window in zip(("first", "second"), windows, strict=True):
        window.activateWindow()
        assert QTest.qWaitForWindowActive(window)
        type_flag(note)
    for window in windows:
        click(window, "Save flag")
    for window in windows:
        desk = window.context.screens["Review"]
        qtbot.waitUntil(lambda desk=desk: len(desk.dossier.flags) == 2)
    assert notes(path) == ["first", "second"]


def test_a_command_line_import_appears_while_a_flag_is_being_typed(path, launch, qtbot, tmp_path):
    lines = ({"instance": f"q{n}", "messages": [{"role": "user", "content": f"Q{n}"}]} for n in range(900))
    (traces := tmp_path / "traces.jsonl").write_text("\n".join(map(json.dumps, lines)))
    window, typed = launch(path).window, ""
    type_flag("")
    command = [sys.executable, "-m", "reviewer_app", "import", path, traces]
    with subprocess.Popen(command, cwd=Path(__file__).parents[2], stdout=subprocess.DEVNULL) as importer:
        while importer.poll() is None:
            write("x")
            typed += "x"
            qtbot.wait(50)
    assert importer.returncode == 0
    qtbot.waitUntil(lambda: window.status.reviewed.text() == "0 of 903 reviewed")
    write("y"), press("Return")
    assert notes(path) == [typed + "y"] and not messages()


def test_an_export_to_a_read_only_folder_says_so_and_leaves_the_old_file(path, read_only, tmp_path, capsys):
    add_flag(path, "one")
    (folder := tmp_path / "out").mkdir()
    for name in ("flags.xlsx", "flags.csv", "flags.jsonl", "flags.html", "items.zip"):
        (old := folder / name).write_text("old")
        with read_only(folder), pytest.raises(SystemExit):
            run_command(["export", str(path), str(old)])
        assert f"{name} could not be written" in capsys.readouterr().err and old.read_text("utf-8") == "old"
    assert not list(folder.glob(".*"))


def test_a_read_only_workspace_can_be_exported(path, read_only, tmp_path, capsys):
    add_flag(path, "one")
    with read_only(path.parent), pytest.raises(SystemExit, match="0"):
        run_command(["export", str(path), str(tmp_path / "flags.csv")])
    assert "Exported 1 flag" in capsys.readouterr().out


def test_a_recurring_fault_is_told_and_logged_once_and_the_sitting_goes_on(workspace, launch, qtbot):
    dealt(workspace)
    window = begin(launch(workspace.path).window)
    type_total(window, "5000")
    faults = []
    timer = QTimer(window.page, interval=1)
    timer.timeout.connect(lambda: faults.append(1) or 1 / 0)
    timer.start()
    qtbot.waitUntil(lambda: len(faults) > 3)
    [said] = messages()
    qtbot.waitUntil(lambda: len(faults) > 30)
    timer.stop()
    assert "Something went wrong" in said and str(log_path()) in said and "Zero" not in said
    assert not messages() and log_path().read_text("utf-8").count("ZeroDivisionError") == 1
    click(window, "Submit and go on")
    finish(window)
    assert attempts(workspace)[0].response.answer == {"total": 5000}


def test_one_faulty_write_does_not_hold_back_the_others(path, launch, qtbot):
    window = launch(path).window
    editor = window.context.screens["Review"].verdict.editor
    press("F", "1")
    window.context.flush()
    window.context.save_soon("faulty", lambda: 1 / 0)
    editor.note.setPlainText("typed")
    qtbot.waitUntil(lambda: window.status.saved.text() == "✓ Saved")
    assert "Something went wrong" in messages()[0] and drafts(path) == ["typed"]


def test_a_fault_on_the_command_line_is_logged_not_printed(path, monkeypatch, capsys):
    monkeypatch.setattr(Workspace, "rows", lambda *_: 1 / 0)
    with pytest.raises(SystemExit, match="1"):
        run_command(["status", str(path)])
    assert "Traceback" not in capsys.readouterr().err and "ZeroDivisionError" in log_path().read_text("utf-8")
