"""Takes in one file, all or nothing, in short transactions that leave room for a reviewer's own."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field

import filelock
import msgspec

from data_store.benchmark.content import as_json, packed
from data_store.benchmark.items import load_item
from data_store.benchmark.marks import settle_key, settle_verdict
from data_store.benchmark.matching import Matcher
from data_store.benchmark.rows import SOURCED_TABLES, Writer, add_source
from data_store.failures import StoreUnavailable
from data_store.home import home
from data_store.workspace import Workspace
from task_packs.importers.fitting import fitted
from task_packs.model.entries import Entry, Marked, Source
from task_packs.model.exhibits import Prose, tables_of
from task_packs.model.identity import AttemptId, digest
from task_packs.model.progress import Progress, quiet
from task_packs.scoring.marking import mark

_BATCH_ENTRIES = 400
_BATCH_BYTES = 4_000_000


@dataclass
class Added:
    items: int = 0
    attempts: int = 0
    keys: int = 0
    """Revised keys for items already there."""
    verdicts: int = 0
    """New scores for attempts already there."""
    known_items: int = 0
    known_attempts: int = 0
    notes: list[str] = field(default_factory=list)

    @property
    def anything(self) -> bool:
        return bool(self.items or self.attempts or self.keys or self.verdicts)


def take_in(workspace: Workspace, source: Source, progress: Progress = quiet) -> Added:
    with _only_import(workspace, progress):
        _clear_unfinished(workspace)
        # A batch that outgrew the cache would lock readers out long before its commit.
        workspace.rows("PRAGMA cache_size = -48000")
        try:
            intake, read = _Intake(workspace, source), 0
            for batch in _batches(source.entries):
                intake.write(batch)
                read += len(batch)
                progress(f"Importing {source.name}", read, source.total)
            return intake.finish()
        except BaseException:
            # Where the disk itself failed, the rows stay hidden and the next import clears them.
            with suppress(StoreUnavailable):
                _clear_unfinished(workspace)
            raise


class _Intake:
    def __init__(self, workspace: Workspace, source: Source) -> None:
        self._workspace, self._source, self._added = workspace, source, Added()
        self._authored, self._matcher = source.pack is not None, Matcher(workspace, source)
        self._revised_keys: dict[int, int] = {}
        self._revised_verdicts: list[int] = []
        self._differing_attempts = self._differing_references = self._outdated_keys = 0
        with workspace.transaction() as db:
            self._n = add_source(db, source.name, source.format, source.pack, done=False)
        self._writer = Writer(db, self._n)

    def write(self, batch: list[tuple[Entry, list[bytes]]]) -> None:
        with self._own_transaction():
            for entry, bodies in batch:
                item, authored = self._item(entry)
                for marked, body in zip(entry.attempts, bodies, strict=True):
                    self._attempt(item, authored, marked, body)

    def finish(self) -> Added:
        workspace, added = self._workspace, self._added
        added.notes += self._matcher.notes()
        with self._own_transaction():
            workspace.rows("UPDATE source SET done = 1 WHERE n = ?", (self._n,))
            for verdict in self._revised_verdicts:
                settle_verdict(workspace, verdict)
            for item, key in self._revised_keys.items():
                workspace.rows(
                    "UPDATE item_row SET authored = authored OR ? WHERE n = ?", (self._authored, item)
                )
                settle_key(workspace, self._n, item, key)
            added.keys, added.verdicts = len(self._revised_keys), len(self._revised_verdicts)
            if not added.anything:
                workspace.rows("DELETE FROM source WHERE n = ?", (self._n,))
        added.notes += self._source.notes
        if self._differing_attempts:
            added.notes.append(
                f"{self._differing_attempts:,} attempts have the run and id of a stored one but another "
                "answer or ending. Both are kept."
            )
        if self._differing_references:
            added.notes.append(
                f"{self._differing_references:,} items came with a different reference answer from the one "
                "stored. The newer is shown, and each source's own scores are kept."
            )
        if self._outdated_keys:
            added.notes.append(
                f"Keys that have been revised since were left as revised: {self._outdated_keys:,}."
            )
        return added

    @contextmanager
    def _own_transaction(self) -> Iterator[None]:
        with self._workspace.transaction():
            # The lock file cannot hold off another computer on a shared drive.
            if not self._workspace.value("SELECT 1 FROM source WHERE n = ?", (self._n,)):
                raise StoreUnavailable("Another import into this workspace began. Try again when it ends.")
            yield

    def _item(self, entry: Entry) -> tuple[int, bool]:
        workspace, instance, key = self._workspace, entry.instance, entry.key
        n = self._matcher.item(entry)
        if n is None:
            n = self._writer.item(instance, authored=self._authored)
            workspace.rows("UPDATE item_row SET key = ? WHERE n = ?", (self._writer.key(n, instance, key), n))
            self._added.items += 1
            return n, self._authored
        self._added.known_items += not entry.attempts
        [(authored, current, answer, known_key)] = workspace.rows(
            """SELECT i.authored, k.n, k.answer, (SELECT n FROM item_key WHERE item = i.n AND revision = ?)
               FROM item_row i JOIN item_key k ON k.n = i.key WHERE i.n = ?""",
            (key.revision, n),
        )
        # A trace's reference never displaces an authored key, and a file without one displaces nothing.
        if not known_key and key.answer and (self._authored or not authored):
            self._revised_keys[n] = self._writer.key(n, instance, key)
            self._differing_references += not self._authored and answer not in ("{}", as_json(key.answer))
        elif known_key and self._authored:
            self._return_to(n, known_key, current)
        return n, bool(authored)

    def _return_to(self, item: int, key: int, current: int) -> None:
        """A file that was edited back brings its earlier key back. An older file does not."""
        newest_from = (
            "SELECT s.name FROM item_key k JOIN source s ON s.n = k.source WHERE item = ? ORDER BY k.n DESC"
        )
        if key == current:
            self._revised_keys.pop(item, None)
        elif self._workspace.value(newest_from, (item,)) == self._source.name:
            self._revised_keys[item] = key
        else:
            self._outdated_keys += 1

    def _attempt(self, item: int, authored: bool, marked: Marked, body: bytes) -> None:
        stored = load_item(self._workspace, item) if authored else None
        if stored and not self._authored:
            marked = fitted(stored.instance.form, stored.key, marked)
            body = packed(marked.attempt)
        attempt, verdicts = marked.attempt, marked.verdicts
        find = "SELECT n, item, ending, answer FROM attempt_row WHERE id = ?"
        known = self._workspace.rows(find, (attempt.id,))
        if known and (known[0][1], known[0][2], msgspec.json.decode(known[0][3])) != (
            told_apart := (item, attempt.ending.value, msgspec.json.decode(as_json(attempt.answer)))
        ):
            item_id = self._workspace.value("SELECT id FROM item_row WHERE n = ?", (item,))
            attempt = msgspec.structs.replace(
                attempt, id=AttemptId(digest(attempt.id, item_id, told_apart[1:]))
            )
            known = self._workspace.rows(find, (attempt.id,))
            self._differing_attempts += not known
        if known:
            self._rescore(known[0][0], marked)
            return
        if stored and not verdicts:
            verdicts = mark(stored.instance, stored.key, attempt)
        self._writer.attempt(item, attempt, body, verdicts)
        self._added.attempts += 1

    def _rescore(self, attempt: int, marked: Marked) -> None:
        """A log scored after its run brings new verdicts for attempts already stored."""
        self._added.known_attempts += 1
        stored = self._workspace.column("SELECT body FROM verdict_row WHERE attempt = ?", (attempt,))
        for place, verdict in enumerate(marked.verdicts):
            if as_json(verdict) not in stored:
                self._revised_verdicts.append(self._writer.verdict(attempt, verdict, deciding=place == 0))


def _batches(entries: Iterable[Entry]) -> Iterator[list[tuple[Entry, list[bytes]]]]:
    batch, size, counted = [], 0, set[str]()
    for entry in entries:
        bodies = [packed(marked.attempt) for marked in entry.attempts]
        batch.append((entry, bodies))
        size += sum(map(len, bodies))
        for exhibit in entry.instance.exhibits:
            if exhibit.hash not in counted and not isinstance(exhibit, Prose):
                counted.add(exhibit.hash)
                size += sum(8 * len(table.rows) * len(table.columns) for table in tables_of(exhibit))
        if len(batch) >= _BATCH_ENTRIES or size >= _BATCH_BYTES:
            yield batch
            batch, size, counted = [], 0, set()
    yield batch


@contextmanager
def _only_import(workspace: Workspace, progress: Progress) -> Iterator[None]:
    lock = filelock.FileLock(home() / "locks" / f"{digest(str(workspace.path))}.lock")
    while not lock.is_locked:
        try:
            lock.acquire(timeout=0.2)
        except filelock.Timeout:
            progress("Waiting for another import to finish", 0, 0)
    try:
        yield
    finally:
        lock.release()


def _clear_unfinished(workspace: Workspace) -> None:
    if not workspace.value("SELECT 1 FROM source WHERE NOT done"):
        return
    with workspace.transaction() as db:
        for table in SOURCED_TABLES:
            db.execute(f"DELETE FROM {table} WHERE source IN (SELECT n FROM source WHERE NOT done)")
        db.execute("DELETE FROM taker WHERE n NOT IN (SELECT taker FROM attempt_row)")
        db.execute("DELETE FROM source WHERE NOT done")
