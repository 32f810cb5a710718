"""A sitter whose disk fails carries on in a copy."""

import shutil

import pytest
from PySide6.QtWidgets import QFileDialog

from data_store.backups.making import back_up
from data_store.exposure import exposures
from data_store.workspace import Workspace
from reviewer_app.window.preferences import recent_workspaces
from task_packs.model.verdicts import Outcome
from tests.driving import click, finish_jobs, messages
from tests.durability.helpers import box
from tests.made import REVIEWER
from tests.reviewer_app.sittings.helpers import (
    attempts,
    begin,
    dealt,
    finish,
    sitting_window,
    type_total,
    words,
)


@pytest.mark.parametrize("gone", [False, True], ids=["full disk", "vanished drive"])
def test_the_sitting_carries_on_in_a_copy_with_its_answers_and_clock(
    tmp_path, open_main, wait, qtbot, monkeypatch, gone
):
    (drive := tmp_path / "drive").mkdir()
    with Workspace(drive / "Sitting.fairmark", create=True) as first:
        dealt(first)
    # The backup knows nothing of the consent, or of either item.
    back_up(first.path, with_items=True)
    main, copy = open_main(first.path), tmp_path / "copy.fairmark"
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(copy), ""))
    window = begin(main)
    type_total(window, "4000")
    wait(window, 7)
    click(window, "Submit and go on")
    click(window, "Start")
    wait(window, 5)
    if gone:
        shutil.rmtree(drive)
    else:
        main.context.workspace.rows("PRAGMA max_page_count = 1")
    type_total(window, "5000")
    window.page.bench.sheet.book.enter((20, 1), "1234")
    window.page.bench.notes.setPlainText(notes := "long notes " * 20_000)
    wait(window, 3)
    assert "Not saved yet" in words(window)
    if gone:
        click(window, "Submit and go on")
    click(box() if gone else window, "Save elsewhere")
    finish_jobs(qtbot, main)
    assert not messages() and "Saved every second, now in copy.fairmark" in words(window)
    assert not main.isVisible() and recent_workspaces()[0] == copy

    window.close()
    click(main, "Go back to the sitting")
    window = sitting_window()
    click(window, "Continue")
    assert (window.page.bench.notes.toPlainText(), window.page.bench.sheet.book.value((20, 1))) == (
        notes,
        1234,
    )
    click(window, "Submit and go on")
    finish(window)
    with Workspace(copy) as second:
        sat = [(each.outcome, each.response.clock.used, each.excluded) for each in attempts(second)]
        assert sat == [(Outcome.INCORRECT, 7, ""), (Outcome.CORRECT, 8, "")]
        assert {seen.level for seen in exposures(second, REVIEWER.id)} == {"sat"}
