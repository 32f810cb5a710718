"""Records as they travel between workspaces. Taking some in is a set union, so order cannot matter."""

from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import Annotated

import msgspec

from data_store.records.record import PersonId
from data_store.workspace import Parameters, Workspace


class Line(msgspec.Struct, frozen=True):
    id: str
    thread: str
    kind: str
    subject: str
    author: PersonId
    at: Annotated[datetime, msgspec.Meta(tz=True)]
    label: str
    supersedes: tuple[str, ...]
    body: msgspec.Raw

    @property
    def text(self) -> str | None:
        """The body as it is stored. None withdraws the thread."""
        text = bytes(self.body).decode()
        return None if text == "null" else text


def lines(workspace: Workspace, where: str, parameters: Parameters = ()) -> list[Line]:
    """Superseded ones too, oldest first."""
    rows = workspace.rows(
        f"""SELECT id, thread, kind, subject, author, at, label, supersedes, coalesce(body, 'null')
            FROM record WHERE {where} ORDER BY n""",
        parameters,
    )
    decode = msgspec.json.Decoder(tuple[str, ...]).decode
    return [
        Line(
            id_,
            thread,
            kind,
            subject,
            author,
            datetime.fromisoformat(at),
            label,
            decode(over),
            msgspec.Raw(body),
        )
        for id_, thread, kind, subject, author, at, label, over, body in rows
    ]


def lines_in(workspace: Workspace, column: str, values: Iterable[str]) -> list[Line]:
    listed = msgspec.json.encode(list(values)).decode()
    return lines(workspace, f"{column} IN (SELECT value FROM json_each(?))", (listed,))


def take_lines(workspace: Workspace, given: Sequence[Line]) -> None:
    """Those that the workspace holds already are passed over."""
    rows = (
        (
            *(line.id, line.thread, line.kind, line.subject, line.author),
            *(line.at.isoformat(timespec="milliseconds"), line.label),
            *(msgspec.json.encode(line.supersedes).decode(), line.text),
        )
        for line in given
    )
    with workspace.transaction() as db:
        db.executemany("INSERT OR IGNORE INTO record VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?)", rows)
        db.executemany(
            "INSERT OR IGNORE INTO superseded VALUES (?)",
            ((id_,) for line in given for id_ in line.supersedes),
        )
