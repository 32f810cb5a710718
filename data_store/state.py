"""Values that are overwritten in place: drafts, heartbeats and the place where the user stopped."""

from typing import Any

import msgspec

from data_store.failures import damaged
from data_store.workspace import Workspace


def recall(workspace: Workspace, name: str, kind: Any) -> Any:
    """The value, as the given type, or None."""
    stored = workspace.value("SELECT value FROM state WHERE name = ?", (name,))
    try:
        return None if stored is None else msgspec.json.decode(stored, type=kind)
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise damaged(workspace.path) from error


def keep(workspace: Workspace, name: str, value: object) -> None:
    """None forgets the value."""
    with workspace.transaction() as db:
        if value is None:
            db.execute("DELETE FROM state WHERE name = ?", (name,))
        else:
            db.execute("REPLACE INTO state VALUES (?, ?)", (name, msgspec.json.encode(value)))
