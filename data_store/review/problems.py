"""Groups flags of one kind on the same place, planted condition or rule: one problem, with its witnesses."""

from collections import defaultdict
from collections.abc import Hashable, Iterator
from dataclasses import dataclass

from data_store.benchmark.content import as_json
from data_store.benchmark.subjects import Scope
from data_store.records.record import PersonId
from data_store.review.decisions import Raised, Status, raised_flags
from data_store.review.flags import Flag, FlagKind, Severity
from data_store.workspace import Workspace
from task_packs.model.identity import digest


@dataclass(frozen=True)
class Problem:
    flags: list[Raised]
    where: str

    @property
    def witnesses(self) -> set[PersonId]:
        return {raised.record.author for raised in self.flags}

    @property
    def severity(self) -> Severity:
        return min((raised.flag.severity for raised in self.flags), key=list(Severity).index)

    @property
    def open(self) -> bool:
        return any(raised.status is Status.OPEN for raised in self.flags)


def problems(workspace: Workspace) -> list[Problem]:
    """Open ones first, and of those the best attested."""
    flags = sorted(raised_flags(workspace), key=lambda raised: (raised.record.at, raised.record.id))
    planted = _planted(workspace, flags)
    leader, first = list(range(len(flags))), dict[Hashable, int]()

    def group_of(at: int) -> int:
        while leader[at] != at:
            leader[at] = leader[leader[at]]
            at = leader[at]
        return at

    passages = defaultdict[Hashable, list[tuple[int, int, int]]](list)
    pairs = []
    for at, flag in enumerate(raised.flag for raised in flags):
        pairs += [(at, first.setdefault((flag.kind, mark), at)) for mark in _marks(flag, planted)]
        if flag.anchor and flag.anchor.span:
            passages[flag.kind, _target(flag)].append((*flag.anchor.span, at))
    for spans in passages.values():
        reach, holder = -1, 0
        for start, end, at in sorted(spans):
            holder = holder if start < reach else at
            pairs.append((at, holder))
            reach = max(reach, end)
    for one, other in pairs:
        leader[group_of(one)] = group_of(other)
    groups = defaultdict[int, list[Raised]](list)
    for at, raised in enumerate(flags):
        groups[group_of(at)].append(raised)
    found = [Problem(group, _where(group, planted)) for group in groups.values()]
    return sorted(found, key=lambda p: (not p.open, -len(p.witnesses), list(Severity).index(p.severity)))


def _planted(workspace: Workspace, flags: list[Raised]) -> dict[str, tuple[str, str]]:
    """For each item called unfair: the subject and the label of its planted condition."""
    rows = workspace.rows(
        """SELECT i.id, i.benchmark, i.task, k.planted FROM item i JOIN item_key k ON k.n = i.key
           WHERE k.planted <> '' AND i.id IN (SELECT value FROM json_each(?))""",
        (as_json([raised.flag.item for raised in flags if raised.flag.kind is FlagKind.UNFAIR]),),
    )
    return {item: (digest(benchmark, task, label), label) for item, benchmark, task, label in rows}


def _marks(flag: Flag, planted: dict[str, tuple[str, str]]) -> Iterator[Hashable]:
    """Two flags of one kind that share any of these are one problem."""
    if flag.reach.scope in (Scope.PLANTED, Scope.RULE):
        yield flag.subject
    if flag.kind is FlagKind.UNFAIR and flag.item in planted:
        yield planted[flag.item][0]
    if not (anchor := flag.anchor):
        yield flag.subject, flag.attempt
    elif anchor.cells:
        yield from ((_target(flag), anchor.table, anchor.view, cell) for cell in anchor.cells)
    elif not anchor.span:
        yield _target(flag), anchor.table, flag.subject


def _target(flag: Flag) -> Hashable:
    return flag.anchor and (flag.anchor.target_hash, flag.anchor.attempt, flag.anchor.step)


def _where(group: list[Raised], planted: dict[str, tuple[str, str]]) -> str:
    flags = [raised.flag for raised in group]
    if wide := next((flag for flag in flags if flag.reach.scope is not Scope.ITEM), None):
        return wide.reach.label
    if flags[0].kind is FlagKind.UNFAIR and flags[0].item in planted:
        return planted[flags[0].item][1]
    return flags[0].anchor.label if flags[0].anchor else "The whole item"
