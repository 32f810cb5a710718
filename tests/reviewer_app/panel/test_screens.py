"""The Panel screen as a maintainer works it, and the window as an expert finds it."""

import pytest
from PySide6.QtCore import Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog, QFileDialog

from data_store.panel.handouts import handouts
from data_store.profile import load_profile
from data_store.review.flags import FlagKind
from data_store.sittings.baseline import baselines
from reviewer_app.window.actions import all_actions
from reviewer_app.window.start import Application
from reviewer_app.workspaces import demo_path, own_folder
from task_packs.model.errors import Unreadable
from tests.driving import click, finish_jobs, menu, messages
from tests.made import COLLEAGUE, add_pack, entry
from tests.reviewer_app.panel.world import Expert, flag, give_out, listed, take_back
from tests.reviewer_app.sittings.helpers import begin, type_total, words


def dialog(window):
    return next(each for each in window.findChildren(QDialog) if each.isVisible())


def test_people_are_listed_handed_work_and_relieved_of_it(
    workspace, open_window, qtbot, tmp_path, monkeypatch
):
    add_pack(workspace, *(entry(name) for name in "abcd"))
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(tmp_path / "out"))
    window = open_window(workspace.path)
    menu(window, "Panel")
    panel = window.context.screens["Panel"]
    assert "Nobody is on the panel yet" in words(panel)
    click(panel, "Add a person")
    for name, ending in (("Same Name", "Add, then"), ("Same Name", None)):
        QTest.keyClicks(dialog(window).name, name)
        click(dialog(window), ending) if ending else QTest.keyClick(dialog(window).name, Qt.Key.Key_Return)
    click(panel, "Hand out")
    planner = dialog(window)
    planner.form.count.setValue(2)
    planner.form.overlap.setValue(1)
    planner.form.blind.setChecked(True)
    qtbot.waitUntil(planner.write.isEnabled, timeout=60_000)
    assert [row[:2] for row in planner.shares.listed.rows] == [("Same Name (1)", 2), ("Same Name (2)", 2)]
    assert not handouts(workspace)
    click(planner, "Write the packets")
    finish_jobs(qtbot, window)
    assert "Wrote 2 packets" in messages()[0] and all(each.blind for each in handouts(workspace))
    click(panel, "Give their work to others")
    finish_jobs(qtbot, window)
    assert "Wrote 1 packet" in messages()[0]
    assert [(row[4], row[-1]) for row in panel.people.listing.listed.rows] == [
        (0, "Dropped out"),
        (4, "Nothing back yet"),
    ]


def test_an_accepted_flag_withdraws_its_items_and_the_task_is_signed_off(workspace, open_window):
    add_pack(workspace, entry("a", planted="x"), entry("b", planted="x"), entry("c"))
    flag(workspace, COLLEAGUE.id, "a", FlagKind.UNFAIR, scope=2)
    window = open_window(workspace.path)
    queue = window.context.screens["Review"].queue.rows
    menu(window, "Panel")
    click(window, "Problems")
    click(window, "Accepted")
    click(window, "Withdraw 2 items")
    assert queue.items == [3]
    click(window, "Restore 2 items")
    assert len(queue.items) == 3
    menu(window, "Undo")
    click(window, "Coverage")
    click(window, "Sign off T-1")
    [row] = window.context.screens["Panel"].tabs["Coverage"].listing.listed.rows
    assert row[:9] == ("T-1", "Chain ladder", "Reviews", "0%", 0, 0, 0, 2, 1) and row[9].startswith("✓")


@pytest.mark.parametrize("work", ["review", "sitting"])
def test_a_packets_window_offers_nothing_that_needs_a_maintainers_screen(
    workspace, open_window, tmp_path, work
):
    add_pack(workspace, entry("a"))
    [packet] = give_out(workspace, listed("A"), work, count=1).files
    with (expert := Expert(tmp_path, "A")).opens(packet) as (own, _):
        context = open_window(own.path, expert.profile).context
        titles = [
            a.title
            for a in all_actions()
            if not a.screen and a.menu in ("File", "Tools") and a.enabled(context)
        ]
    barred = (
        "baseline",
        "sitting",
        "panel",
        "hand out",
        *["export", "run", "check this"] * (work == "sitting"),
    )
    assert "Send back your work" in titles
    assert [title for title in titles if any(word in str(title).lower() for word in barred)] == []


def test_a_first_launch_leads_to_a_sitting_that_can_be_sent_back_part_way(
    workspace, qtbot, tmp_path, monkeypatch
):
    add_pack(workspace, entry("a"), entry("b"))
    [packet] = give_out(workspace, listed("A"), "sitting", count=2).files
    monkeypatch.setattr(QFileDialog, "getOpenFileNames", lambda *_: ([str(packet)], ""))
    QTimer.singleShot(0, lambda: click(QApplication.activeModalWidget(), "I was sent a packet"))
    application = Application()
    assert application.start(None)
    qtbot.addWidget(window := application.window)
    finish_jobs(qtbot, window)
    type_total(sitting := begin(window), "5000")
    click(sitting, "Submit")
    click(sitting, "Leave")
    window.context.refresh()
    assert "1 of 2 left" in words(window) and not demo_path().exists()
    click(window, "Send back")
    messages()
    take_back(workspace, *packet.parent.glob("*sent back*"))
    assert [sat.within_limit for sat in baselines(workspace)[0].attempts] == [True]


def test_a_damaged_packet_on_first_launch_is_named_and_builds_no_demo(workspace, qapp):
    add_pack(workspace, entry("a"))
    [packet] = give_out(workspace, listed("A"), count=1).files
    packet.write_bytes(packet.read_bytes()[:500])
    with pytest.raises(Unreadable, match="cut short"):
        Application().start(packet)
    assert not own_folder().exists() and load_profile() is None
