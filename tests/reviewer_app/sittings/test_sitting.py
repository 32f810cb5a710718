"""A sitting as the sitter meets it."""

import io
import re

import openpyxl
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog

from data_store.benchmark.attempts import load_attempt
from data_store.records.ledger import standing
from data_store.review.flags import Flag
from data_store.sittings.baseline import baselines
from data_store.sittings.conditions import Tool
from data_store.sittings.sitting import Background
from reviewer_app.sitter.question import QuestionPage
from reviewer_app.sittings.feedback import FeedbackDialog
from task_packs.model.verdicts import Outcome
from task_packs.tasks.draws import Draw
from task_packs.tasks.generation import generate_entry
from tests.driving import click, finish_jobs, menu, messages, press, write
from tests.made import add_pack, entry
from tests.reviewer_app.sittings.helpers import (
    attempts,
    begin,
    choose,
    dealt,
    finish,
    sitting_window,
    type_total,
    words,
)


def enter(sheet, cells, formula):
    """Goes to the cells by name, types the formula for the first, and fills the rest."""
    QTest.mouseClick(sheet.address, Qt.MouseButton.LeftButton)
    write(cells)
    press("Return")
    write(formula[0])
    write(formula[1:])
    press("Ctrl+Return")


def test_rsv_03_is_sat_from_consent_to_score_with_the_answer_worked_in_the_spreadsheet(
    workspace, open_main, wait
):
    drawn = (generate_entry(Draw(3, "RSV-03", 3, number)) for number in range(40))
    item = next(each for each in drawn if each.key.answer.get("error") == "adjustment_omitted")
    sitting = dealt(workspace, item, feedback=True, credentials=("FCAS",))
    main = open_main(workspace.path)
    click(main, "Begin")
    window = sitting_window()
    assert sitting.conditions.consent in words(window) and not window.page.buttons[0].isEnabled()
    write("12")
    press("Tab")
    write("Reserving")
    press("Tab", "Space", "Tab", "Return")
    click(window, "Try a practice item")
    click(window, "Skip")
    click(window, "Yes, skip")
    assert "7,392" in words(window) and "35 minutes" in words(window)
    press("Return")
    assert not main.isVisible() and main.context.closed_because
    assert all(option.definition in words(window) for option in item.instance.form[1].options)

    trend = re.search(r"trend is \*\*([\d.]+%)", item.instance.exhibit("guideline").text)[1]
    sheet, latest = window.page.bench.sheet, "COUNT(B$5:B$14)"
    enter(sheet, "B16:K25", "=IFERROR((B5-'Paid losses'!B5)/'Open counts'!B5,0)")
    restated = f"'Paid losses'!B5+'Open counts'!B5*INDEX(B$16:B$25,{latest})/(1+{trend})^({latest}+4-ROW(B5))"
    enter(sheet, "B27:K36", f"=IF(B5>0,{restated},0)")
    enter(sheet, "L27:L36", "=ROW(A27)-26")
    five = '$L27:$L36,">"&COUNT(C5:C14)-5,$L27:$L36,"<="&COUNT(C5:C14))'
    enter(sheet, "B38:J38", f"=SUMIFS(C27:C36,{five}/SUMIFS(B27:B36,{five}")
    enter(sheet, "B39:K39", "=PRODUCT(B38:$K38,1)")
    enter(sheet, "M27:M36", "=INDEX(B27:K27,11-L27)*INDEX($B$39:$K$39,11-L27)")
    press("Ctrl+C", "F6", "Down")
    form = window.page.answer.form
    form.editors["verdict"].rows["incorrect"].button.click()
    form.editors["error"].rows["adjustment_omitted"].button.click()
    form.editors["ultimates"].setFocus()
    press("Ctrl+V")
    click(window, "Sure")
    wait(window, 75)
    click(window, "Submit and go on")
    window.page.used[Tool.SPREADSHEET].click()
    click(window, "Finish")

    assert main.isVisible() and not main.context.closed_because
    assert "1 of 1 correct" in words(main.findChild(FeedbackDialog))
    [sat], [baseline] = attempts(workspace), baselines(workspace)
    assert (sat.outcome, sat.within_limit, sat.excluded) == (Outcome.CORRECT, True, "")
    assert baseline.sitters[sitting.pseudonym].background == Background("FCAS", 12, "Reserving")
    attempt = load_attempt(workspace, sat.attempt)
    assert (attempt.taker.name, attempt.usage.seconds) == (sitting.pseudonym, 75)
    assert attempt.metadata["Confidence"] == "Sure"
    working = openpyxl.load_workbook(io.BytesIO(attempt.files["Spreadsheet.xlsx"]))
    assert working["Reported losses"]["C39"].value == "=PRODUCT(C38:$K38,1)"


