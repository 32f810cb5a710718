"""Sitting an underwriting item, with look-ups and questions in place of SQL."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from data_store.benchmark.attempts import attempt_heads, load_attempt
from reviewer_app.underwriting.desk import Desk
from task_packs.model.verdicts import Outcome
from tests.driving import click, press, write
from tests.reviewer_app.sittings.helpers import begin, dealt, finish
from tests.task_packs.underwriting.cases import case


def pick(box, start):
    """As a person does in a closed list: by typing the first letters."""
    box.setFocus()
    write(start)
    assert box.currentText().startswith(start)


def follow(page, target):
    assert f'href="{target}"' in page.toHtml()
    page.followed.emit(target)


def shown(desk):
    model = desk.tables.view.rows
    return [model.table.rows[at] for at in model.order]


def titles(steps):
    return [step.title for step in steps if step.kind == "call"]


def test_an_appetite_item_is_sat_through_look_ups_and_questions(workspace, open_main):
    dealt(workspace, case("APPETITE", "238220", "OH", "GL", subcontracting=27, work_height=2))
    window = begin(open_main(workspace.path))
    desk = window.page.bench.desk
    assert "27%" not in window.page.item.question.text.passages[0].text
    assert not window.page.item.cards

    click(desk, "Classes")
    write("plumber")
    assert desk.classes.found.toPlainText().startswith("238220")
    follow(desk.classes.found, "appetite/238220")
    pick(desk.tables.lists["state"], "Oh")
    pick(desk.tables.lists["line"], "G")
    assert shown(desk) == [("238220", "OH", "GL", "qualified")]

    click(desk, "Manual")
    write("subcontracted")
    assert "up to 20% for the specialty trades" in desk.manual.text.passages[0].text

    click(desk, "Junior")
    write("How much do they sub out?")
    press("Return")
    groups = {entry.text(): entry.menu() for entry in desk.junior.topics.menu().actions()}
    next(entry for entry in groups["Exposures"].actions() if entry.text().startswith("Height")).trigger()
    press("Return")
    assert "27% of revenue" in desk.facts.toPlainText()
    assert "up to 2 stories" in desk.facts.toPlainText()

    for field, option in (("decision", "out"), ("reason", "Q-SUB")):
        QTest.mouseClick(window.page.answer.form.editors[field].rows[option], Qt.MouseButton.LeftButton)
    click(window, "Submit")
    finish(window)

    [head] = attempt_heads(workspace, 1)
    assert (head.taker.kind, head.outcome, head.verdicts[0].findings) == ("person", Outcome.CORRECT, ())
    assert titles(load_attempt(workspace, head.id).steps) == [
        "Searched classes for “plumber”: 2 classes",
        "Looked up appetite: 238220, Ohio, General liability: qualified",
        "Read the manual: G1 Authority and classification",
        "Searched the manual for “subcontracted”: G4, G11",
        "Asked the junior: subcontracted work",
        "Asked the junior: height of exterior work",
    ]


def opened(qtbot, instance, steps=()):
    qtbot.addWidget(desk := Desk(instance, steps))
    desk.resize(520, 560)
    with qtbot.waitActive(desk):
        desk.show()
        desk.activateWindow()
    return desk


def test_codes_lead_on_one_hop_at_a_time_and_show_every_fork(qtbot):
    desk = opened(qtbot, case("SIZE", "444140", "IL", "GL").instance)
    click(desk, "Classes")
    write("hardware store")
    follow(desk.classes.found, "naics_2022_to_2017/444140")
    assert [row[1] for row in shown(desk)] == ["444130", "454110", "454390"]
    assert not desk.tables.onward.chips
    view = desk.tables.view
    QTest.mouseClick(
        view.viewport(), Qt.MouseButton.LeftButton, pos=view.visualRect(view.rows.index(1, 0)).center()
    )
    click(desk, "454110 →")
    assert [row[1] for row in shown(desk)] == ["454111", "454112", "454113"]
    view.setFocus()
    view.setCurrentIndex(view.rows.index(0, 0))
    press("Return")
    assert shown(desk) == [("454111", "receipts", 32_500_000, "Electronic Shopping")]
    assert titles(desk.steps)[-1] == "Looked up size standards: 454111: 32,500,000"


def test_a_resumed_desk_keeps_its_facts_and_its_count_of_questions(qtbot):
    instance = case("APPETITE", "238220", "OH", "GL", subcontracting=27).instance
    desk = opened(qtbot, instance)
    for question in ["Subs?", *["<b>What</b> colour?"] * 8]:
        write(question)
        press("Return")
    desk.close()
    again = opened(qtbot, instance, desk.steps)
    assert "27%" in again.facts.toPlainText()
    assert "<b>What</b>" in again.junior.talk.toPlainText()
    assert again.junior.allowance.text().startswith("1 question left")
    write("Payroll?")
    press("Return")
    assert not again.junior.question.isEnabled()
