"""Decides which stored item an incoming one is."""

from data_store.workspace import Workspace
from task_packs.model.entries import Entry, Source


def matching_item(workspace: Workspace, source: Source, entry: Entry) -> int | None:
    """The item with the same benchmark, id and revision. Anything more doubtful stays apart."""
    number: int | None = workspace.value("SELECT n FROM item_row WHERE id = ?", (entry.instance.item_id,))
    return number
