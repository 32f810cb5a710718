"""Actuarial items on a laptop's screen."""

import pytest
from msgspec.structs import replace
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QMenu

from data_store.benchmark.intake import take_in
from reviewer_app.review.against_key import against_key
from task_packs.model.entries import Marked, Source
from task_packs.model.forms import Choice, Grid, Option, When
from task_packs.model.keys import Key
from task_packs.scoring.scorer import score_answer
from task_packs.tasks.draws import Draw
from task_packs.tasks.generation import generate_entry, pack_info
from task_packs.tasks.scripted import scripted_attempt
from task_packs.tasks.task import Solver
from tests.driving import click, press


@pytest.fixture
def desk_of(workspace, open_window):
    def open_(task, count=1):
        entries = [generate_entry(Draw(1, task, 3, number)) for number in range(count)]
        attempted = [
            replace(each, attempts=(Marked(scripted_attempt(each.instance, Solver.DIRECT)),))
            for each in entries
        ]
        take_in(workspace, Source("pack", "Pack", attempted, pack=pack_info("actuarial", 1)))
        return open_window(workspace.path, kept_up=False).context.screens["Review"]

    return open_


@pytest.mark.parametrize("task", ["RSV-03", "RSV-05"])
def test_a_wrong_grid_leaves_what_was_planted_in_sight_and_unfolds_on_request(desk_of, task):
    desk = desk_of(task)
    page, item = desk.verdict.page, desk.dossier.item
    grid = next(
        field for field in item.instance.form if hasattr(field, "rows") and field.id in item.key.answer
    )
    last = f"{grid.cell_label(len(grid.rows) - 1, 0)}\n"
    heading = page.document().find("WHAT WAS PLANTED")
    assert not heading.isNull() and page.cursorRect(QTextCursor(heading)).bottom() < page.height() - 80
    folded = page.toPlainText()
    page.followed.emit("cells:")
    assert last in page.toPlainText() and len(page.toPlainText()) > len(folded)
    page.followed.emit("cells:")
    assert page.toPlainText() == folded


def test_a_grid_that_a_right_answer_need_not_give_is_not_marked_wrong(qapp):
    verdict = Choice(
        id="verdict", label="Verdict", options=(Option("ok", "Correct"), Option("no", "Incorrect"))
    )
    grid = Grid(
        id="g", label="Ultimates", rows=tuple("abcdef"), columns=("Ultimate",), when=When("verdict", ("no",))
    )
    key, answer = Key(answer={"verdict": "ok", "g": [[5]] * 6}), {"verdict": "ok"}
    parts = score_answer((verdict, grid), key, answer).parts
    for every_cell in (False, True):
        html = against_key((verdict, grid), key, answer, parts, every_cell=every_cell)
        assert "Not needed" in html and "✕" not in html


def test_widening_gives_a_triangle_room_and_the_next_item_opens_at_the_top(desk_of, qtbot):
    desk = desk_of("RSV-03", 2)
    view, narrow = desk.item.view, desk.item.width()
    press("Z")
    assert not desk.traces.isVisible() and desk.item.width() > 1.5 * narrow
    press("T")
    assert desk.traces.isVisible() and abs(desk.item.width() - narrow) < 10

    press("I", "I", "I")
    first = next(iter(view.cards.values()))
    assert first.title.visibleRegion().isEmpty()
    press("J")
    assert not first.title.visibleRegion().isEmpty()


def test_a_crowd_of_exhibits_goes_in_a_menu(desk_of):
    view = desk_of("RSV-01").item.view
    more = next(chip for chip in view.chips.chips if "more" in chip.text)
    assert len(view.chips.chips) - 1 + int(more.text.split()[0]) == len(view.exhibits)
    click(view, more.text)
    menu = view.chips.findChild(QMenu)
    entry = menu.actions()[-1]
    entry.trigger()
    menu.close()
    assert any(chip.on and chip.text == entry.text() for chip in view.chips.chips)
