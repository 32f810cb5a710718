"""The Sittings screen, as a maintainer uses it."""

import openpyxl
from msgspec.structs import replace
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog, QFileDialog

from data_store.exposure import exposures
from data_store.panel.members import enrol, new_member
from data_store.records.ledger import change
from data_store.sittings.conditions import Tool
from data_store.sittings.plan import plans
from task_packs.importers.opening import open_source
from task_packs.model.entries import Marked
from task_packs.model.forms import FREE_TEXT
from task_packs.model.keys import Key
from tests.driving import click, finish_jobs, menu, messages, press, write
from tests.made import COLLEAGUE, add_pack, attempt, entry
from tests.reviewer_app.sittings.helpers import (
    attempts,
    begin,
    dealt,
    finish,
    sitting_window,
    type_total,
    words,
)


def on_sittings(main):
    click(main, "Sittings")
    QApplication.processEvents()
    return main.context.screens["Sittings"]


def test_a_baseline_is_planned_with_its_outlook_then_exported_and_sat(
    workspace, open_main, qtbot, monkeypatch, tmp_path
):
    made = [
        entry(f"{task}{tier}{n}", task=task, tier=tier, answers={"m": 1})
        for task in "AB"
        for tier in (1, 2)
        for n in range(5)
    ]
    add_pack(workspace, *(replace(e, key=replace(e.key, minutes=10.0 * e.key.tier)) for e in made))
    main = open_main(workspace.path)
    menu(main, "Plan a baseline")
    finish_jobs(qtbot, main)
    screen = main.context.screens["Sittings"]
    planner = screen.planner
    qtbot.waitUntil(planner.adopt.isEnabled)
    assert "hold only 20 items" in words(planner) and planner.picker.allowed() == {"A": 20, "B": 20}
    planner.picker.tiers["B", 2].click()
    planner.picker.minutes["A"].setValue(25)
    planner.count.setValue(9)
    planner.answers.setValue(2)
    QTest.keyClicks(planner.form.credentials, "f.c.a.s. or Acas")
    planner.form.tools[Tool.PYTHON].click()
    planner.form.switches["seen_tasks"].click()
    qtbot.waitUntil(lambda: "m has attempted 9 of 9" in words(planner))
    # Three items each of 10, 20 and 10 minutes, twice over.
    assert planner.hours.value.text() == "4.0 h"

    click(planner, "Back")
    click(screen, "Plan a baseline")
    finish_jobs(qtbot, main)
    qtbot.waitUntil(screen.planner.adopt.isEnabled)
    click(screen.planner, "Adopt the plan")
    [plan] = plans(workspace).values()
    conditions = plan.conditions
    assert (conditions.minutes, conditions.credentials) == ({"A": 25, "B": 10}, ("FCAS", "ACAS"))
    assert Tool.PYTHON not in conditions.tools and "0 of 18" in words(screen)
    click(screen, "Discard")
    assert "No baseline yet" in words(screen)
    menu(main, "Undo")

    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(tmp_path / "draw.zip"), ""))
    click(screen, "Export the draw")
    finish_jobs(qtbot, main)
    with open_source(tmp_path / "draw.zip") as source:
        assert {e.instance.item_id for e in source.entries} == {slot.item for slot in plan.slots}
    with change(workspace, COLLEAGUE.id, "List person") as listing:
        enrol(listing, new_member("A"))
    click(screen, "Hand out")
    [dialog] = main.findChildren(QDialog)
    assert (dialog.form.terms().work, dialog.form.terms().plan) == ("sitting", plan.id)
    click(dialog, "Nobody")
    assert dialog.form.terms().people == ()
    dialog.reject()
    on_sittings(main)
    screen.view.sit.menu().actions()[0].trigger()
    click(sitting_window(), "Not now")
    assert "Waiting for you" in words(screen) and not screen.view.discard.isVisible()
    assert sum(row[4] for row in screen.view.coverage.listed.rows) in (4, 5)


def test_progress_follows_exclusions_and_a_dropouts_items_go_back(workspace, open_main, as_shipped, launched):
    dealt(workspace)
    main = open_main(workspace.path)
    window = begin(main)
    write("="), write("B5*2"), press("Return")
    type_total(window, "5000")
    click(window, "Submit and go on")
    window.close()

    main = open_main(workspace.path, COLLEAGUE)
    view = on_sittings(main).view

    def progress():
        return view.coverage.listed.rows[0][2:7]

    assert progress() == (2, 1, 1, 0, 0)
    click(view, "Sittings")
    view.sittings.select(0)
    click(view, "End, and give")
    assert progress() == (2, 1, 0, 1, 0)
    click(view, "Attempts")
    view.attempts.listing.select(0)
    click(view, "Open working")
    assert openpyxl.load_workbook(launched[0])["Paid"]["B9"].value == "=B5*2"
    as_shipped()
    click(view, "Exclude")
    assert "needs a reason" in messages()[0]
    QTest.keyClicks(view.attempts.reason, "Fire alarm\r")
    assert view.attempts.listing.listed.rows[0][-2:] == ("✓ Correct", "Excluded: Fire alarm")
    assert progress() == (2, 0, 0, 2, 1)
    view.attempts.listing.select(0)
    click(view, "Readmit")
    assert progress() == (2, 1, 0, 1, 0)


def test_free_text_is_marked_with_nothing_to_say_who_wrote_it(workspace, open_main):
    made, by_model = entry("q"), replace(attempt("q", "model-x", 0), answer={"answer": "Accept it"})
    instance, key = replace(made.instance, form=FREE_TEXT), Key(answer={"answer": "Decline"})
    sitting = dealt(workspace, replace(made, instance=instance, key=key, attempts=(Marked(by_model),)))
    window = begin(open_main(workspace.path))
    QTest.keyClicks(window.page.answer.form.editors["answer"].box, "Turn it down")
    click(window, "Submit and go on")
    finish(window)
    assert attempts(workspace)[0].within_limit is None

    main = open_main(workspace.path, COLLEAGUE)
    screen = on_sittings(main)
    click(screen, "Mark 2 free-text answers")
    for _ in range(2):
        assert sitting.pseudonym not in words(screen) and "model-x" not in words(screen)
        press("1" if screen.desk.answer.toPlainText() == "Turn it down" else "3")
    assert screen.desk is None and attempts(workspace)[0].within_limit is True
    assert "key" in {seen.level for seen in exposures(workspace, COLLEAGUE.id)}