def test_a_quick_sitting_takes_two_clicks_and_closes_review_until_it_ends(workspace, open_main, qtbot):
    add_pack(workspace, *map(entry, "abcde"))
    main = open_main(workspace.path)
    on_the_desk = main.context.item.id
    click(main, "Sittings")
    click(main, "Start")
    finish_jobs(qtbot, main)
    click(sitting_window(), "Not now")
    assert not main.context.closed_because
    menu(main, "Quick sitting")
    finish_jobs(qtbot, main)
    window = sitting_window()
    assert "Informal" in words(window)
    press("Return")
    type_total(window, "5m")
    window.close()
    assert main.isVisible() and "Review is closed" in words(main)
    with pytest.raises(AssertionError, match="greyed out"):
        menu(main, "Review")
    click(main, "Go back to the sitting")
    window = sitting_window()
    press("Return")
    click(window, "Submit and go on")
    finish(window)
    [baseline] = baselines(workspace)
    assert baseline.plan.informal and [sat.outcome for sat in baseline.attempts] == [Outcome.CORRECT]
    assert on_the_desk not in [slot.item for slot in baseline.plan.slots]
    click(main.findChild(FeedbackDialog), "See the keys")
    assert main.context.item.n == baseline.attempts[0].item


def test_the_answer_at_the_limit_is_the_timed_one_and_a_later_one_is_overtime(workspace, open_main, wait):
    dealt(workspace)
    window = begin(open_main(workspace.path))
    type_total(window, "4,000")
    wait(window, 59)
    assert "01:01\nleft of 2 minutes\n" in words(window)
    wait(window, 1)
    assert "nearly time" in words(window)
    wait(window, 65)
    assert "+00:05" in words(window) and "Time is up" in words(window)
    type_total(window, "5,000")
    click(window, "Submit and go on")
    finish(window)
    [sat] = attempts(workspace)
    assert (sat.response.ending, sat.within_limit, sat.with_overtime) == ("timed_out", False, True)


def test_a_hard_stop_hands_in_what_stands_and_only_the_allowed_tools_are_there(workspace, open_main, wait):
    dealt(workspace, hard_stop=True, pausing=False, tools=(), methods=False)
    main = open_main(workspace.path)
    window = begin(main)
    assert [chip.text for chip in window.page.bench.tabs.chips] == ["Notes"]
    press("Ctrl+P", "Ctrl+E")
    assert not (window.page.keeper.clock.events or window.page.pause.isVisible())
    type_total(window, "5000")
    wait(window, 124)
    assert "Time ran out" in words(window)
    finish(window)
    [sat] = attempts(workspace)
    assert (sat.response.ending, sat.response.clock.used, sat.within_limit) == ("timed_out", 120, True)
    assert "correct" not in words(main.findChild(FeedbackDialog))


def test_a_pause_or_a_sleep_hides_the_item_and_costs_no_time(workspace, open_main, wait):
    dealt(workspace)
    window = begin(open_main(workspace.path))
    page = window.page
    write("=")
    write("B5*")
    wait(window, 10)
    click(window, "Pause")
    wait(window, 40)
    assert not (page.item.isVisible() or page.bench.isVisible() or page.answer.isVisible())
    press("Return")
    write("2")
    assert page.bench.sheet.entry.bar.text() == "=B5*2"
    wait(window, 3600, asleep=True)
    assert "Welcome back" in words(window) and not page.item.isVisible()
    assert page.keeper.clock.used == 10
    assert [(event.kind, event.seconds) for event in page.keeper.clock.events] == [
        ("pause", 40),
        ("gap", 3600),
    ]


def test_nothing_doubtful_is_handed_in_at_one_click(workspace, open_main):
    dealt(workspace)
    window = begin(open_main(workspace.path))
    page = window.page
    type_total(window, "$5,000")
    for _ in range(2):
        click(window, "Submit")
    assert window.page is page and "Settle this first" in words(window)
    page.answer.form.editors["total"].box.clear()
    click(window, "Submit and go on")
    QTest.mouseDClick(page.answer.submit, Qt.MouseButton.LeftButton)
    assert window.page is page and "Not filled in: Total ultimate" in words(window)
    click(window, "⚑")
    write("No valuation date")
    click(window, "Skip")
    click(window, "Yes, skip")
    press("Return")
    choose(window, "End the sitting early")
    click(window, "Go back")
    assert isinstance(window.page, QuestionPage)
    choose(window, "End the sitting early")
    finish(window)
    assert [sat.response.ending for sat in attempts(workspace)] == ["skipped", "abandoned"]
    assert [flag.body.note for flag in standing(workspace, Flag)] == ["No valuation date"]


