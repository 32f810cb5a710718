"""Adds attempts and verdicts to items that the workspace already holds, and corrects keys."""

from collections.abc import Iterable

from data_store.benchmark.attempts import attempt_heads, load_attempt, stored_attempts
from data_store.benchmark.items import Item, load_item
from data_store.benchmark.packing import PackedAttempt
from data_store.benchmark.rows import Writer, add_source
from data_store.workspace import Workspace
from task_packs.model.attempts import Attempt
from task_packs.model.entries import Marked
from task_packs.model.identity import AttemptId
from task_packs.model.keys import Key
from task_packs.model.verdicts import Verdict
from task_packs.scoring.marking import mark


def add_attempts(workspace: Workspace, origin: str, made: Iterable[tuple[Item, Attempt]]) -> int:
    """Marks and stores, in one transaction, those not stored yet. Returns how many that was."""
    ready = [
        (item.n, PackedAttempt.of(Marked(new, mark(item.instance, item.key, new)))) for item, new in made
    ]
    with workspace.transaction() as db:
        known = stored_attempts(workspace, (new.head.id for _, new in ready))
        fresh = {new.head.id: (item, new) for item, new in ready if new.head.id not in known}
        if fresh:
            with Writer(db, add_source(db, origin, "Attempts", None, done=True)) as writer:
                for item, new in fresh.values():
                    writer.attempt(item, new)
    return len(fresh)


def drop_attempt(workspace: Workspace, attempt_id: AttemptId) -> None:
    """Only for one that is made from records, and is about to be made again."""
    with workspace.transaction() as db:
        db.execute(
            "DELETE FROM verdict_row WHERE attempt = (SELECT n FROM attempt_row WHERE id = ?)", (attempt_id,)
        )
        db.execute("DELETE FROM attempt_row WHERE id = ?", (attempt_id,))


def add_verdict(workspace: Workspace, attempt_id: AttemptId, verdict: Verdict, *, deciding: bool) -> None:
    """The same scorer's earlier verdict is kept, as history."""
    with workspace.transaction() as db:
        source = add_source(db, verdict.scorer, "Verdicts", None, done=True)
        _put_verdict(workspace, source, attempt_id, verdict, deciding=deciding)


def correct_key(workspace: Workspace, item: Item, key: Key, origin: str) -> None:
    with workspace.transaction() as db:
        source = add_source(db, origin, "Key correction", item.pack, done=True)
        known = workspace.value(
            "SELECT n FROM item_key WHERE item = ? AND revision = ?", (item.n, key.revision)
        )
        with Writer(db, source) as writer:
            n = known or writer.key(item.n, item.instance, key)
        settle_key(workspace, source, item.n, n)


def settle_verdict(workspace: Workspace, n: int) -> None:
    """Makes a stored verdict its scorer's current one."""
    with workspace.transaction() as db:
        attempt, scorer, deciding, outcome, score = db.execute(
            "SELECT attempt, scorer, deciding, outcome, score FROM verdict_row WHERE n = ?", (n,)
        ).fetchone()
        others = "attempt = ? AND n <> ?"
        db.execute(f"UPDATE verdict_row SET current = 0 WHERE {others} AND scorer = ?", (attempt, n, scorer))
        if deciding:
            db.execute(f"UPDATE verdict_row SET deciding = 0 WHERE {others}", (attempt, n))
            db.execute("UPDATE attempt_row SET outcome = ?, score = ? WHERE n = ?", (outcome, score, attempt))


def settle_key(workspace: Workspace, source: int, n: int, key: int) -> None:
    """Makes a stored key current, and marks again what Fairmark marked. Sources' own scores stay."""
    with workspace.transaction() as db:
        db.execute("UPDATE item_row SET key = ? WHERE n = ?", (key, n))
        item = load_item(workspace, n)
        for head in attempt_heads(workspace, n):
            if head.verdicts[0].scorer_version if head.verdicts else item.authored:
                for place, verdict in enumerate(
                    mark(item.instance, item.key, load_attempt(workspace, head.id))
                ):
                    _put_verdict(workspace, source, head.id, verdict, deciding=place == 0)


def _put_verdict(
    workspace: Workspace, source: int, attempt_id: AttemptId, verdict: Verdict, *, deciding: bool
) -> None:
    attempt = int(workspace.value("SELECT n FROM attempt_row WHERE id = ?", (attempt_id,)))
    with workspace.transaction() as db, Writer(db, source) as writer:
        n = writer.verdict(attempt, verdict, deciding=deciding)
    settle_verdict(workspace, n)
