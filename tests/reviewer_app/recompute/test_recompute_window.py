"""Recomputing from the Item menu, with a real job."""

import subprocess
import sys

import pytest

from reviewer_app.recompute.dialog import RecomputeDialog
from task_packs.tasks.draws import Draw
from task_packs.tasks.generation import generate_entry
from tests.driving import menu
from tests.made import add_pack


def test_the_key_is_set_beside_the_library_unless_it_is_withheld(qtbot, workspace, open_window):
    made = (generate_entry(Draw(3, "RSV-03", 3, number)) for number in range(20))
    trap = next(entry for entry in made if entry.key.variant == "trap")
    add_pack(workspace, trap, generate_entry(Draw(3, "REG-01", 1, 0)))
    window = open_window(workspace.path)
    menu(window, "Blind mode")
    window.context.open_place(1)

    menu(window, "Recompute independently")
    menu(window, "Recompute independently")
    [dialog] = window.findChildren(RecomputeDialog)
    assert dialog.years.currentText() == "Latest five"
    assert f"**{dialog.trend.value():.1f}%**" in trap.instance.exhibit("guideline").text
    qtbot.waitUntil(dialog.ultimates.isVisible, timeout=120_000)
    assert "withheld" in dialog.headline.text()
    assert not dialog.details.text()
    assert "Key" not in [column.title for column in dialog.ultimates.rows.table.columns]

    menu(window, "Blind mode")
    shown = dialog.ultimates.rows.table
    assert dialog.headline.text() == "The key agrees with: Berquist-Sherman."
    assert shown.column("Key") == pytest.approx(shown.column("Berquist-Sherman"), rel=1e-4)
    assert "matches the chain ladder with no Berquist-Sherman adjustment" in dialog.details.text()

    window.context.open_place(2)
    assert not [dialog for dialog in window.findChildren(RecomputeDialog) if dialog.isVisible()]
    with pytest.raises(AssertionError, match="greyed out"):
        menu(window, "Recompute independently")


def test_the_window_never_imports_the_library():
    code = "import sys, reviewer_app.recompute.dialog; print({'chainladder', 'numpy'} & sys.modules.keys())"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
