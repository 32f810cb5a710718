"""What became of a flag. These records stand apart from it, so a reviewer's edit never collides with them."""

from collections import defaultdict
from dataclasses import dataclass
from enum import StrEnum
from typing import ClassVar

from data_store.records.ledger import Change, standing
from data_store.records.record import Body, Record, thread_of
from data_store.review.flags import Flag
from data_store.workspace import Workspace


class Status(StrEnum):
    OPEN = "open"
    ACCEPTED = "accepted"
    REJECTED = "rejected"
    DUPLICATE = "duplicate"
    FIXED = "fixed"


class Decision(Body, frozen=True):
    KIND: ClassVar[str] = "decision"

    flag: str
    """Its thread."""
    status: Status

    @property
    def subject(self) -> str:
        return self.flag


class Comment(Body, frozen=True):
    KIND: ClassVar[str] = "comment"

    flag: str
    text: str
    states_key: bool = False
    """So it stays out of a sitting packet."""

    @property
    def subject(self) -> str:
        return self.flag


@dataclass(frozen=True)
class Raised:
    """A flag, with what has been said of it."""

    record: Record[Flag]
    decisions: tuple[Record[Decision], ...]
    comments: tuple[Record[Comment], ...]

    @property
    def flag(self) -> Flag:
        return self.record.body

    @property
    def disputed(self) -> bool:
        """Two people set different statuses without sight of each other's."""
        return len({record.body.status for record in self.decisions}) > 1

    @property
    def status(self) -> Status:
        return self.decisions[0].body.status if self.decisions and not self.disputed else Status.OPEN


def decide(made: Change, flag: str, status: Status) -> None:
    made.put(Decision(flag, status), thread=thread_of(Decision.KIND, flag))


def raised_flags(workspace: Workspace, *subjects: str) -> list[Raised]:
    """Oldest first. With no subjects, all of them."""
    flags = standing(workspace, Flag, *subjects)
    if not flags:
        return []
    threads = {record.thread for record in flags}
    decisions, comments = defaultdict(list), defaultdict(list)
    for decision in standing(workspace, Decision, *threads):
        decisions[decision.body.flag].append(decision)
    for comment in sorted(standing(workspace, Comment, *threads), key=lambda said: (said.at, said.id)):
        comments[comment.body.flag].append(comment)
    return [Raised(r, tuple(decisions[r.thread]), tuple(comments[r.thread])) for r in flags]


def last_touches(workspace: Workspace) -> dict[str, int]:
    """For each flag, the place in this workspace of the latest edit, decision or comment."""
    query = """SELECT iif(kind = 'flag', thread, subject), max(n) FROM record
               WHERE kind IN ('flag', 'decision', 'comment') GROUP BY 1"""
    return dict(workspace.rows(query))


def touched_since(workspace: Workspace, earlier: dict[str, int]) -> set[str]:
    return {flag for flag, n in last_touches(workspace).items() if n > earlier.get(flag, 0)}
