"""Decides which stored item an incoming one is. Doubtful matches stay apart."""

from data_store.benchmark.content import load_content
from data_store.benchmark.packing import PackedEntry
from data_store.workspace import Workspace
from task_packs.importers.format import ANSWER_SHEET, ITEM_SHEET
from task_packs.importers.kinship import kinship
from task_packs.model.entries import Source
from task_packs.model.errors import Unreadable
from task_packs.model.identity import digest
from task_packs.model.instances import Filed, Instance
from task_packs.model.wording import some_of


class Matcher:
    """For one file."""

    def __init__(self, workspace: Workspace, source: Source) -> None:
        self._workspace, self._source = workspace, source
        self._any_authored = bool(workspace.value("SELECT 1 FROM item WHERE authored"))
        self._attached = 0
        self._apart: dict[str, None] = {}
        self._unknown: dict[str, None] = {}

    def item(self, entry: PackedEntry, same: int | None) -> int | None:
        """`same` is the item with the very same id."""
        instance = entry.instance
        if self._source.pack:
            return same or (self._renamed(instance) if self._source.format == ITEM_SHEET else None)
        is_bare = self._source.format == ANSWER_SHEET and not instance.question
        found = self._by_id(entry, same, is_bare) if self._any_authored or is_bare else None
        self._attached += found is not None
        if is_bare and found is None:
            self._unknown[instance.id] = None
        return found or same

    def notes(self) -> list[str]:
        """Asked once the file is read. Answers that found no item at all are refused."""
        if self._unknown and not self._attached and not self._apart:
            cause = f"no item in the workspace has its ids ({some_of(self._unknown)}); import the items first"
            raise Unreadable(self._source.name, "", cause)
        notes = []
        if self._apart:
            notes.append(
                f"Some ids ({some_of(self._apart)}) are also those of stored items, but the task or wording "
                "differs, or several items fit. They are kept apart."
            )
        if unknown := {name: None for name in self._unknown if name not in self._apart}:
            notes.append(
                f"No item has some ids ({some_of(unknown)}). Their answers are kept, with no question."
            )
        return notes

    def _by_id(self, entry: PackedEntry, same: int | None, is_bare: bool) -> int | None:
        """Bare answers may also join items that were pieced together from traces."""
        rows = self._workspace.rows(
            """SELECT n, identity, content, authored FROM item
               WHERE name = ? AND (authored OR ?) AND n IS NOT ?""",
            (entry.instance.id, is_bare, same),
        )
        rows = [row for row in rows if row[3]] or rows
        if not rows:
            return None
        # An attempt stays with the version that it was first stored under.
        for attempt in entry.attempts:
            stored = self._workspace.value("SELECT item FROM attempt WHERE id = ?", (attempt.head.id,))
            if stored and stored in (same, *(row[0] for row in rows)):
                return int(stored)
        trace = entry.whole(self._workspace.path)
        ranked = sorted(
            (
                kinship(trace, load_content(self._workspace, content, Filed).instance),
                n,
                identity if authored else n,
            )
            for n, identity, content, authored in rows
        )
        best, n, identity = ranked[-1]
        rivals = {other for kin, _, other in ranked if kin.sureness == best.sureness}
        if best.sureness and rivals == {identity}:
            return int(n)
        self._apart[entry.instance.id] = None
        return None

    def _renamed(self, instance: Instance) -> int | None:
        """A workbook's benchmark is named after its file, so a renamed copy holds the same items."""
        rows = self._workspace.rows(
            "SELECT n, id, identity FROM item WHERE name = ? AND authored", (instance.name,)
        )
        return next(
            (n for n, item_id, identity in rows if item_id == digest(identity, instance.revision)), None
        )