def test_what_is_saved_in_excel_is_attached_and_never_written_over(
    workspace, open_main, wait, launched, as_shipped, monkeypatch, tmp_path
):
    dealt(workspace)
    main = open_main(workspace.path)
    window = begin(main)
    click(window, "Open in Excel")
    book = openpyxl.load_workbook(launched[0])
    assert book.sheetnames == ["Question", "Guideline", "Paid"] and book["Paid"]["C6"].value == 1760
    wait(window, 2)
    assert "Save in Excel" in words(window)
    book["Paid"]["F1"] = "=C6/B6"
    book.save(launched[0])
    window.close()
    click(main, "Go back to the sitting")
    window = sitting_window()
    press("Return", "Ctrl+E")
    assert launched[1] == launched[0] and openpyxl.load_workbook(launched[1])["Paid"]["F1"].value == "=C6/B6"
    type_total(window, "5000")
    click(window, "Submit and go on")

    press("Return")
    as_shipped()
    book["Paid"]["F1"] = "=1+1"
    book.save(tmp_path / "My Own Name.XLSX")
    (tmp_path / "old.xlsx").write_text("not a workbook")
    for name in ("My Own Name.XLSX", "old.xlsx"):
        monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_, n=name: (str(tmp_path / n), ""))
        choose(window, "Attach")
    assert "old.xlsx is not attached" in messages()[0]
    type_total(window, "5000")
    click(window, "Submit and go on")
    finish(window)
    first, second = attempts(workspace)
    assert (first.interrupted, second.interrupted) == (True, False)
    files = [load_attempt(workspace, sat.attempt).files for sat in (first, second)]
    formulas = [
        openpyxl.load_workbook(io.BytesIO(f["Excel working.xlsx"]))["Paid"]["F1"].value for f in files
    ]
    assert formulas == ["=C6/B6", "=1+1"]


def test_python_cells_are_kept_with_the_attempt(workspace, open_main, qtbot):
    dealt(workspace)
    window = begin(open_main(workspace.path))
    click(window, "Python")
    write("print(open('paid.csv').read().split()[-1])")
    with qtbot.waitSignal(window.page.bench.console.ran, timeout=120_000):
        press("Shift+Return")
    type_total(window, "5000")
    click(window, "Submit and go on")
    finish(window)
    call, result = load_attempt(workspace, attempts(workspace)[0].attempt).steps
    assert (call.tool, result.text, result.call) == ("python", "2023,900,,", 0)


def test_typing_is_kept_while_the_disk_refuses(workspace, open_main, wait, as_shipped):
    dealt(workspace)
    main = open_main(workspace.path)
    window = begin(main)
    as_shipped()
    away = workspace.path.rename(workspace.path.with_name("away"))
    type_total(window, "5000")
    wait(window, 3)
    assert "Not saved yet" in words(window)
    click(window, "Submit and go on")
    assert "read-only" in messages()[0]
    window.close()
    assert window.isVisible() and "could not be saved" in messages()[0]
    away.rename(workspace.path)
    wait(window, 1)
    assert "✓ Saved" in words(window)
    click(window, "Submit and go on")
    finish(window)
    [sat] = attempts(workspace)
    assert (sat.outcome, sat.response.clock.used) == (Outcome.CORRECT, 4)


@pytest.mark.parametrize("broken", ["workbook.Workbook.__init__", "scribe.to_xlsx"])
def test_a_fault_in_a_tool_leaves_the_window_open_and_the_item_answerable(
    workspace, open_main, wait, as_shipped, monkeypatch, broken
):
    dealt(workspace)
    main = open_main(workspace.path)
    as_shipped()
    monkeypatch.setattr(f"widgets.spreadsheet.{broken}", lambda *_: 1 / 0)
    window = begin(main)
    if sheet := window.page.bench.sheet:
        sheet.book.enter((1, 9), "1")
    wait(window, 2)
    QApplication.processEvents()
    assert "Something went wrong" in messages()[0] and window.isVisible()
    type_total(window, "5000")
    click(window, "Submit and go on")
    finish(window)
    assert [sat.outcome for sat in attempts(workspace)] == [Outcome.CORRECT]
