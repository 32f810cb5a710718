import json

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QLabel

from data_store.benchmark.intake import take_in
from data_store.exposure import exposures
from data_store.review.decisions import Status, decide
from reviewer_app.analysis.results.asking import ServiceLevel, kept_level
from reviewer_app.upkeep import upkeep
from task_packs.model.entries import Source
from tests.driving import menu, messages
from tests.reviewer_app.analysis.workspaces import SOUND, cells, check_entry, faulty, filled, flag, made

PATIENCE = 60_000
ENTRIES = [
    check_entry(
        f"i{n}",
        SOUND,
        [made(f"i{n}", "good", SOUND), made(f"i{n}", "poor", SOUND if n % 4 == 0 else faulty("tail"))],
        task="A" if n < 16 else "B",
    )
    for n in range(24)
]


class Results:
    """The screen, in a real window, with its reader process."""

    def __init__(self, qtbot, window):
        self.qtbot, self.window, self.context = qtbot, window, window.context
        menu(window, "Results")
        self.screen = self.context.screens["Results"]
        self.settle()

    def settle(self):
        self.qtbot.waitUntil(
            lambda: not (self.screen.reader.busy or self.screen.view.building), timeout=PATIENCE
        )

    def turn_to(self, title):
        pages = self.screen.pages
        [entry] = pages.findItems(title, Qt.MatchFlag.MatchExactly)
        self.qtbot.mouseClick(
            pages.viewport(), Qt.MouseButton.LeftButton, pos=pages.visualItemRect(entry).center()
        )
        self.settle()

    def cells(self, title):
        self.settle()
        return cells([view.sheet for view in self.screen.view.sheets], title)

    def words(self):
        return " ".join(label.text() for label in self.screen.findChildren(QLabel) if label.isVisible())


@pytest.fixture
def open_results(qtbot, open_window, tmp_path):
    def open_on(entries=None):
        if entries:
            filled(tmp_path / "w.fairmark", entries).close()
        return Results(qtbot, open_window(tmp_path / "w.fairmark"))

    return open_on


def test_a_figure_opens_its_items_and_follows_the_review(open_results, qtbot):
    results = open_results(ENTRIES)
    screen, context = results.screen, results.context
    assert results.cells("By taker")["poor"]["Accuracy"].counts == "6/24"

    tall = screen.view.sheets[1].plan.row
    screen.details.click()
    results.settle()
    assert screen.view.sheets[1].plan.row < tall

    heat = screen.view.sheets[1]
    with qtbot.waitSignal(context.items_wanted, timeout=PATIENCE) as wanted:
        cell = heat.visualRect(heat.figures.index(1, 1))
        qtbot.mouseClick(heat.viewport(), Qt.MouseButton.LeftButton, pos=cell.center())
    assert wanted.args == [list(range(17, 25)), "B, poor"]
    assert (context.screen, context.item.instance.task) == ("Review", "B")
    assert context.screens["Review"].head.taker.name == "poor"

    with context.act("Flag") as change:
        raised = change.put(flag(ENTRIES[1]))
    context.show_screen("Results")
    screen.basis.flagged.click()
    assert results.cells("By taker")["poor"]["Accuracy"].counts == "6/23"
    with qtbot.waitSignal(screen.reader.busy_changed, timeout=PATIENCE), context.act("Dismiss") as change:
        decide(change, raised, Status.REJECTED)
    assert results.cells("By taker")["poor"]["Accuracy"].counts == "6/24"
    screen.basis.task.setCurrentText("B")
    assert results.cells("By taker")["poor"]["Accuracy"].counts == "2/8"

    seen = exposures(context.workspace, context.person.id)
    for title, applies in screen.reply.pages.items():
        results.turn_to(title)
        assert ("Nothing to show here yet" in results.words()) != applies, title
        assert results.window.minimumSizeHint().width() <= 1366
    results.turn_to("Slices")
    screen.view.pickers["Show as"].setCurrentText("Table")
    assert results.cells("Every measure")["B / good"]["Completion"].counts == "8/8"
    assert exposures(context.workspace, context.person.id) == seen


def test_a_service_level_is_typed_kept_and_reported(open_results, qtbot, tmp_path, monkeypatch):
    results = open_results(ENTRIES)
    results.turn_to("Service level")
    accuracy = results.screen.form.boxes[0]
    qtbot.keyClicks(accuracy, "80 %")
    met = results.cells("Service level")
    assert (met["good"]["Result"].text, met["poor"]["Result"].text) == ("✓ Meets", "✕ Misses")
    qtbot.keyClicks(results.screen.form.boxes[1], "most")
    assert "Type one figure" in results.words()

    out = tmp_path / "out.json"
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(out), ""))
    results.screen.basis.task.setCurrentText("A")
    with qtbot.waitSignal(results.context.said, timeout=PATIENCE):
        results.screen.report.menu().actions()[2].trigger()
    assert "The report is saved" in messages()[0]
    report = json.loads(out.read_bytes())
    assert len(report["attempts"]) == 32
    assert report["pages"]["Service level"][0]["columns"] == ["Result", "Accuracy at least 80%"]

    again = open_results()
    assert kept_level(again.context.workspace) == ServiceLevel(0.8)
    assert again.cells("Service level")["good"]["Result"].text == "✓ Meets"


def test_an_empty_screen_says_what_to_do_and_fills_after_an_import(open_results, qtbot):
    results = open_results()
    assert "Import a file of traces" in results.words()
    take_in(results.context.workspace, Source("late.zip", "Pack", ENTRIES))
    upkeep(results.context.workspace.path)
    with qtbot.waitSignal(results.screen.reader.busy_changed, timeout=PATIENCE):
        results.context.refresh()
    assert results.cells("By taker")["good"]["Accuracy"].counts == "24/24"
