"""Times a backup and a restore of people's work and a run's attempts in a 2 GB workspace.

python -m tests.benchmarks.backups [MEGABYTES] [RECORDS] [ATTEMPTS]
"""

import os
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from msgspec.structs import replace

from data_store.backups.making import back_up
from data_store.backups.restoring import restore
from data_store.backups.shelf import latest_backup, shelf
from data_store.benchmark.content import packed
from data_store.benchmark.items import load_item
from data_store.benchmark.marks import add_attempts
from data_store.records.ledger import change
from data_store.review.flags import FlagKind
from data_store.workspace import Workspace
from task_packs.model.attempts import Step
from tests.made import REVIEWER, add_pack, attempt, entry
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


def run(path, numbers):
    """Each attempt is stored by itself, as a model's are, and takes about 5 KB."""
    with Workspace(path) as workspace, workspace.transaction():
        item = load_item(workspace, 1)
        for number in numbers:
            made = replace(
                attempt("a", "m", 5000), id=str(number), steps=(Step("assistant", os.urandom(5000).hex()),)
            )
            add_attempts(workspace, "m", [(item, made)])


def main(megabytes=2000, records=20_000, attempts=7000):
    with TemporaryDirectory() as folder:
        os.environ["FAIRMARK_HOME"] = folder
        with Workspace(path := Path(folder, "large.fairmark"), create=True) as workspace:
            fill(workspace, megabytes, records)
        print(f"{path.stat().st_size / 1e6:,.0f} MB, {records:,} flags")
        with timed("Back up"):
            back_up(path, with_items=True)
        with timed("Find nothing new"):
            back_up(path, with_items=True)
        for numbers in (range(attempts), range(attempts, attempts + 100)):
            run(path, numbers)
            with timed(f"Back up {len(numbers):,} new attempts"):
                back_up(path)
        print(f"Backups take {sum(file.stat().st_size for file in shelf().rglob('*.backup')) / 1e6:,.1f} MB")
        with timed("Restore"):
            restore(latest_backup(path), path.with_stem("restored"))
        path.unlink()
        with timed("Restore it once it is lost"):
            restore(latest_backup(path), path)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
