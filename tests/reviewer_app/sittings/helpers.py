"""Steps that many tests of sittings share."""

from msgspec.structs import replace
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QLabel

from data_store.sittings.baseline import baselines
from data_store.sittings.conditions import CONSENT, Conditions
from data_store.sittings.dealing import deal
from data_store.sittings.draw import allowances, draw_plan, pools
from data_store.sittings.plan import adopt
from reviewer_app.sitter.window import SittingWindow
from tests.driving import click, let_item_open
from tests.made import COLLEAGUE, REVIEWER, add_pack, entry


def dealt(workspace, *entries, person=REVIEWER, **conditions):
    """A baseline of these items, given to one person. By default two, of two minutes, keyed 5,000."""
    made = [entry(name) for name in "ab"]
    add_pack(workspace, *(entries or (replace(e, key=replace(e.key, minutes=2)) for e in made)))
    among = pools(workspace)
    fixed = Conditions(**{"minutes": allowances(among), "consent": CONSENT} | conditions)
    adopt(workspace, COLLEAGUE.id, plan := draw_plan("Trial", among, 99, 7, fixed))
    return deal(workspace, COLLEAGUE.id, plan, person, count=99)


def sitting_window():
    QApplication.processEvents()
    let_item_open()
    [window] = [w for w in QApplication.topLevelWidgets() if isinstance(w, SittingWindow) and w.isVisible()]
    window.activateWindow()
    assert QTest.qWaitForWindowActive(window)
    return window


def begin(main):
    """From the Sittings screen to the first question."""
    click(main, "Begin")
    window = sitting_window()
    window.page.agree.click()
    click(window, "Continue")
    click(window, "Start the first question")
    return window


def type_total(window, text):
    box = window.page.answer.form.editors["total"].box
    box.selectAll()
    QTest.keyClicks(box, text)


def choose(window, title):
    next(entry for entry in window.page.more.menu().actions() if entry.text().startswith(title)).trigger()
    QApplication.processEvents()


def finish(window):
    if any(b.isVisible() and b.text() == "Start" for b in window.findChildren(QAbstractButton)):
        click(window, "End the sitting early")
    window.page.none.click()
    click(window, "Finish")


def words(holder):
    return "\n".join(label.text() for label in holder.findChildren(QLabel) if label.isVisible())


def attempts(workspace):
    return [sat for baseline in baselines(workspace) for sat in baseline.attempts]
