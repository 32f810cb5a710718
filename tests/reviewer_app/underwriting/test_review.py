"""Underwriting items and their manual, as a reviewer meets them."""

import pytest
from msgspec.structs import replace

from data_store.benchmark.intake import take_in
from data_store.records.ledger import standing
from data_store.review.flags import Flag
from data_store.review.reviews import Review
from reviewer_app.importing.paths import import_paths
from reviewer_app.window.context import Context
from task_packs.model.entries import Marked, Source
from task_packs.tasks.generation import pack_info
from task_packs.tasks.scripted import scripted_attempt
from task_packs.tasks.task import Solver
from tests.driving import click, press, write
from tests.reviewer_app.sittings.helpers import words
from tests.task_packs.underwriting.cases import case

TRADES = {"plumber": "238220", "painter": "238320", "lawyer": "541110"}


@pytest.fixture
def opened(workspace, open_window, monkeypatch):
    monkeypatch.setattr(Context, "start_upkeep", lambda _: None)
    return lambda: open_window(workspace.path, kept_up=False)


@pytest.fixture
def window(workspace, opened):
    entries = []
    for name, code in TRADES.items():
        entry = case("APPETITE", code, "OH", "GL", subcontracting=27)
        instance = replace(entry.instance, id=name)
        entries.append(
            replace(
                entry, instance=instance, attempts=(Marked(scripted_attempt(instance, Solver.REFERENCE)),)
            )
        )
    take_in(workspace, Source("pack.zip", "Pack", entries, pack=pack_info("underwriting", 1)))
    return opened()


def on_desk(window, trade):
    window.context.open_place(list(TRADES).index(trade) + 1)
    return window.context.screens["Review"]


def showing(window, note):
    return [trade for trade in TRADES if note in on_desk(window, trade).verdict.page.toPlainText()]


def manual_of(window, qtbot):
    window.context.show_screen("Manual")
    screen = window.context.screens["Manual"]
    qtbot.waitUntil(lambda: bool(screen.review and screen.review.isVisible()))
    return screen.review


def trace_of(desk):
    return [(passage.heading, passage.text) for passage in desk.traces.in_hand.trace.passages]


def test_the_trace_is_a_conversation_and_the_key_links_to_rule_row_and_fact(window):
    desk = on_desk(window, "plumber")
    view, trace = desk.item.view, dict(trace_of(desk))
    assert list(view.cards) == ["submission", "held_back"]
    assert trace["Asked the junior: subcontracted work"] == "How much is paid to subcontractors?"
    assert any(heading == "Junior underwriter" and "27%" in text for heading, text in trace_of(desk))
    assert [
        text for heading, text in trace.items() if heading.startswith("Looked up appetite: 238220, Ohio")
    ] == [""]

    desk.verdict.page.followed.emit("working:1")
    table = view.cards["carrier"].table
    assert table.rows.table.rows[table.currentIndex().row()] == ("238220", "OH", "GL", "qualified")
    desk.verdict.page.followed.emit("working:2")
    assert set(view.cards) == {"manual", "held_back"}


def test_a_flag_on_a_paragraph_shows_on_every_item_that_uses_it(workspace, window, qtbot):
    review = manual_of(window, qtbot)
    review.words.setFocus()
    write("specialty trades")
    assert [tuple(row) for row in review.rules.listed.rows] == [
        (2, None, "4.4 Q-SUB: subcontracting and height")
    ]
    review.rules.setFocus()
    review.rules.select(0)
    press("F", "2")
    write("Too strict")
    assert "No carrier would write this rule" in map(review.editor.sub_kind.itemText, range(20))
    press("Return")
    assert review.rules.listed.rows[0][1] == 1
    assert standing(workspace, Flag)[0].body.anchor.quote.startswith("**4.4 Q-SUB")
    assert standing(workspace, Review) == []
    assert showing(window, "Too strict") == ["plumber", "painter"]


def test_a_flag_on_a_table_row_shows_on_the_items_of_that_class_and_line(window, qtbot):
    review = manual_of(window, qtbot)
    click(review, "Tables")
    review.tables.look_up("appetite", "238320")
    review.tables.view.setCurrentIndex(review.tables.view.rows.index(0, 0))
    assert "GL appetite for class 238320" in review.about.toPlainText()
    click(review, "Flag this rule")
    press("2")
    write("Painters are fine")
    press("Return")
    assert showing(window, "Painters are fine") == ["painter"]


def test_a_flag_on_the_manuals_words_at_the_review_desk_takes_the_rule_as_its_scope(window):
    desk = on_desk(window, "plumber")
    labels = [rule.label for rule in desk.context.item.key.rules]
    desk.verdict.page.followed.emit(f"rule:{labels.index('4.4 Q-SUB: subcontracting and height')}")
    desk.item.view.cards["manual"].setFocus()
    press("Shift+Right", "Shift+Right", "F", "2")
    write("Too strict")
    press("Return")
    assert showing(window, "Too strict") == ["plumber", "painter"]


def test_a_workspace_with_no_manual_says_what_to_do(opened, qtbot):
    window = opened()
    window.context.show_screen("Manual")
    press("F")
    qtbot.waitUntil(lambda: "Generate or import" in words(window.context.screens["Manual"]))


def test_an_imported_row_shows_its_empty_look_ups_and_blank_answer_at_once(workspace, opened, shared):
    import_paths(workspace.path, [shared / "samples/traces/snorkel-underwrite/rows-0-1.jsonl"])
    window = opened()
    window.context.open_place(2)
    desk = window.context.screens["Review"]
    passages = desk.traces.in_hand.trace.passages
    assert passages[0].badge[0] == "Blank"
    assert "3 look-ups found nothing" in passages[1].text
    empty = [passage for passage in passages if passage.badge and passage.badge[0] == "Found nothing"]
    assert [(passage.heading.endswith(": nothing found"), passage.text) for passage in empty] == [
        (True, "")
    ] * 3
    assert "The final answer is blank." in desk.verdict.page.toPlainText()
