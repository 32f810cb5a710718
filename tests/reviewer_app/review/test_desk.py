import pytest
from msgspec.structs import replace
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLineEdit

from data_store.benchmark.intake import take_in
from data_store.benchmark.subjects import Scope
from data_store.exposure import Visit, exposures
from data_store.records.ledger import standing
from data_store.review.flags import Flag, FlagKind, Severity
from data_store.review.overrides import Override
from data_store.review.queue import Order
from data_store.review.reviews import Judgement, OwnAnswer, Review
from data_store.state import keep
from reviewer_app.flags.remedies import KeyDialog
from reviewer_app.review.history import HistoryDialog
from task_packs.model.entries import Source
from tests.driving import click, menu, press, write
from tests.made import COLLEAGUE, REVIEWER, add_pack, entry

ANSWERS = {"alpha": 5010.0, "beta": 5600.0, "gamma": 5000000.0}


@pytest.fixture
def filled(workspace):
    add_pack(
        workspace,
        entry("a", tier=3, planted="Strengthening", rule="Tail", answers=ANSWERS),
        entry("b", tier=1, planted="Strengthening", answers=ANSWERS),
        entry("c", task="T-2", tier=2, answers={"alpha": 5000.0}),
    )
    return workspace


@pytest.fixture
def opened(filled, open_window):
    def open_(person=REVIEWER):
        window = open_window(filled.path, person)
        desk = window.context.screens["Review"]
        if desk.queue.query.order is Order.SUSPECT:
            menu(window, "As imported")
        return window, desk

    return open_


def on_desk(desk):
    return desk.context.item.instance.name


def verdict(desk):
    return desk.verdict.page.toPlainText()


def bodies(workspace, kind):
    return [record.body for record in standing(workspace, kind)]


def listed(desk):
    return [desk.queue.rows.line(at).name for at in range(len(desk.queue.rows.items))]


def test_one_key_judges_and_moves_on_and_undo_goes_back(opened, filled):
    window, desk = opened()
    press("S", "U")
    assert on_desk(desk) == "c"
    assert [review.judgement for review in bodies(filled, Review)] == [Judgement.SOUND, Judgement.UNSURE]
    assert window.status.reviewed.text() == "2 of 3 reviewed"
    press("Ctrl+Z")
    assert (on_desk(desk), len(bodies(filled, Review))) == ("b", 1)
    press("Ctrl+Y", "Ctrl+H")
    lines = window.findChild(HistoryDialog).listing.listed.rows
    assert [line[2] for line in lines] == [
        "Redo: Mark unsure",
        "Undo: Mark unsure",
        "Mark unsure",
        "Mark sound",
    ]


def test_the_verdict_sets_each_answer_against_the_key(opened):
    _, desk = opened()
    assert all(
        part in verdict(desk) for part in ("✓ Correct", "5,010", "5,000", "within 1%", "Strengthening")
    )
    press("]")
    assert "✕ Incorrect" in verdict(desk) and "missed by 12.0 tolerances" in verdict(desk)
    press("]")
    assert "a slip in units" in verdict(desk)
    press("G")
    assert desk.item.view.cards["paid"].table.marks == {(1, "24"): "evidence"}
    press("J")
    assert desk.head.taker.name == "gamma"


def test_three_attempts_compare_in_columns(opened):
    _, desk = opened()
    press("C", "C")
    assert [shown.trace.attempt.taker.name for shown in desk.traces.shown] == ["alpha", "beta", "gamma"]
    press("T", "T")
    assert desk.head.taker.name == "beta" and "5,600" in verdict(desk)
    press("C")
    assert len(desk.traces.shown) == 1


def test_a_half_typed_note_survives_a_restart_and_letters_in_it_are_not_commands(opened, filled):
    _, desk = opened()
    press("F", "S", "4")
    write("just so")
    assert on_desk(desk) == "a" and not bodies(filled, Review)
    _, desk = opened()
    assert desk.verdict.editor.note.toPlainText() == "just so"
    press("F", "Return")
    assert [(flag.kind, flag.note) for flag in bodies(filled, Flag)] == [(FlagKind.AMBIGUOUS, "just so")]
    assert opened()[1].verdict.editor.draft is None


def test_a_flag_on_a_planted_condition_shows_on_every_item_that_has_it(opened, filled):
    _, desk = opened()
    press("F", "1")
    write("Cannot be seen")
    editor = desk.verdict.editor
    click(editor, "Distracts")
    editor.scope.setFocus()
    press("Down", "Down", "Return")
    [flag] = bodies(filled, Flag)
    assert (flag.reach.scope, flag.severity) == (Scope.PLANTED, Severity.DISTRACTS)
    assert [review.judgement for review in bodies(filled, Review)] == [Judgement.FLAWED]
    press("J")
    assert "Cannot be seen" in verdict(desk)
    press("J")
    assert "Cannot be seen" not in verdict(desk)


def test_an_override_needs_a_reason_keeps_the_original_and_goes_with_its_flag(opened, filled):
    _, desk = opened()
    press("]", "D", "Return")
    assert "why" in desk.verdict.editor.problem.text() and not bodies(filled, Override)
    write("A tail is defensible")
    press("Return")
    assert "✓ Correct" in verdict(desk) and "The scorer said incorrect" in verdict(desk)
    assert not bodies(filled, Review)
    desk.verdict.page.followed.emit(f"withdraw:{desk.dossier.flags[0].record.id}")
    assert "✕ Incorrect" in verdict(desk) and not bodies(filled, Override)


