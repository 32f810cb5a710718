"""Items are prepared out of sight, and practice covers each kind of item."""

from data_store.exposure import exposures
from data_store.records.ledger import standing
from data_store.sittings.sitting import Opened
from reviewer_app.sitter.preparation import Preparation
from task_packs.tasks.draws import Draw
from task_packs.tasks.generation import generate_entry
from tests.driving import click, press, write
from tests.made import REVIEWER, entry
from tests.reviewer_app.sittings.helpers import begin, dealt, sitting_window, words
from tests.reviewer_app.sittings.test_underwriting_desk import follow, pick, shown
from tests.task_packs.underwriting.cases import case


def read_the_rules(main):
    click(main, "Begin")
    window = sitting_window()
    window.page.agree.click()
    click(window, "Continue")
    return window


def test_a_prepared_item_is_not_shown_recorded_or_timed_until_it_is_asked_for(workspace, open_main, qtbot):
    dealt(workspace)
    window = read_the_rules(open_main(workspace.path))
    before = window.grab().toImage()
    qtbot.waitUntil(lambda: [each.ready for each in window.findChildren(Preparation)] == [True, True])
    [page] = [each.page for each in window.findChildren(Preparation) if not each.page.practice]
    assert window.grab().toImage() == before and not page.isVisible()
    assert not standing(workspace, Opened) and not exposures(workspace, REVIEWER.id)
    click(window, "Start the first question")
    assert window.page is page and page.keeper.clock.used == 0 and len(standing(workspace, Opened)) == 1
    assert page.bench.sheet.grid.hasFocus()


def test_a_sitting_with_an_underwriting_item_offers_practice_at_the_desk(workspace, open_main):
    item = case("APPETITE", "238220", "OH", "GL", subcontracting=27, work_height=2)
    dealt(workspace, item, entry("a"))
    window = read_the_rules(open_main(workspace.path))
    click(window, "Try a practice item")
    click(window, "Submit and go on")
    click(window, "Submit anyway")
    click(window, "Try the underwriting desk")
    desk = window.page.bench.desk
    click(desk, "Classes")
    write("kite shop")
    follow(desk.classes.found, "appetite/990010")
    pick(desk.tables.lists["state"], "Or")
    pick(desk.tables.lists["line"], "G")
    assert shown(desk) == [("990010", "OR", "GL", "qualified")]
    click(desk, "Manual")
    write("qualified")
    assert "five years" in desk.manual.text.passages[0].text
    click(desk, "Junior")
    write("How long have they been in business?")
    press("Return")
    assert "eight years" in desk.facts.toPlainText()
    real = {row[0] for row in item.instance.exhibit("carrier").tables[0].rows}
    assert not real & {row[0] for row in desk.tables.table.rows}
    window.page.answer.form.editors["decision"].rows["in"].button.click()
    click(window, "Submit and go on")
    click(window, "Submit anyway")
    assert "works out as: Decision: In appetite; Class code: 990010" in words(window)
    assert not standing(workspace, Opened)


def test_twenty_exhibits_share_eight_chips_and_each_can_be_reached(workspace, open_main):
    dealt(workspace, generate_entry(Draw(8, "RSV-01", 3, 0)))
    item = begin(open_main(workspace.path)).page.item
    assert (len(item.exhibits), len(item.families.chips), item.chips.isVisible()) == (20, 8, False)
    reached = set()
    for family in list(item.families.chips):
        item.families.button(family.id).click()
        reached |= item.cards.keys()
        for member in list(item.members.chips):
            item.members.button(member.id).click()
            reached |= item.cards.keys()
    assert reached == {exhibit.id for exhibit in item.exhibits}
    for chip in ("Premises", "Closed counts", "Products"):
        click(item, chip)
    assert [card.title.text() for card in item.cards.values()] == ["PRODUCTS CLOSED COUNTS"]


def test_the_question_or_the_tools_take_both_their_panels_and_give_them_back(workspace, open_main):
    dealt(workspace)
    (window := begin(open_main(workspace.path))).showNormal()
    window.resize(1366, 730)
    press("F6")
    page = window.page
    before = page.item.width(), page.bench.width()
    for key, wide, away in (("F11", page.bench, page.item), ("Shift+F6", page.item, page.bench)):
        press(key)
        assert wide.width() > sum(before) and not away.isVisible()
        press(key)
        assert (page.item.width(), page.bench.width()) == before
