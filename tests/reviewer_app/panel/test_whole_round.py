"""One maintainer and three experts, each at their own computer, from the first packet to a second version."""

import shutil

import openpyxl
import pytest
from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog, QFileDialog

from data_store.benchmark.counts import counts
from data_store.exposure import exposures
from data_store.panel.members import members
from data_store.profile import load_profile, save_profile
from data_store.review.decisions import Status, raised_flags
from data_store.review.disagreements import disagreements
from data_store.review.flags import FlagKind
from data_store.review.reviews import Judgement
from data_store.sittings.baseline import baselines
from data_store.workspace import Workspace
from reviewer_app.cli.app import run_command
from reviewer_app.panel.expert.visit import visit_of
from reviewer_app.window.preferences import preferences
from reviewer_app.window.start import Application
from reviewer_app.workspaces import demo_path
from task_packs.model.anchors import cells_anchor
from task_packs.model.entries import PackInfo
from task_packs.packs.writing import write_pack
from tests.driving import click, drop, finish_jobs, menu, messages, press
from tests.made import GUIDELINE, PAID, add_pack, entry
from tests.reviewer_app.panel.world import MAINTAINER, Expert, flag, judge
from tests.reviewer_app.sittings.helpers import begin, finish, type_total, words

ITEMS = [entry(name, answers={"m1": 5000, "m2": 5400}) for name in "abc"]
TO_SIT = [entry(name, task="T-2") for name in "xy"]


def command(*words):
    with pytest.raises(SystemExit) as ended:
        run_command([str(word) for word in words])
    assert ended.value.code == 0


def dialog(window):
    return next(each for each in window.findChildren(QDialog) if each.isVisible())


def rows(tab):
    return [tuple(row) for row in tab.listing.listed.rows]


@pytest.fixture
def launch(qtbot, monkeypatch, tmp_path):
    """Starts Fairmark on a file, at the computer of the person named."""
    running = []

    def launch_(who, path):
        for application in running:
            application.window.close()
        monkeypatch.setenv("FAIRMARK_HOME", str(tmp_path / who))
        preferences().setValue("folder", str(tmp_path / "returned"))
        running[:] = [application := Application()]
        # The ranking and the search index are not under test, and each would start a process.
        monkeypatch.setattr("reviewer_app.window.context.Context.start_upkeep", lambda _: None)
        assert application.start(path)
        qtbot.addWidget(window := application.window)
        window.activateWindow()
        assert QTest.qWaitForWindowActive(window)
        finish_jobs(qtbot, window)
        return window

    return launch_


