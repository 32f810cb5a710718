"""In a large workspace, screens are read by another process, and must come out the same."""

import os

import pytest

from data_store.review.flags import FlagKind
from data_store.review.reviews import Judgement
from reviewer_app.window.reader import Reader
from task_packs.model.errors import UserError
from tests.driving import click, menu
from tests.made import COLLEAGUE, REVIEWER, add_pack, entry
from tests.reviewer_app.panel.world import flag, give_out, judge, listed

PATIENCE = 60_000


@pytest.fixture
def window(workspace, open_window):
    add_pack(workspace, *(entry(name) for name in "abc"))
    give_out(workspace, listed("A", "B"), count=2)
    for name in "abc":
        flag(workspace, COLLEAGUE.id, name, FlagKind.WRONG_KEY)
        judge(workspace, REVIEWER.id, name, Judgement.SOUND)
    return open_window(workspace.path)


def test_the_panel_is_the_same_when_read_apart_and_rulings_move_on_meanwhile(window, qtbot, monkeypatch):
    def rows():
        for title in ("People", "Coverage", "Problems", "Disagreements"):
            click(panel, title)
            qtbot.waitUntil(lambda: not panel.reader.busy, timeout=PATIENCE)
            yield panel.tabs[title].listing.listed.rows

    menu(window, "Panel")
    panel = window.context.screens["Panel"]
    here = list(rows())
    monkeypatch.setattr("reviewer_app.window.reader.SMALL", 0)
    window.context.records_changed.emit()
    assert panel.reader.busy and list(rows()) == here and all(here)
    settling = panel.tabs["Disagreements"]
    for view in (Judgement.SOUND, Judgement.FLAWED, Judgement.SOUND):
        settling.reason.setText("Checked.")
        settling.buttons[view].click()
    assert [row[2] for row in list(rows())[-1]] == ["Sound", "Flawed", "Sound"]


def test_the_latest_question_is_answered_and_a_dead_process_is_replaced(window, qtbot):
    reader, said = Reader(window.context, window, always_apart=True), []

    def ask(*questions):
        for question in questions:
            reader.ask(*question, done=said.append, failed=said.append)
        qtbot.waitUntil(lambda: not reader.busy, timeout=PATIENCE)

    ask((echo, 1), (echo, 2), (refuse,), (die,), (count,))
    assert said == [
        2,
        "Not that.",
        "Reading the workspace stopped unexpectedly. Saved work is not affected.",
        3,
    ]


def echo(_, value):
    return value


def refuse(_):
    raise UserError("Not that.")


def die(_):
    os._exit(1)


def count(workspace):
    return workspace.value("SELECT count(*) FROM item")
