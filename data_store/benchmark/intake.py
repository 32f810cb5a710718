"""Takes in one file, all or nothing, in short transactions that leave room for a reviewer's own."""

import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field

import filelock
import msgspec
from msgspec.structs import replace

from data_store.benchmark.content import as_json
from data_store.benchmark.items import load_item
from data_store.benchmark.marks import settle_key, settle_verdict
from data_store.benchmark.matching import Matcher
from data_store.benchmark.packing import PackedAttempt, PackedEntry
from data_store.benchmark.rows import SOURCED_TABLES, Writer, add_source
from data_store.failures import StoreUnavailable
from data_store.home import home
from data_store.workspace import Workspace
from task_packs.importers.fitting import fitted
from task_packs.model.attempts import Attempt
from task_packs.model.entries import Source
from task_packs.model.exhibits import Prose, tables_of
from task_packs.model.identity import AttemptId, digest
from task_packs.model.progress import Progress, quiet
from task_packs.model.verdicts import Verdict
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


def take_in(
    workspace: Workspace,
    source: Source,
    progress: Progress = quiet,
    entries: Iterable[PackedEntry] | None = None,
) -> Added:
    """`entries` stands for the source's own, where they have been packed elsewhere."""
    with _only_import(workspace, progress):
        clear_unfinished(workspace)
        # A batch that outgrew the cache would lock readers out long before its commit.
        workspace.rows("PRAGMA cache_size = -48000")
        try:
            intake, read = _Intake(workspace, source), 0
            for batch in _batches(entries or map(PackedEntry.of, source.entries)):
                intake.write(batch)
                read += len(batch)
                progress(f"Importing {source.name}", read, source.total)
            return intake.finish()
        except BaseException:
            # Where the disk itself failed, the rows stay hidden and the next import clears them.
            with suppress(StoreUnavailable):
                clear_unfinished(workspace)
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
        self._unread: set[int] = set()
        """Items with rows that the writer may still hold."""

    def write(self, batch: list[PackedEntry]) -> None:
        items = [entry.instance.item_id for entry in batch]
        attempts = [attempt.head.id for entry in batch for attempt in entry.attempts]
        with self._own_transaction() as db, Writer(db, self._n) as self._writer:
            self._items = self._numbers("item_row", items)
            self._attempts = self._numbers("attempt_row", attempts)
            for entry in batch:
                item, authored = self._item(entry)
                for attempt in entry.attempts:
                    self._attempt(item, authored, attempt)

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
    def _own_transaction(self) -> Iterator[sqlite3.Connection]:
        with self._workspace.transaction() as db:
            # The lock file cannot hold off another computer on a shared drive.
            if not self._workspace.value("SELECT 1 FROM source WHERE n = ?", (self._n,)):
                raise StoreUnavailable("Another import into this workspace began. Try again when it ends.")
            yield db

    def _numbers(self, table: str, ids: Sequence[str]) -> dict[str, int]:
        query = f"SELECT id, n FROM {table} WHERE id IN (SELECT value FROM json_each(?))"
        return dict(self._workspace.rows(query, (as_json(ids),)))

    def _make_readable(self, item: int) -> None:
        if item in self._unread:
            self._writer.flush()
            self._unread.clear()

    def _item(self, entry: PackedEntry) -> tuple[int, bool]:
        workspace, instance, key = self._workspace, entry.instance, entry.key
        n = self._matcher.item(entry, self._items.get(instance.item_id))
        if n is None:
            n = self._items[instance.item_id] = self._writer.item(instance, key, authored=self._authored)
            self._unread.add(n)
            self._added.items += 1
            return n, self._authored
        self._added.known_items += not entry.attempts
        self._make_readable(n)
        [(authored, current, answer, known_key)] = workspace.rows(
            """SELECT i.authored, k.n, k.answer, (SELECT n FROM item_key WHERE item = i.n AND revision = ?)
               FROM item_row i JOIN item_key k ON k.n = i.key WHERE i.n = ?""",
            (key.revision, n),
        )
        # A trace's reference never displaces an authored key, and a file without one displaces nothing.
        if not known_key and key.answer and (self._authored or not authored):
            self._revised_keys[n] = self._writer.key(n, instance, key)
            self._unread.add(n)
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

    def _attempt(self, item: int, authored: bool, new: PackedAttempt) -> None:
        stored, whole, path = None, None, self._workspace.path
        if authored:
            self._make_readable(item)
            stored = load_item(self._workspace, item)
        if stored and not self._authored:
            whole = fitted(stored.instance.form, stored.key, new.whole(path))
            new = PackedAttempt.of(whole)
        if known := self._attempts.get(new.head.id):
            self._writer.flush()
            if other_id := self._told_apart(item, new.head, known):
                new = replace(new, head=replace(new.head, id=other_id))
                known = self._numbers("attempt_row", [other_id]).get(other_id)
                self._differing_attempts += not known
        if known:
            self._rescore(known, new.verdicts)
            return
        if stored and not new.verdicts:
            attempt = (whole or new.whole(path)).attempt
            new = replace(new, verdicts=mark(stored.instance, stored.key, attempt))
        self._attempts[new.head.id] = self._writer.attempt(item, new)
        self._added.attempts += 1

    def _told_apart(self, item: int, attempt: Attempt, known: int) -> AttemptId | None:
        """Another id, for an attempt that shares a stored one's id but not its item, ending or answer."""
        [(its_item, ending, answer)] = self._workspace.rows(
            "SELECT item, ending, answer FROM attempt_row WHERE n = ?", (known,)
        )
        result = (attempt.ending.value, msgspec.json.decode(as_json(attempt.answer)))
        if (its_item, ending, msgspec.json.decode(answer)) == (item, *result):
            return None
        item_id = self._workspace.value("SELECT id FROM item_row WHERE n = ?", (item,))
        return AttemptId(digest(attempt.id, item_id, result))

    def _rescore(self, attempt: int, verdicts: tuple[Verdict, ...]) -> None:
        """A log scored after its run brings new verdicts for attempts already stored."""
        self._added.known_attempts += 1
        stored = self._workspace.column("SELECT body FROM verdict_row WHERE attempt = ?", (attempt,))
        for place, verdict in enumerate(verdicts):
            if as_json(verdict) not in stored:
                self._revised_verdicts.append(self._writer.verdict(attempt, verdict, deciding=place == 0))


def _batches(entries: Iterable[PackedEntry]) -> Iterator[list[PackedEntry]]:
    batch, size, counted = [], 0, set[str]()
    for entry in entries:
        batch.append(entry)
        size += sum(len(attempt.body) for attempt in entry.attempts)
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


def clear_unfinished(workspace: Workspace) -> None:
    if not workspace.value("SELECT 1 FROM source WHERE NOT done"):
        return
    with workspace.transaction() as db:
        for table in SOURCED_TABLES:
            db.execute(f"DELETE FROM {table} WHERE source IN (SELECT n FROM source WHERE NOT done)")
        db.execute("DELETE FROM taker WHERE n NOT IN (SELECT taker FROM attempt_row)")
        db.execute("DELETE FROM source WHERE NOT done")
