"""A sitting's own records, held in memory in case its workspace has to be rebuilt from an older backup."""

import json
from typing import Any

from data_store.records.record import PersonId
from data_store.workspace import Workspace

_COLUMNS = "id, thread, kind, subject, author, at, label, supersedes, body"


class Spare:
    def __init__(self, workspace: Workspace, person: PersonId, sitting_id: str) -> None:
        self._workspace, self._person = workspace, person
        self._rows: list[Any] = workspace.rows(
            f"""SELECT {_COLUMNS} FROM record WHERE thread = :sitting
                OR (kind IN ('consent', 'opened', 'response', 'workings') AND subject = :sitting)
                ORDER BY n""",
            {"sitting": sitting_id},
        )
        self._last = self._newest()

    def take_note(self) -> None:
        """Of what the sitter has written since."""
        later = f"SELECT {_COLUMNS} FROM record WHERE n > ? AND author = ? ORDER BY n"
        self._rows += self._workspace.rows(later, (self._last, self._person))
        self._last = self._newest()

    def put_back(self) -> None:
        """Under their own ids, so that nothing counts twice if the first workspace turns up again."""
        with self._workspace.transaction() as db:
            db.executemany(f"INSERT OR IGNORE INTO record ({_COLUMNS}) VALUES (?{', ?' * 8})", self._rows)
            replaced = (id_ for *_, supersedes, _body in self._rows for id_ in json.loads(supersedes))
            db.executemany("INSERT OR IGNORE INTO superseded VALUES (?)", zip(replaced))
        self._last = self._newest()

    def _newest(self) -> int:
        return int(self._workspace.value("SELECT coalesce(max(n), 0) FROM record"))
