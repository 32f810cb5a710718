import os
import shutil
import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta

import pytest
from msgspec.structs import replace

from data_store import migrations
from data_store.backups import making
from data_store.backups.making import back_up
from data_store.backups.restoring import restore
from data_store.backups.shelf import backups, latest_backup, shelf, shelved_workspaces, surplus
from data_store.benchmark.counts import counts
from data_store.benchmark.items import load_item
from data_store.failures import Damaged, StoreUnavailable
from data_store.packets.files import read_packet
from data_store.packets.opening import unpack
from data_store.profile import save_profile
from data_store.review.queue import item_count, reviewed_count
from data_store.state import keep
from data_store.workspace import Workspace
from reviewer_app.cli.app import run_command
from reviewer_app.panel.expert.arrival import destination
from reviewer_app.window.restore_dialog import RestoreDialog
from task_packs.model.errors import UserError
from tests.driving import click, menu, messages, press
from tests.durability.helpers import add_flag, box, drafts, notes, python, spoil, spoil_table, type_flag
from tests.durability.second_format import SCRIPT, add_format
from tests.made import REVIEWER, add_pack, entry
from tests.reviewer_app.panel.world import give_out, listed

DAMAGE = {
    "header": lambda path: spoil(path, 0, 100),
    "cut short": lambda path: os.truncate(path, path.stat().st_size // 2),
    "emptied": lambda path: os.truncate(path, 0),
    "items": lambda path: spoil_table(path, "item_row"),
    "work": lambda path: spoil_table(path, "record"),
    "a note": lambda path: spoil(path, path.read_bytes().index(b'precious"') + len("precious"), 1),
}


def kinds(path):
    return [backup.kind for backup in backups(latest_backup(path).folder)]


def test_work_is_backed_up_as_it_changes_and_items_only_as_they_do(path):
    add_flag(path, "one")
    back_up(path, with_items=True)
    back_up(path, with_items=True)
    assert kinds(path) == ["whole", "work"]
    add_flag(path, "two")
    back_up(path, with_items=True)
    assert kinds(path) == ["work", "whole", "work"]
    with Workspace(path) as workspace:
        add_pack(workspace, entry("d"))
    back_up(path, with_items=True)
    assert kinds(path) == ["whole", "work", "work"]
    assert len(list(latest_backup(path).file.parent.glob("*.backup"))) == 3
    assert (latest_backup(path).flags, latest_backup(path).reviews) == (2, 1)


def test_a_year_of_backups_is_thinned_to_a_few_of_every_age(path):
    back_up(path)
    pattern, kept, start = latest_backup(path), [], datetime(2030, 1, 1, tzinfo=UTC)
    times = [start + timedelta(hours=9 * n) for n in range(970)]
    times += [times[-1] + timedelta(minutes=n) for n in range(1, 300)]
    for number, at in enumerate(times):
        kept.insert(0, replace(pattern, number=number, at=at))
        gone = list(surplus(kept))
        kept = [backup for backup in kept if backup not in gone]
    ages = [times[-1] - backup.at for backup in kept]
    assert len(kept) < 60 and ages[:5] == [timedelta(minutes=n) for n in range(5)]
    for age in (timedelta(minutes=30), timedelta(hours=3), timedelta(days=4), timedelta(days=300)):
        assert any(age / 2 < each < age * 1.5 for each in ages)


def test_the_window_backs_up_unseen_and_on_closing_and_restores_from_its_menu(path, launch, qtbot):
    application = launch(path)
    type_flag("kept"), press("Return")
    application.backups.back_up()
    assert application.backups.running and not application.window.context.jobs
    qtbot.waitUntil(lambda: not application.backups.running, timeout=60_000)
    type_flag("regretted"), press("Return")
    application.window.close()
    assert [backup.flags for backup in shelved_workspaces()[0]] == [2, 1]

    application = launch(path)
    menu(window := application.window, "Restore from a backup")
    (dialog := window.findChild(RestoreDialog)).listing.select(1)
    click(dialog, "Restore")
    qtbot.waitUntil(lambda: application.window is not window, timeout=60_000)
    [said] = messages()
    assert "Review is restored" in said and "Review before restoring.fairmark" in said
    assert application.window.context.workspace.path == path and application.window.context.item
    assert notes(path) == ["kept"]
    assert notes(path.with_stem("Review before restoring")) == ["kept", "regretted"]


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_workspace_is_reported_and_left_alone_and_its_backup_is_whole(
    path, launch, damage, tmp_path
):
    add_flag(path, "precious")
    back_up(path, with_items=True)
    DAMAGE[damage](path)
    before = path.read_bytes()
    launch(path)
    assert "Review.fairmark" in box().text() and "damaged" in box().text()
    assert "Restore from a backup…" in [button.text() for button in box().buttons()]
    restored = restore(latest_backup(path), tmp_path / "restored.fairmark")
    assert path.read_bytes() == before
    assert notes(restored.path) == ["precious"] and not restored.incomplete
    with Workspace(restored.path) as workspace:
        assert counts(workspace)["attempts"] == 3 and load_item(workspace, 3).key.answer == {"total": 5000}


def test_restoring_a_damaged_workspace_keeps_the_later_work_that_can_be_read(path, launch, qtbot):
    add_flag(path, "backed up")
    back_up(path, with_items=True)
    add_flag(path, "later")
    spoil_table(path, "item_row")
    before = path.read_bytes()
    application = launch(path)
    click(box(), "Restore from a backup")
    click((blank := application.window).findChild(RestoreDialog), "Restore")
    qtbot.waitUntil(lambda: application.window is not blank, timeout=60_000)
    assert "later work that could still be read" in messages()[0]
    assert notes(path) == ["backed up", "later"] and application.window.context.item
    assert path.with_stem("Review before restoring").read_bytes() == before


def test_work_on_a_workspace_too_large_to_copy_returns_with_its_items(path, monkeypatch, tmp_path):
    monkeypatch.setattr(making, "WHOLE_UP_TO_BYTES", 1000)
    add_flag(path, "precious")
    back_up(path, with_items=True)
    assert kinds(path) == ["work"]
    path.unlink()
    restored = restore(latest_backup(path), tmp_path / "restored.fairmark")
    assert restored.incomplete and restored.backup.sources == ("test.zip",)
    with Workspace(restored.path) as workspace:
        add_pack(workspace, *(entry(name) for name in "cba"))
        assert (reviewed_count(workspace, REVIEWER.id), item_count(workspace)) == (1, 3)
    assert notes(restored.path) == ["precious"]


def test_an_experts_damaged_workspace_is_restored_and_their_packet_fills_it_again(path, launch, qtbot):
    with Workspace(path) as workspace:
        give_out(workspace, listed("Expert"), count=3)
    [packet] = path.parent.glob("out/*")
    unpack(own := destination(read_packet(packet), REVIEWER), [packet])
    add_flag(own, "precious")
    back_up(own)
    os.truncate(own, 0)
    application = launch(packet)
    click(box(), "Restore from a backup")
    click((blank := application.window).findChild(RestoreDialog), "Restore")
    qtbot.waitUntil(lambda: application.window is not blank, timeout=60_000)
    assert "Import their files again" in messages()[0]
    unpack(destination(read_packet(packet), REVIEWER), [packet])
    assert counts(application.window.context.workspace)["instances"] == 3 and notes(own) == ["precious"]


def test_a_spoilt_byte_in_an_item_is_noticed_and_never_replaces_the_good_copy(path, tmp_path):
    add_flag(path, "precious")
    back_up(path, with_items=True)
    with Workspace(path) as workspace:
        add_pack(workspace, entry("d"))
        body = workspace.value(
            "SELECT body FROM content WHERE n = (SELECT content FROM item_row WHERE n = 1)"
        )
    spoil(path, path.read_bytes().index(body) + len(body) // 2, 1)
    with Workspace(path) as workspace, pytest.raises(Damaged):
        load_item(workspace, 1)
    with pytest.raises(Damaged, match=r"^Review\.fairmark is damaged"):
        back_up(path, with_items=True)
    with Workspace(restore(latest_backup(path), tmp_path / "restored.fairmark").path) as workspace:
        assert load_item(workspace, 1).instance.name == "a"


def test_spoilt_work_is_never_backed_up_over_good(path):
    add_flag(path, "precious")
    back_up(path)
    add_flag(path, "later")
    with closing(sqlite3.connect(path)) as db, db:
        db.execute("UPDATE record SET body = substr(body, 2) WHERE n = 1")
    with pytest.raises(Damaged):
        back_up(path)
    assert latest_backup(path).flags == 1


def test_a_damaged_backup_is_refused_and_writes_nothing(path):
    add_flag(path, "precious")
    back_up(path)
    spoil_table(latest_backup(path).file, "record")
    with pytest.raises(UserError, match="Choose an earlier one"):
        restore(latest_backup(path), path.with_stem("restored"))
    assert list(path.parent.iterdir()) == [path]


def test_a_new_workspace_in_an_old_ones_place_leaves_its_backups_alone(path, tmp_path):
    add_flag(path, "old")
    back_up(path, with_items=True)
    old = latest_backup(path)
    path.unlink()
    with Workspace(path, create=True) as workspace:
        add_pack(workspace, entry("z"))
    add_flag(path, "new")
    back_up(path, with_items=True)
    with Workspace(restore(old, tmp_path / "restored.fairmark").path) as workspace:
        assert workspace.column("SELECT name FROM item") == ["a", "b", "c"]
    assert notes(workspace.path) == ["old"]


def test_a_whole_copy_gives_way_to_someone_who_keeps_saving(path, monkeypatch):
    monkeypatch.setattr("data_store.workspace._COPIED_PAGES", 4)
    add_flag(path, "one")
    with Workspace(path) as busy, busy.waiting_at_most(0):
        back_up(path, True, lambda *_: keep(busy, "typing", os.urandom(8)))
    assert kinds(path) == ["work"]


def test_a_larger_workspace_is_backed_up_after_its_window_has_gone(path):
    add_flag(path, "precious")
    save_profile(REVIEWER)
    script = """
import sys
from PySide6.QtCore import QTimer
from reviewer_app.launch import main
from reviewer_app.window import backups
backups._COPIED_AT_ONCE_BYTES, watch = 0, backups.Backups.__init__
backups.Backups.__init__ = lambda *given: watch(*given) or QTimer.singleShot(0, given[1].window.close)
main()
"""
    assert python("-c", script, path).returncode == 0
    assert kinds(path) == ["whole", "work"] and latest_backup(path).flags == 1


def test_a_backup_that_fails_is_reported(path, launch):
    application = launch(path)
    type_flag("typed")
    shelf().write_text("in the way")
    application.window.close()
    assert "A backup could not be made" in messages()[0] and drafts(path) == ["typed"]


def test_a_newer_workspace_is_refused_by_name_and_left_alone(path, launch, capsys):
    with closing(sqlite3.connect(path)) as db:
        db.execute("PRAGMA user_version = 99")
    before = path.read_bytes()
    application = launch(path)
    with pytest.raises(SystemExit):
        run_command(["status", str(path)])
    for said in (messages()[0], capsys.readouterr().err):
        assert "Review.fairmark is in workspace format 99, from a newer Fairmark" in said
    assert path.read_bytes() == before and not application.window.context.item


def test_the_command_line_does_not_import_into_a_damaged_workspace(path, tmp_path, capsys):
    (traces := tmp_path / "t.jsonl").write_text('{"instance": "q", "messages": []}')
    spoil_table(path, "record")
    before = path.read_bytes()
    with pytest.raises(SystemExit):
        run_command(["import", str(path), str(traces)])
    assert "Review.fairmark is damaged" in capsys.readouterr().err and path.read_bytes() == before


def version(path):
    with closing(sqlite3.connect(path)) as db:
        return db.execute("PRAGMA user_version").fetchone()[0]


def test_a_migration_is_backed_up_first_and_the_backup_restores_in_the_new_format(
    path, tmp_path, monkeypatch
):
    add_flag(path, "precious")
    add_format(tmp_path, monkeypatch.setattr)
    assert notes(path) == ["precious"] and version(path) == migrations.FORMAT
    backup = latest_backup(path)
    assert (backup.kind, backup.flags) == ("upgrade", 1)
    path.unlink()
    with Workspace(restore(backup, path).path) as workspace:
        assert workspace.column("SELECT shout FROM item") == ["A", "B", "C"]
    assert notes(path) == ["precious"] and len(shelved_workspaces()) == 1
    assert version(backup.file) == migrations.FORMAT - 1


def test_a_migration_that_fails_or_cannot_be_backed_up_changes_nothing(path, tmp_path, monkeypatch):
    before = path.read_bytes()
    add_format(tmp_path, monkeypatch.setattr, SCRIPT + "DROP TABLE absent;\n")
    with pytest.raises(sqlite3.OperationalError):
        Workspace(path)
    shutil.rmtree(shelf())
    shelf().write_text("in the way")
    with pytest.raises(StoreUnavailable, match="so it was not upgraded"):
        Workspace(path)
    assert path.read_bytes() == before
