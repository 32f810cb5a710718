"""A real process, with the real clock, is killed in mid-question."""

import subprocess
import sys
from pathlib import Path

import pytest

from data_store.workspace import Workspace
from reviewer_app.window.context import Context
from reviewer_app.window.main_window import MainWindow
from tests.driving import click, press
from tests.made import REVIEWER
from tests.reviewer_app.sittings.helpers import attempts, dealt, finish, sitting_window, words

SITTER = """
import sys
from pathlib import Path
from PySide6.QtWidgets import QApplication
from data_store.workspace import Workspace
from reviewer_app.window.context import Context
from reviewer_app.window.main_window import MainWindow
from tests.driving import press, write
from tests.made import REVIEWER
from tests.reviewer_app.sittings.helpers import begin, type_total

app = QApplication([])
Context.start_upkeep = lambda _: None
main = MainWindow(Workspace(Path(sys.argv[1])), REVIEWER)
main.show()
app.processEvents()
window = begin(main)
write("="), write("C5/B5"), press("Return"), write("="), write("SUM(B5:")
type_total(window, "5.0m")
keeper = window.page.keeper
typed = keeper.clock.used
# On a busy machine a long stall counts as a sleep, and the sitter must press Continue.
keeper.ticked.connect(lambda: keeper.clock.paused and window.page.go_on.click())
keeper.ticked.connect(lambda: print(keeper.clock.used, keeper.clock.used - typed, flush=True))
app.exec()
"""


def test_a_killed_sitting_resumes_with_its_draft_spreadsheet_and_time(workspace, qtbot, monkeypatch, wait):
    dealt(workspace, minutes={"T-1": 30})
    command = [sys.executable, "-c", SITTER, str(workspace.path)]
    with subprocess.Popen(
        command, cwd=Path(__file__).parents[3], stdout=subprocess.PIPE, text=True
    ) as sitter:
        try:
            ticks = (tuple(map(float, line.split())) for line in sitter.stdout)
            shown = next(used for used, since_typing in ticks if since_typing > 2.5)
        finally:
            sitter.kill()
        shown = max([shown, *(used for used, _ in ticks)])

    monkeypatch.setattr(Context, "start_upkeep", lambda _: None)
    qtbot.addWidget(main := MainWindow(Workspace(workspace.path), REVIEWER))
    main.show()
    window = sitting_window()
    page, used = window.page, window.page.keeper.clock.used
    assert not main.isVisible() and not main.context.screens
    assert "Welcome back" in words(window) and not page.item.isVisible()
    assert used > shown - 2
    press("Return")
    assert page.answer.form.editors["total"].box.text() == "5.0m"
    assert page.bench.sheet.book.value((9, 2)) == 1.5
    assert page.bench.sheet.entry.unfinished() == (0, (10, 2), "=SUM(B5:")
    wait(window, 10)
    click(window, "Submit and go on")
    finish(window)
    [sat] = attempts(workspace)
    assert sat.within_limit and sat.response.clock.used == pytest.approx(used + 10)
    assert sat.response.clock.events[-1].kind == "gap"
