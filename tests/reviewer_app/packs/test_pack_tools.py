"""Generating and checking packs from the Tools menu."""

import csv
import json

import pytest
from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QMessageBox
from typer.testing import CliRunner

from reviewer_app.cli.app import build
from reviewer_app.packs.check_dialog import CheckDialog
from reviewer_app.packs.checking import check_file
from reviewer_app.packs.generate_dialog import GenerateDialog
from reviewer_app.window.context import Context
from task_packs.model.entries import PackInfo
from task_packs.model.errors import Unreadable
from task_packs.packs.reading import open_pack
from task_packs.packs.writing import write_pack
from tests.driving import click, menu
from tests.made import add_pack, entry

PATIENCE = 120_000


@pytest.fixture
def window(workspace, open_window, monkeypatch):
    # Ranking would take a process of its own.
    monkeypatch.setattr(Context, "start_upkeep", lambda _: None)
    twins = (entry(name, question="Project the same book.") for name in ("first", "twin"))
    add_pack(workspace, entry("other"), *twins)
    return open_window(workspace.path, kept_up=False)


def appears(window, qtbot, kind):
    def shown():
        return [found for found in window.findChildren(kind) if found.isVisible()]

    qtbot.waitUntil(lambda: bool(shown()), timeout=PATIENCE)
    return shown()[0]


def saves_as(monkeypatch, path):
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(path), ""))


def test_a_failure_in_the_workspace_is_saved_and_leads_to_its_items(window, qtbot, monkeypatch, tmp_path):
    menu(window, "Check this workspace's items")
    dialog = appears(window, qtbot, CheckDialog)
    assert dialog.report.headline == "1 check failed on 3 items."
    assert dialog.finding.text() == "Item twin: it repeats item first."

    saves_as(monkeypatch, tmp_path / "found.csv")
    click(dialog, "Save as CSV…")
    worst, *_ = csv.DictReader((tmp_path / "found.csv").read_text("utf-8-sig").splitlines())
    assert (worst["Result"], worst["Check"], worst["Items at fault"]) == ("Failed", "16. No repeats", "twin")

    click(dialog, "Passed")
    assert not dialog.review_button.isEnabled()
    click(dialog, "Failed")
    click(dialog, "Review the items at fault")
    qtbot.waitUntil(lambda: window.context.item.instance.id == "twin")


def test_the_generated_pack_is_what_was_asked_for(window, qtbot, monkeypatch, tmp_path):
    menu(window, "Generate a pack…")
    dialog = appears(window, qtbot, GenerateDialog)
    for at in range(dialog.tasks.count()):
        dialog.tasks.item(at).setCheckState(Qt.CheckState.Unchecked)
    assert (dialog.notice.text(), dialog.start_button.isEnabled()) == ("Tick at least one task.", False)

    dialog.tasks.findItems("REI-02", Qt.MatchFlag.MatchStartsWith)[0].setCheckState(Qt.CheckState.Checked)
    dialog.tier.setCurrentText("Tier 3 only")
    dialog.count.setValue(4)
    qtbot.keyClicks(dialog.seed, "1x2")
    assert dialog.notice.text().startswith("4 items.")
    saves_as(monkeypatch, tmp_path / "few.zip")
    dialog.start_button.click()

    box = appears(window, qtbot, QMessageBox)
    assert box.text().startswith("Wrote 4 items")
    box.close()
    with open_pack(tmp_path / "few.zip") as source:
        assert source.pack.seed == 12
        assert [(made.instance.task, made.key.tier) for made in source.entries] == [("REI-02", 3)] * 4


def test_only_an_items_latest_revision_is_checked_and_benchmarks_may_share_ids(workspace, tmp_path):
    theirs = entry("a", question="Another benchmark's book.")
    theirs = replace(theirs, instance=replace(theirs.instance, benchmark="theirs"))
    add_pack(workspace, entry("a"), theirs)
    add_pack(workspace, entry("a", question="Reworded."), name="second.zip")
    write_pack(tmp_path / "practice.zip", PackInfo("practice"), [entry("b", question="Reworded.")])

    def check(*options):
        report = json.loads(
            CliRunner().invoke(build(), ["check", str(workspace.path), "--json", *options]).stdout
        )
        return report["items"], report["failed"]

    assert check() == (2, 0)
    assert check("--against", str(tmp_path / "practice.zip")) == (2, 1)
    assert check_file(tmp_path / "practice.zip", [workspace.path]).failed == 1
    with pytest.raises(Unreadable, match="no such file"):
        check_file(tmp_path / "absent.zip")
