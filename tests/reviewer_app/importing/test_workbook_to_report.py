"""An item shaped like RSV-03, from a messy workbook through review, flag, sitting and report."""

import json

from PySide6.QtWidgets import QApplication

from data_store.benchmark.counts import counts
from data_store.sittings.answering import OpenPaper
from data_store.sittings.conditions import CONSENT, Conditions
from data_store.sittings.dealing import deal
from data_store.sittings.draw import allowances, draw_plan, pools
from data_store.sittings.marking import mark_responses
from data_store.sittings.plan import adopt
from reviewer_app import api
from reviewer_app.sitter.answer_panel import AnswerPanel
from reviewer_app.sitter.window import SittingWindow
from task_packs.importers.spreadsheets.headings import Role
from task_packs.model.exhibits import Triangle
from task_packs.model.forms import Tolerance
from tests.driving import click, messages, press, write
from tests.made import COLLEAGUE, REVIEWER
from tests.reviewer_app.importing.messy import HEADINGS, write_messy
from tests.reviewer_app.importing.previewing import dropped, map_column, settled


def sit(qtbot, sitting, answer):
    """Gives the generator's own answer, with each figure off by less than the tolerance."""
    qtbot.addWidget(sitting)
    sitting.begin()
    with qtbot.waitActive(sitting):
        sitting.show()
        sitting.activateWindow()
    sitting.page.agree.click()
    click(sitting, "Continue")
    click(sitting, "Start the first question")
    panel = sitting.findChild(AnswerPanel)
    for field in ("verdict", "error"):
        panel.form.editors[field].rows[answer[field]].button.click()
    QApplication.clipboard().setText("\n".join(f"{value * 1.002:,.0f}" for [value] in answer["ultimates"]))
    panel.form.editors["figures"].setFocus()
    press("Ctrl+V")
    click(panel, "Submit and go on")
    click(sitting, "None of these")
    click(sitting, "Finish")


def test_from_a_messy_workbook_to_a_report(qtbot, open_window, workspace, maintainer, tmp_path, monkeypatch):
    [made] = write_messy(tmp_path / "Reserving v2.xlsx")
    window = open_window(workspace.path)
    dialog = dropped(qtbot, window, tmp_path / "Reserving v2.xlsx")
    map_column(dialog, HEADINGS.index("What we ask"), Role.QUESTION)
    settled(qtbot, dialog)
    assert dialog.headline.text() == "1 item and 2 model answers"
    click(dialog, "Import")
    qtbot.waitUntil(lambda: window.context.item is not None, timeout=60_000)
    assert messages() == []

    item, desk = window.context.item, window.context.screens["Review"]
    assert (item.instance.benchmark, item.instance.id) == ("Reserving", "001")
    assert (item.key.tier, item.key.minutes) == (3, 35)
    triangles = {
        e.title: (e.origins, e.ages, e.values) for e in item.instance.exhibits if isinstance(e, Triangle)
    }
    for own in (exhibit for exhibit in made.instance.exhibits if isinstance(exhibit, Triangle)):
        assert triangles[f"{own.title} 1"] == (own.origins, own.ages, own.values)
    verdict, error, figures = item.instance.form
    assert error.options and [o.id for o in error.options] == [o.id for o in made.instance.form[1].options]
    assert (figures.unit, figures.tolerance, figures.when.field) == ("$000", Tolerance(0.005), verdict.id)
    assert "✓ Correct" in desk.verdict.page.toPlainText()

    press("G")
    assert desk.item.view.cards["reported_losses_1"].table.marks == {(9, "12"): "evidence"}
    press("F", "1")
    write("The memo gives it away")
    press("Return")
    assert counts(workspace)["flags"] == 1

    # The reviewer has seen the key, so a colleague sits it, under a login of their own.
    window.close()
    monkeypatch.setenv("FAIRMARK_HOME", str(tmp_path / "colleague"))
    among = pools(workspace)
    plan = draw_plan("Trial", among, 1, 7, Conditions(minutes=allowances(among), consent=CONSENT))
    adopt(workspace, REVIEWER.id, plan)
    with OpenPaper(workspace, COLLEAGUE, deal(workspace, REVIEWER.id, plan, COLLEAGUE).id) as paper:
        sit(qtbot, SittingWindow(paper), made.key.answer)
    mark_responses(workspace)

    maintainer.path = workspace.path
    assert maintainer.run("report", tmp_path / "report.json") == 0
    attempts = json.loads((tmp_path / "report.json").read_bytes())["attempts"]
    assert [(row["kind"], row["correct"], row["item_flagged"], row["baseline"]) for row in attempts] == [
        ("model", 1, 1, None),
        ("model", 0, 1, None),
        ("person", 1, 1, "Trial"),
    ]
    [flag] = api.read_flags(workspace.path).itertuples()
    assert (flag.instance, flag.kind, flag.planted) == ("001", "unfair", made.key.planted.label)
