"""What every reader of a file yields, and what a workspace takes in."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from task_packs.model.attempts import Attempt
from task_packs.model.identity import Value
from task_packs.model.instances import Instance
from task_packs.model.keys import Key
from task_packs.model.verdicts import Verdict


class SubKind(Value, frozen=True):
    """A pack's own refinement of a flag kind, such as `payroll_off` under `unrealistic`."""

    kind: str
    id: str
    label: str


class PackInfo(Value, frozen=True):
    name: str
    version: str = ""
    seed: int | None = None
    description: str = ""
    sub_kinds: tuple[SubKind, ...] = ()


class Marked(Value, frozen=True):
    attempt: Attempt
    verdicts: tuple[Verdict, ...] = ()
    """The first decides accuracy. With none, the attempt is marked against the key when it is stored."""


class Entry(Value, frozen=True):
    instance: Instance
    key: Key
    attempts: tuple[Marked, ...] = ()


@dataclass
class Source:
    """One file's content. `entries` may be lazy, and may raise `Unreadable` part-way."""

    name: str
    format: str
    entries: Iterable[Entry]
    total: int = 0
    """How many entries to expect; 0 where that is not known."""
    pack: PackInfo | None = None
    """Set where the items are authored ones, whose keys rule, and not pieced together from traces."""
    notes: list[str] = field(default_factory=list)
    """What the user should hear about the file. It is complete once `entries` is exhausted."""
