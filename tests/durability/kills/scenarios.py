"""What a process is doing when it is killed, and what must be true of its workspace afterwards."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from typing import ClassVar

import pytest

from data_store import migrations
from data_store.backups.restoring import restore
from data_store.backups.shelf import latest_backup
from data_store.benchmark.counts import counts
from data_store.records.ledger import standing
from data_store.review.flags import Flag, FlagKind
from data_store.review.reviews import Review
from data_store.sittings.answering import OpenPaper
from data_store.sittings.sitting import Response, Workings
from data_store.sittings.states import states
from data_store.workspace import Workspace
from reviewer_app.importing.paths import import_paths
from reviewer_app.upkeep import upkeep
from tests.durability.helpers import FIXTURES, add_flag, drafts, notes
from tests.durability.second_format import add_format
from tests.fixtures.reading import everything
from tests.made import REVIEWER, add_pack, entry
from tests.reviewer_app.panel.world import Expert, flag, give_out, listed
from tests.reviewer_app.sittings.helpers import dealt

NAMES = [f"item{number}" for number in range(60)]


class Scenario:
    seconds: ClassVar[float | None] = None
    """How long it is left to work, if it never ends by itself."""
    commits: ClassVar[int]
    """It makes at least this many."""

    def prepare(self, workspace):
        add_pack(workspace, *(entry(name, answers={"m": 5000}) for name in NAMES))
        upkeep(workspace.path)

    def words(self, path):
        return [path]

    def look(self, path):
        """At the files as they were left, before anything has opened them."""

    def check(self, path, shown):
        """`shown` holds the lines that the process printed."""
        raise NotImplementedError


def said(shown, verb):
    return [line.split()[1] for line in shown if line.startswith(f"{verb} ")]


class Flagging(Scenario):
    seconds, commits = 1.5, 10

    def check(self, path, shown):
        raised, flagged = notes(path), said(shown, "flagged")
        assert raised[: len(flagged)] == flagged and len(raised) <= len(flagged) + 1
        assert set(said(shown, "typed")) <= {*raised, *drafts(path)}
        with Workspace(path) as workspace:
            judged = {record.body.item for record in standing(workspace, Review)}
            assert judged == {record.body.item for record in standing(workspace, Flag)}


class Sitting(Scenario):
    seconds, commits = 2.0, 10

    def prepare(self, workspace):
        dealt(workspace, *map(entry, NAMES), minutes={"T-1": 30})
        upkeep(workspace.path)

    def check(self, path, shown):
        with Workspace(path) as workspace:
            given = [str(round(record.body.answer["total"])) for record in standing(workspace, Response)]
            answered = said(shown, "answered")
            assert given[: len(answered)] == answered and len(given) <= len(answered) + 1
            assert len(standing(workspace, Workings)) == len(given)
            with OpenPaper(workspace, REVIEWER, states(workspace)[0].sitting.id) as paper:
                draft = paper.open_next().draft
            for number in set(said(shown, "typed")) - set(given):
                assert draft.answer == {"total": int(number)}


class Import(Scenario):
    commits = 5
    ATTEMPTS = 1700

    def prepare(self, workspace):
        super().prepare(workspace)
        add_flag(workspace.path, "earlier")
        talk = ([{"role": "user", "content": f"Q{n} wombat " * 40}] for n in range(self.ATTEMPTS))
        lines = (json.dumps({"instance": f"q{n}", "messages": each}) for n, each in enumerate(talk))
        workspace.path.with_name("traces.jsonl").write_text("\n".join(lines), encoding="utf-8")

    def words(self, path):
        return ["import", path, path.with_name("traces.jsonl")]

    def check(self, path, shown):
        whole = len(NAMES) + self.ATTEMPTS
        with Workspace(path) as workspace:
            now = counts(workspace)
            assert now["attempts"] == now["instances"]
            assert now["attempts"] == whole or (now["attempts"] == len(NAMES) and not shown)
            import_paths(path, [path.with_name("traces.jsonl")])
            upkeep(path)
            assert workspace.value("SELECT count(*) FROM attempt_row") == whole
            assert workspace.value("SELECT count(*) FROM attempt_text('wombat')") == self.ATTEMPTS
            workspace.rows("INSERT INTO attempt_text (attempt_text) VALUES ('integrity-check')")
        assert notes(path) == ["earlier"]


class LargeImport(Import):
    """As a large file is taken in: read ahead by one process, and indexed in pieces by others."""

    commits = 8


class Merge(Scenario):
    commits = 1
    EXPERTS, FLAGS = 6, 40

    def prepare(self, workspace):
        super().prepare(workspace)
        folder, names = workspace.path.parent, [f"Expert {number}" for number in range(self.EXPERTS)]
        give_out(workspace, listed(*names), count=self.FLAGS, overlap=self.EXPERTS)
        (folder / "returned").mkdir()
        for name in names:
            expert = Expert(folder.parent, name)
            with expert.opens(next((folder / "out").glob(f"{name}*"))) as (own, me):
                with own.transaction():
                    for item in own.column("SELECT name FROM item"):
                        flag(own, me, item, FlagKind.UNFAIR, note=name)
                sent = expert.sends(own)
            sent.rename(folder / "returned" / sent.name)

    def words(self, path):
        return ["import", path, path.with_name("returned")]

    def check(self, path, shown):
        merged = notes(path)
        assert all(merged.count(name) == self.FLAGS for name in set(merged))
        assert len(merged) == self.EXPERTS * self.FLAGS or not shown
        import_paths(path, [path.with_name("returned")])
        assert len(notes(path)) == self.EXPERTS * self.FLAGS


class Migration(Scenario):
    """Of the first format's fixture: every real migration, and then a long one that the test supplies."""

    commits = 1

    def prepare(self, workspace):
        workspace.close()
        shutil.copyfile(FIXTURES / "workspace.fairmark", workspace.path)
        self.before, self.schema = workspace.path.read_bytes(), tables(workspace.path)

    def words(self, path):
        return ["status", path]

    def look(self, path):
        if path.read_bytes() != self.before or Path(f"{path}-journal").exists():
            assert latest_backup(path), "the upgrade began with no backup"

    def check(self, path, shown):
        assert tables(path)[0] == migrations.FORMAT + 1 or (tables(path) == self.schema and not shown)
        stored = json.loads((FIXTURES / "contents.json").read_text("utf-8"))["workspace.fairmark"]
        with pytest.MonkeyPatch.context() as patch:
            add_format(path.parent, patch.setattr)
            with Workspace(path) as workspace:
                assert workspace.value("SELECT count(*) FROM filler") == 20000
                assert not workspace.value("SELECT 1 FROM item WHERE shout IS NOT upper(name)")
                assert everything(workspace) == stored
            assert tables(latest_backup(path).file) == self.schema
            path.unlink()
            with Workspace(restore(latest_backup(path), path).path) as workspace:
                assert everything(workspace) == stored


def tables(path):
    with closing(sqlite3.connect(path)) as db:
        return db.execute("PRAGMA user_version").fetchone()[0], {*db.execute("SELECT sql FROM sqlite_master")}


SCENARIOS = {
    kind.__name__.lower(): kind() for kind in (Flagging, Sitting, Import, LargeImport, Merge, Migration)
}