def test_a_round_of_review_sitting_adjudication_replies_and_a_second_version(
    launch, qtbot, tmp_path, monkeypatch
):
    path, out, returned = tmp_path / "panel.fairmark", tmp_path / "out", tmp_path / "returned"
    monkeypatch.setenv("FAIRMARK_HOME", str(tmp_path / "maintainer"))
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(tmp_path / "later"))
    save_profile(MAINTAINER)
    with Workspace(path, create=True) as workspace:
        add_pack(workspace, *ITEMS, *TO_SIT)
    people = ("--person", "Expert A, FCAS", "Expert B; ACAS", "Expert C")
    command("assign", path, "review", out, *people, "--count", 3, "--overlap", 3, "--task", "t-1", "--blind")
    command("assign", path, "sitting", out, *people, "--count", 2, "--overlap", 3)
    packet = {(p.name[7], p.name.split()[3]): p for p in out.iterdir()}
    assert len(packet) == 6

    # A has never seen Fairmark, and opens the packet from a folder that the mail program then clears.
    (mail := tmp_path / "mail").mkdir()
    window = launch("A", tmp_path / shutil.copy(packet["A", "review"], mail / "ATT0001.dat"))
    shutil.rmtree(mail)
    assert load_profile().label == "Expert A, FCAS" and not demo_path().exists()
    assert "Welcome, Expert A" in words(window) and "3 items left of 3" in words(window)
    click(window, "Start reviewing")
    press("Ctrl+B")
    assert window.context.blind and window.context.hidden
    press("S")
    assert "2 of 3 left" in words(window) and "not sent back" in words(window)
    menu(window, "Send back")
    [early] = returned.iterdir()
    assert str(early) in messages()[0] and "not sent back" not in words(window)
    window = launch("A", None)
    assert window.context.screen == "Review" and "2 of 3 left" in words(window)
    press("S", "S", "Ctrl+B")
    assert not window.context.blind
    visit_of(window.context).send_back()
    messages()
    window = launch("A", packet["A", "sitting"])
    assert list(window.context.screens) == ["Your packet"]
    sitting = begin(window)
    for total, onward in (("5000", "Start"), ("9999", None)):
        type_total(sitting, total)
        click(sitting, "Submit")
        if onward:
            click(sitting, onward)
    finish(sitting)
    dialog(window).accept()
    click(window, "Send back")
    messages()

    place = cells_anchor(PAID, PAID.as_table(), [(1, "24")])
    b, c = Expert(tmp_path, "Expert B"), Expert(tmp_path, "Expert C")
    for expert, letter in ((b, "B"), (c, "C")):
        with expert.opens(packet[letter, "review"]) as (own, me):
            judge(own, me, "a", Judgement.SOUND)
            flag(own, me, "b", FlagKind.WRONG_KEY, note=f"{letter} makes it 5,400", anchor=place)
            if expert is c:
                flag(own, me, "c", FlagKind.UNREALISTIC, note="No such development", anchor=place)
            else:
                judge(own, me, "c", Judgement.SOUND)
            shutil.copy(expert.sends(own), returned)
        with expert.opens(packet[letter, "sitting"]) as (own, me):
            expert.sits(own, {"total": 5000})
            shutil.copy(expert.sends(own), returned)

    window = launch("maintainer", path)
    workspace = window.context.workspace
    drop(window, sorted(returned.iterdir(), reverse=True))
    finish_jobs(qtbot, window)
    assert messages()[0].startswith("Merged")
    menu(window, "Panel")
    panel = window.context.screens["Panel"]
    assert [(r[0], *r[3:8], r[-1]) for r in rows(panel.people)] == [
        ("Expert A", 3, 0, 2, 0, 0, "Finished"),
        ("Expert B", 3, 0, 2, 0, 1, "Finished"),
        ("Expert C", 3, 0, 2, 0, 2, "Finished"),
    ]
    [baseline] = baselines(workspace)
    assert sorted(sat.within_limit for sat in baseline.attempts) == [False] + [True] * 5
    assert not any(sat.excluded for sat in baseline.attempts)
    assert {seen.level for seen in exposures(workspace, next(iter(members(workspace))))} >= {
        "sent",
        "item",
        "sat",
    }

    click(panel, "Disagreements")
    settling = panel.tabs["Disagreements"]
    assert sorted((row[0], row[3]) for row in rows(settling)) == [
        ("b", "2 flawed, 1 sound"),
        ("c", "1 flawed, 2 sound"),
    ]
    for _ in range(2):
        settling.reason.setText("The flag is right")
        click(settling, "Flawed")
    assert [(each.settled, len(each.opinions)) for each in disagreements(workspace)] == [(True, 3)] * 2

    command("export", path, tmp_path / "flags.xlsx")
    book = openpyxl.load_workbook(tmp_path / "flags.xlsx")
    headings = [cell.value for cell in book.active[1]]
    for row in book.active.iter_rows(min_row=2):
        row[headings.index("Status")].value = "accepted"
        row[headings.index("Reply")].value = f"Thank you for item {row[0].value}"
    book.save(tmp_path / "flags.xlsx")
    command("import", path, tmp_path / "flags.xlsx")
    window.context.refresh()
    assert {raised.status for raised in raised_flags(workspace)} == {Status.ACCEPTED}

    click(panel, "Problems")
    assert [row[:2] for row in rows(panel.tabs["Problems"])] == [(2, "Wrong key"), (1, "Unrealistic")]
    before = counts(workspace)
    click(panel, "Correct the key")
    QTest.keyClicks(dialog(window).form.editors["total"].box, "5400")
    dialog(window).reason.setText("The tail was dropped")
    click(dialog(window), "Correct the key")
    assert "changed on 2 attempts" in window.status.message.text() and counts(workspace) == before

    mended = replace(PAID, values=((1000, 1500, 1650), (1100, 1660), (900,)))
    second = [
        replace(e, instance=replace(e.instance, exhibits=(GUIDELINE, mended))) for e in (ITEMS[0], ITEMS[2])
    ]
    write_pack(tmp_path / "second.zip", PackInfo("test", "2"), second)
    command("import", path, tmp_path / "second.zip")
    window.context.refresh()
    click(panel, "Versions")
    versions = panel.tabs["Versions"]
    assert {row[0]: row[3] for row in rows(versions)} == {
        "a": "Not needed",
        "b": "Wanted from Expert B, ACAS; Expert C",
        "c": "Wanted from Expert C",
    }
    versions.listing.select([row[0] for row in rows(versions)].index("c"))
    shown = " ".join(versions.page.toPlainText().split())
    assert "Paid, 2022, 24 1,760 1,660" in shown and "have changed, moved or gone" in shown
    assert workspace.column(
        "SELECT count(*) FROM attempt a JOIN item i ON i.n = a.item WHERE name = 'c' GROUP BY i.n"
    ) == [2]
    click(versions, "Ask for second looks")
    finish_jobs(qtbot, window)
    assert "Wrote 2 packets" in messages()[0]

    window = launch("Expert C", next((tmp_path / "later").glob("Expert C*")))
    page = window.context.screens["Your packet"]
    assert "2 of them for a second look" in words(page)
    replies = page.replies.toPlainText()
    assert "Test Maintainer: Thank you for item c" in replies and "The tail was dropped" in replies
    assert "B makes it" not in replies
    click(page, "Carry on")
    desk = window.context.screens["Review"]
    assert "What changed".upper() in desk.verdict.page.toPlainText()
    for _ in range(2):
        QTest.keyClick(desk.queue.list, Qt.Key.Key_S)
        QApplication.processEvents()
    assert "All done" in words(window)
    menu(window, "Send back")
    messages()

    window = launch("maintainer", max(returned.iterdir(), key=lambda file: file.stat().st_mtime))
    assert window.context.workspace.path == path and "2 reviews from Expert C" in messages()[0]
    menu(window, "Panel")
    click(window, "Versions")
    looks = {row[0]: row[3] for row in rows(window.context.screens["Panel"].tabs["Versions"])}
    assert (looks["b"], looks["c"]) == ("Wanted from Expert B, ACAS", "Taken")