def test_undo_takes_back_a_key_correction(opened):
    window, desk = opened()
    before = verdict(desk)
    press("F", "3")
    write("The tail is missing")
    press("Return")
    window.context.show_screen("Flags")
    press("Alt+2")
    click(window, "Correct the key")
    dialog = window.findChild(KeyDialog)
    QTest.keyClicks(dialog.form.findChild(QLineEdit), "5600")
    dialog.reason.setText("With the tail")
    click(dialog, "Correct the key")
    window.context.show_screen("Review")
    assert verdict(desk).split()[:2] == ["✕", "Incorrect"] and "5,600" in verdict(desk)
    menu(window, "Undo Correct key")
    assert verdict(desk).split()[:2] == before.split()[:2] == ["✓", "Correct"]
    assert desk.dossier.item.key.answer == {"total": 5000} and "5,600" not in verdict(desk).split("FLAGS")[0]


@pytest.mark.parametrize(
    ("facet", "option", "expected"),
    [
        ("Task", "T-2 Chain ladder", ["c"]),
        ("Tier", "Tier 3", ["a"]),
        ("Taker", "beta", ["a", "b"]),
        ("Verdict", "Incorrect", ["a", "b"]),
        ("Flag", "Unrealistic", ["a"]),
        ("Review state", "Not reviewed", ["b", "c"]),
    ],
)
def test_filters(opened, facet, option, expected):
    _, desk = opened()
    press("F", "2", "Return")
    filters = desk.queue.filter_menu()
    inner = next(action.menu() for action in filters.actions() if action.text() == facet)
    next(action for action in inner.actions() if action.text() == option).trigger()
    filters.close()
    assert listed(desk) == expected
    assert listed(opened()[1]) == expected


def test_search_jumps_to_the_hit(opened):
    _, desk = opened()
    press("Ctrl+F")
    write("quokka 5600")
    press("Return", "Down")
    assert (on_desk(desk), desk.head.taker.name) == ("b", "beta")
    assert desk.traces.selected_anchor().step == 2
    press("Esc")
    assert listed(desk) == ["a", "b", "c"] and on_desk(desk) == "b"


def test_blind_mode_shows_only_the_item_until_it_is_answered(opened, filled, open_window):
    opened(COLLEAGUE)
    press("F", "3")
    write("secretive remark")
    press("Return", "Ctrl+B")
    keep(filled, f"blind/{REVIEWER.id}", True)
    window = open_window(filled.path)
    desk = window.context.screens["Review"]
    window.context.open_place(1)
    rows = " ".join(desk.queue.rows.index(at, 0).data() for at in range(3))
    seen = " ".join((verdict(desk), rows, *(chip.text for chip in desk.item.view.chips.chips)))
    assert not any(
        word in seen for word in ("tier", "Tier", "5,000", "Strengthening", "secretive", "⚑ 1", "correct")
    )
    assert not desk.traces.isVisible() and not desk.traces.shown
    assert [facet.text() for facet in desk.queue.filter_menu().actions()][:3] == ["Review state", "Task", ""]
    QApplication.activePopupWidget().close()
    for words in ("quokka", "secretive"):
        window.context.search_wanted.emit(words)
        assert not desk.queue.rows.hits
    press("Esc", "T")
    write("5,020")
    press("Ctrl+Return")
    assert "Strengthening" in verdict(desk) and desk.traces.isVisible()
    assert [(own.answer, own.blind) for own in bodies(filled, OwnAnswer)] == [({"total": 5020}, True)]
    press("S")
    judged_unseen = window.context.item.id
    press("S")
    window.context.flush()
    assert [r.body.blind for r in standing(filled, Review) if r.author == REVIEWER.id] == [True, True]
    assert {seen.level for seen in exposures(filled, REVIEWER.id) if seen.item == judged_unseen} == {"item"}


def test_a_review_is_not_blind_where_the_key_was_seen_before(opened, filled):
    window, _ = opened()
    press("Ctrl+B")
    window.context.open_place(1)
    press("S")
    assert [review.blind for review in bodies(filled, Review)] == [False]


def test_time_and_exposure_are_recorded(opened, filled, monkeypatch):
    now = [100.0]
    monkeypatch.setattr("reviewer_app.review.visits.monotonic", lambda: now[0])
    window, _ = opened()
    first = window.context.item.id
    now[0] += 42
    press("J")
    now[0] += 7
    second = window.context.item.id
    window.close()
    assert bodies(filled, Visit) == [Visit(first, 42), Visit(second, 7)]
    assert {(first, "key"), (second, "key")} <= {(e.item, e.level) for e in exposures(filled, REVIEWER.id)}
    assert on_desk(opened()[1]) == "b"


def test_items_that_share_an_id_stay_apart_until_linked(workspace, open_window):
    for model, question in (("alpha", "Is it in appetite?"), ("beta", "Would we write it?")):
        made = entry("q1", question=question, answers={model: 1.0})
        take_in(
            workspace, Source(model, "Traces", [replace(made, instance=replace(made.instance, exhibits=()))])
        )
    desk = open_window(workspace.path).context.screens["Review"]
    assert len(listed(desk)) == 2 and len(desk.dossier.heads) == 1
    click(desk, "They are one item")
    assert len(listed(desk)) == 1 and len(desk.dossier.heads) == 2
    press("Ctrl+Z")
    assert len(listed(desk)) == 2


def test_an_empty_workspace_says_what_to_do(workspace, open_window):
    window = open_window(workspace.path)
    press("S", "F", "J")
    assert window.context.item is None
    add_pack(workspace, entry("a"))
    window.context.refresh()
    assert "The key" in verdict(window.context.screens["Review"])
