"""Damage is told as damage. tests/benchmarks/corruptions.py tries thousands of seeds."""

import sqlite3
from contextlib import closing

import pytest

from data_store.backups.making import back_up
from data_store.backups.restoring import restore
from data_store.backups.shelf import latest_backup
from data_store.examination import damage_in
from data_store.failures import Damaged
from reviewer_app.error_log import log_path
from reviewer_app.window import examiner
from tests.driving import messages
from tests.durability.corruption import GENERAL, pattern, through_commands, through_the_window, told
from tests.durability.helpers import add_flag, notes, python

SOUND_TO_SQLITE = (
    "UPDATE record SET at = replace(at, 'T', 'T<')",
    "UPDATE record SET body = replace(body, '\"item\"', '\"itdm\"')",
    "UPDATE record SET kind = 'flog' WHERE kind = 'flag'",
    "UPDATE attempt_row SET outcome = 'corrdct'",
    "UPDATE attempt_row SET turns = 'x'",
    "UPDATE attempt_row SET taker = 9",
    "UPDATE verdict_row SET body = replace(body, 'outcome', 'outcomd')",
    "UPDATE item_key SET content = 1",
    "UPDATE item_row SET key = 9",
    "ALTER TABLE item_key RENAME COLUMN margins TO marfins",
)


def alter(path, statement):
    with closing(sqlite3.connect(path)) as db, db:
        db.execute(statement)


@pytest.mark.parametrize(("through", "seeds"), [(through_commands, 4), (through_the_window, 6)])
def test_random_damage_never_gives_the_general_error(qapp, tmp_path, through, seeds):
    whole = pattern(tmp_path)
    assert not damage_in(tmp_path / "pattern.fairmark")
    said = [told(whole, seed, tmp_path, through) for seed in range(20, 20 + seeds)]
    assert not [each for each in said if GENERAL in each] and any("is damaged" in each for each in said)


@pytest.mark.parametrize("statement", SOUND_TO_SQLITE)
def test_damage_that_sqlite_passes_is_found_and_is_neither_copied_nor_restored(path, statement):
    add_flag(path, "precious")
    back_up(path, with_items=True)
    alter(path, statement)
    alter(path, "INSERT INTO source VALUES (NULL, 'later.zip', 'Test', NULL, '2030-01-01T00:00:00Z', 1)")
    assert damage_in(path)
    with pytest.raises(Damaged):
        back_up(path, with_items=True)
    restored = restore(latest_backup(path), path.with_stem("restored"))
    assert not damage_in(restored.path) and notes(restored.path) == ["precious"]


def test_damage_that_is_met_while_the_window_is_built_is_told(path, launch):
    alter(path, "UPDATE source SET pack = '{'")
    launch(path)
    assert all("Review.fairmark is damaged" in said for said in messages() or [""])


def test_a_command_tells_such_damage(path):
    alter(path, "UPDATE verdict_row SET body = '{'")
    said = through_commands(path)
    assert any("Review.fairmark is damaged" in line for line in said) and not log_path().exists()


def test_a_large_workspace_is_examined_behind_the_window(path, launch, qtbot, monkeypatch):
    monkeypatch.setattr(examiner, "GLANCED_UP_TO_BYTES", 0)
    application = launch(path)
    alter(path, "UPDATE attempt_row SET outcome = 'corrdct'")
    application.report(ValueError, ValueError("corrdct"), None)
    assert GENERAL in messages()[0]
    qtbot.waitUntil(lambda: bool(application.examiner.damage), timeout=60_000)
    assert any("Review.fairmark is damaged" in said for said in messages())


def test_a_fault_in_a_method_that_qt_calls_does_not_end_the_process():
    script = """
from PySide6.QtWidgets import QApplication, QWidget
from reviewer_app.window.overrides import guard_overrides
def faulty():
    return type("Faulty", (QWidget,), {"showEvent": lambda self, event: [][0]})
application, earlier = QApplication([]), faulty()
guard_overrides()
for kind in (earlier, faulty()):
    try:
        kind().show()
    except IndexError:
        pass
"""
    assert python("-c", script).returncode == 0
