"""Undo and redo. Each is a new record; nothing is erased."""

from dataclasses import dataclass, field

from data_store.records.ledger import Change, change
from task_packs.model.errors import UserError


class Overtaken(UserError):
    """What was done has since been replaced, so the step is dropped from the stack."""


@dataclass
class UndoStack:
    done: list[Change] = field(default_factory=list)
    undone: list[Change] = field(default_factory=list)

    def push(self, made: Change) -> None:
        if made.before:
            self.done.append(made)
            self.undone.clear()

    def undo(self) -> Change:
        return _reverse(self.done, self.undone, "Undo")

    def redo(self) -> Change:
        return _reverse(self.undone, self.done, "Redo")


def _reverse(source: list[Change], target: list[Change], verb: str) -> Change:
    last = source[-1]
    try:
        with change(last.workspace, last.author, f"{verb}: {last.label}") as reversal:
            reversal.reverse(last)
    except Overtaken:
        source.pop()
        raise
    reversal.label = last.label
    target.append(reversal)
    return source.pop()
