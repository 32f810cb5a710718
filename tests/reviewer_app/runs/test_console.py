import json
import subprocess
import sys

import pytest
from PySide6.QtCore import Qt

from reviewer_app.runs.console import console_for
from task_packs.harness.python.launching import command_for
from task_packs.model.attempts import Step
from tests.task_packs.harness.fixtures import item


@pytest.fixture
def console(qtbot):
    widget = console_for(item())
    qtbot.addWidget(widget)
    yield widget
    widget.shut_down()


def test_a_sitter_works_on_the_exhibits_and_can_stop_a_runaway_loop(console, qtbot):
    def run(*lines):
        for line in lines:
            qtbot.keyClicks(console.editor, line)
            qtbot.keyClick(console.editor, Qt.Key.Key_Return)
        with qtbot.waitSignal(console.ran, timeout=120_000) as ran:
            qtbot.keyClick(console.editor, Qt.Key.Key_Return, Qt.KeyboardModifier.ShiftModifier)
        return ran.args[0]

    console.show()
    call, result = run("paid = pd.read_csv('paid.csv')", "for x in paid['12']:", "print('<b>', x)")
    assert call.text.endswith(":\n    print('<b>', x)") and (result.text, result.error) == (
        "<b> 100\n<b> 110",
        False,
    )
    assert "<b> 110" in console.transcript.toPlainText()
    assert run("cl.__name__, len(paid)")[1].text == "('chainladder', 2)"
    assert "EOFError" in run("input()")[1].text

    console.editor.setPlainText("while True: pass")
    console.run_button.click()
    with qtbot.waitSignal(console.ran) as ran:
        console.stop_button.click()
    assert ran.args[0][1].error and console.run_button.isEnabled()


def test_after_a_resume_earlier_code_can_be_brought_back(console, qtbot):
    console.restore(
        [
            Step("call", "x = 1", tool="python"),
            Step("result", "", tool="python"),
            Step("call", "q", tool="ask"),
        ]
    )
    qtbot.keyClicks(console.editor, "half typed")
    qtbot.keyClick(console.editor, Qt.Key.Key_Up, Qt.KeyboardModifier.AltModifier)
    assert console.editor.toPlainText() == "x = 1" and ">>> q" not in console.transcript.toPlainText()
    qtbot.keyClick(console.editor, Qt.Key.Key_Down, Qt.KeyboardModifier.AltModifier)
    assert console.editor.toPlainText() == "half typed"


def test_the_console_imports_no_key_scorer_or_workspace():
    code = "import sys, reviewer_app.runs.console; print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, check=True
    ).stdout.split()
    assert "widgets.console.python_console" in loaded
    barred = ("task_packs.model.keys", "task_packs.scoring", "task_packs.tasks", "data_store")
    assert [name for name in loaded if name.startswith(barred)] == []


def test_a_frozen_fairmark_starts_its_own_workers(monkeypatch):
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    program, *words = command_for("console")
    as_frozen = "import sys; sys.frozen = True; from reviewer_app.launch import main; main()"
    done = subprocess.run(
        [program, "-c", as_frozen, *words], input=b'"int(np.sum([1, 2]))"\n', capture_output=True
    )
    assert json.loads(done.stdout) == ["3\n", False]
