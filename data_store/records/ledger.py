"""Appending records, and reading those that stand."""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple, TypeVar

import msgspec

from data_store.records.record import Body, PersonId, Record, new_id, now
from data_store.workspace import Workspace

B = TypeVar("B", bound=Body)


class Content(NamedTuple):
    kind: str
    subject: str
    body: str | None


@dataclass
class Change:
    """One user action. It keeps what each thread held before, so that it can be undone."""

    workspace: Workspace
    author: PersonId
    label: str
    before: dict[str, Content] = field(default_factory=dict)
    take_back: "Callable[[Change], None] | None" = None
    """Reverses what it did outside the records, such as to a key, as part of the change that it is given."""

    def put(self, body: Body, *, thread: str | None = None) -> str:
        """Starts a thread, or supersedes all that stands in the one named. Returns the thread."""
        thread = thread or new_id()
        self._append(thread, Content(body.KIND, body.subject, msgspec.json.encode(body).decode()))
        return thread

    def withdraw(self, thread: str) -> None:
        for kind, subject in self.workspace.rows(
            "SELECT kind, subject FROM standing WHERE thread = ? LIMIT 1", (thread,)
        ):
            self._append(thread, Content(kind, subject, None))

    def reverse(self, earlier: "Change") -> None:
        if earlier.take_back:
            earlier.take_back(self)
        for thread, content in earlier.before.items():
            # An undo must not bury an edit that someone else has made since.
            self._append(thread, content, only_own=True)

    def _append(self, thread: str, content: Content, *, only_own: bool = False) -> None:
        heads = self.workspace.rows(
            "SELECT id, kind, subject, body FROM head WHERE thread = ? AND (author = ? OR NOT ?) ORDER BY n",
            (thread, self.author, only_own),
        )
        self.before.setdefault(thread, Content(*heads[-1][1:]) if heads else content._replace(body=None))
        superseded = [head[0] for head in heads]
        with self.workspace.transaction() as db:
            db.execute(
                "INSERT INTO record (id, thread, author, at, label, supersedes, kind, subject, body)"
                " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
                (new_id(), thread, self.author, now(), self.label, json.dumps(superseded), *content),
            )
            db.executemany("INSERT OR IGNORE INTO superseded VALUES (?)", zip(superseded))


@contextmanager
def change(workspace: Workspace, author: PersonId, label: str) -> Iterator[Change]:
    """One transaction. The label also reads "Undo Raise flag"."""
    with workspace.transaction():
        yield Change(workspace, author, label)


def standing(workspace: Workspace, kind: type[B], *subjects: str, thread: str = "") -> list[Record[B]]:
    """Records neither superseded nor withdrawn, in the order that their threads began."""
    about = "AND subject IN (SELECT value FROM json_each(:subjects))" if subjects else ""
    about += " AND thread = :thread" if thread else ""
    rows = workspace.rows(
        f"""SELECT id, thread, author, at, body, (SELECT count(*) > 1 FROM head WHERE thread = s.thread)
            FROM standing s WHERE kind = :kind {about}
            ORDER BY (SELECT min(n) FROM record WHERE thread = s.thread), n""",
        {"kind": kind.KIND, "subjects": json.dumps(subjects), "thread": thread},
    )
    return [
        Record(id_, of, author, datetime.fromisoformat(at), msgspec.json.decode(body, type=kind), bool(two))
        for id_, of, author, at, body, two in rows
    ]
