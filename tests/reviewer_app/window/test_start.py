import subprocess
import sys
from typing import Generic, TypeVar, get_args

import openpyxl
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QWidget

from data_store.profile import load_profile, save_profile
from reviewer_app.window.actions import all_actions
from reviewer_app.window.overrides import guard_overrides
from reviewer_app.window.start import Application
from task_packs.tasks.registry import all_tasks
from tests.driving import finish_jobs, messages, press
from tests.made import REVIEWER, add_pack, entry


def test_first_launch_asks_for_a_name_and_opens_the_demo(qtbot):
    def introduce():
        welcome = QApplication.activeModalWidget()
        qtbot.keyClicks(welcome.name, "Test Reviewer")
        welcome.credential.setCurrentText("ACAS")
        welcome.start.click()

    QTimer.singleShot(0, introduce)
    application = Application()
    assert application.start(None)
    qtbot.addWidget(window := application.window)
    finish_jobs(qtbot, window)
    workspace = window.context.workspace
    assert load_profile().label == "Test Reviewer, ACAS" and window.context.item
    assert set(workspace.column("SELECT task FROM item")) == set(all_tasks())
    assert set(workspace.column("SELECT label FROM taker")) == {
        f"{name} (scripted)" for name in ("reference", "direct", "careless", "always-correct")
    }
    reference = "SELECT outcome FROM attempt a JOIN taker t ON t.n = a.taker WHERE t.label LIKE 'reference%'"
    assert set(workspace.column(reference)) == {"correct"}


def test_an_unreadable_file_is_named_with_its_place_and_cause(qtbot, tmp_path):
    save_profile(REVIEWER)
    broken = tmp_path / "broken.jsonl"
    broken.write_text(
        '{"instance": "a", "messages": []}\n{"instance": "b", "messages": [\n{"instance": "c"}\n'
    )
    application = Application()
    application.start(broken)
    qtbot.addWidget(application.window)
    finish_jobs(qtbot, application.window)
    [said] = messages()
    assert "broken.jsonl, line 2" in said
    assert not application.window.context.workspace.value("SELECT 1 FROM item")


def test_open_in_excel_gives_every_exhibit_as_numbers(workspace, open_window, qtbot, monkeypatch):
    add_pack(workspace, entry("a"))
    opened = []
    monkeypatch.setattr(
        "PySide6.QtGui.QDesktopServices.openUrl", lambda url: not opened.append(url.toLocalFile())
    )
    window = open_window(workspace.path)
    press("X")
    finish_jobs(qtbot, window)
    book = openpyxl.load_workbook(opened[0])
    assert book.sheetnames == ["Question", "Guideline", "Paid"]
    assert [cell.value for cell in book["Paid"][5]] == ["2021", 1000, 1500, 1650]


def test_no_key_does_two_things_on_one_screen(qapp):
    bound = [(key, action.screen) for action in all_actions() for key in action.key.split()]
    clashes = {
        key for key, screen in bound if bound.count((key, screen)) > 1 or (screen and (key, "") in bound)
    }
    assert not clashes


def test_nothing_heavy_is_loaded_on_the_way_to_the_first_item():
    script = "import sys; from reviewer_app.window import actions, start; actions.all_actions(); "
    script += "print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", script], text=True).split())
    assert not loaded & {"numpy", "pandas", "scipy", "openai", "typer", "pyqtgraph", "openpyxl", "jinja2"}


def test_a_generic_widget_can_be_declared_once_overrides_are_guarded():
    guard_overrides()
    held = TypeVar("held")

    class Holder(QWidget, Generic[held]):
        pass

    assert get_args(Holder[int]) == (int,)
