"""Entries with their traces compressed, which is done outside the lock, or in another process."""

from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from data_store.benchmark.content import decoded, packed
from task_packs.model.attempts import Attempt
from task_packs.model.entries import Entry, Marked
from task_packs.model.instances import Instance
from task_packs.model.keys import Key
from task_packs.model.verdicts import Verdict


class PackedAttempt(Struct, frozen=True, array_like=True):
    head: Attempt
    """Without its steps and files."""
    verdicts: tuple[Verdict, ...]
    body: bytes
    turns: int
    tool_calls: int
    tool_errors: int

    @staticmethod
    def of(marked: Marked) -> "PackedAttempt":
        attempt, kinds = marked.attempt, [step.kind for step in marked.attempt.steps]
        return PackedAttempt(
            *(replace(attempt, steps=(), files={}), marked.verdicts, packed(attempt)),
            *(kinds.count("assistant"), kinds.count("call")),
            len([step for step in attempt.steps if step.error and step.kind == "result"]),
        )

    def whole(self, workspace: Path) -> Marked:
        return Marked(decoded(self.body, Attempt, workspace), self.verdicts)


class PackedEntry(Struct, frozen=True, array_like=True):
    instance: Instance
    key: Key
    attempts: tuple[PackedAttempt, ...]

    @staticmethod
    def of(entry: Entry) -> "PackedEntry":
        return PackedEntry(entry.instance, entry.key, tuple(map(PackedAttempt.of, entry.attempts)))

    def whole(self, workspace: Path) -> Entry:
        return Entry(self.instance, self.key, tuple(attempt.whole(workspace) for attempt in self.attempts))
