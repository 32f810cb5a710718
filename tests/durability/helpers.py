"""Steps that the tests of lost work share."""

import os
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

from PySide6.QtWidgets import QApplication, QMessageBox

from data_store.benchmark.items import load_item
from data_store.benchmark.subjects import reaches
from data_store.records.ledger import change, standing
from data_store.review.drafts import FlagDraft, kept_drafts, save_flag
from data_store.review.flags import Flag, FlagKind
from data_store.workspace import Workspace
from tests.driving import press, write
from tests.made import REVIEWER

FIXTURES = Path(__file__).parents[1] / "fixtures" / "workspace-1-pack-1-packet-1"


def python(*words, **environment):
    command, root = [sys.executable, *map(str, words)], Path(__file__).parents[2]
    return subprocess.run(command, cwd=root, env=os.environ | environment, capture_output=True)


def add_flag(path, note):
    with Workspace(path) as workspace, change(workspace, REVIEWER.id, "Raise flag") as made:
        item = load_item(workspace, 1)
        reach = reaches(item.instance, item.key)[0]
        kind = FlagKind.UNFAIR
        save_flag(
            made, FlagDraft(item=item.id, key_revision=item.key.revision, reach=reach, kind=kind, note=note)
        )


def type_flag(note):
    press("F", "1")
    write(note)


def notes(path):
    with Workspace(path) as workspace:
        return [record.body.note for record in standing(workspace, Flag)]


def drafts(path):
    with Workspace(path) as workspace:
        return [draft.note for draft in kept_drafts(workspace, REVIEWER.id)]


def box():
    [shown] = [w for w in QApplication.topLevelWidgets() if isinstance(w, QMessageBox) and w.isVisible()]
    return shown


def spoil_table(path, table):
    """Overwrites the page at which the table begins."""
    with closing(sqlite3.connect(path)) as db:
        [(page,)] = db.execute("SELECT rootpage FROM sqlite_master WHERE name = ?", (table,))
    spoil(path, (page - 1) * 4096, 4096)


def spoil(path, start, length):
    with path.open("rb+") as file:
        file.seek(start)
        file.write(b"\xaa" * length)
