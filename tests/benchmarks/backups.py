"""Times a backup and a restore of people's work in a 2 GB workspace.

python -m tests.benchmarks.backups [MEGABYTES] [RECORDS]
"""

import os
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from data_store.backups.making import back_up
from data_store.backups.restoring import restore
from data_store.backups.shelf import latest_backup, shelf
from data_store.benchmark.content import packed
from data_store.records.ledger import change
from data_store.review.flags import FlagKind
from data_store.workspace import Workspace
from tests.made import REVIEWER, add_pack, entry
from tests.reviewer_app.panel.world import flag


@contextmanager
def timed(what):
    wall, processor = time.perf_counter(), time.process_time()
    yield
    print(f"{what}: {time.perf_counter() - wall:.2f} s, {time.process_time() - processor:.2f} s of CPU")


def fill(workspace, megabytes, records):
    """The bulk is padding, which a backup of work never reads."""
    add_pack(workspace, entry("a"))
    flag(
        workspace,
        REVIEWER.id,
        "a",
        FlagKind.UNFAIR,
        note="The guideline does not say which tail to use. " * 4,
    )
    padding = packed(os.urandom(10_000))
    with change(workspace, REVIEWER.id, "Fill"), workspace.transaction() as db:
        rows = [(padding,)] * (megabytes * 10**6 // len(padding))
        db.executemany("INSERT INTO content VALUES (NULL, 1, ?)", rows)
        db.executemany(
            """INSERT INTO record SELECT NULL, hex(randomblob(18)), hex(randomblob(18)), kind, subject,
               author, at, label, supersedes, body FROM record WHERE n = 1""",
            [()] * records,
        )


def main(megabytes=2000, records=20_000):
    with TemporaryDirectory() as folder:
        os.environ["FAIRMARK_HOME"] = folder
        with Workspace(path := Path(folder, "large.fairmark"), create=True) as workspace:
            fill(workspace, megabytes, records)
        print(f"{path.stat().st_size / 1e6:,.0f} MB, {records:,} flags")
        with timed("Back up"):
            back_up(path, with_items=True)
        with timed("Find nothing new"):
            back_up(path, with_items=True)
        print(f"Backups take {sum(file.stat().st_size for file in shelf().rglob('*.backup')) / 1e6:,.1f} MB")
        with timed("Restore"):
            restore(latest_backup(path), path.with_stem("restored"))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
