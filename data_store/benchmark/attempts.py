"""Reads attempts and their verdicts."""

import json
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

import msgspec

from data_store.benchmark.content import load_content
from data_store.workspace import Workspace
from task_packs.model.attempts import Attempt, Taker
from task_packs.model.forms import Answer
from task_packs.model.identity import AttemptId
from task_packs.model.verdicts import Finding, Outcome, Verdict


@dataclass(frozen=True)
class AttemptHead:
    """An attempt without its trace."""

    id: AttemptId
    taker: Taker
    epoch: int
    answer: Answer
    outcome: Outcome
    verdicts: tuple[Verdict, ...]
    """The current ones, the deciding one first."""
    earlier: tuple[Verdict, ...]

    @property
    def findings(self) -> list[Finding]:
        return [finding for verdict in self.verdicts for finding in verdict.findings]


def attempt_heads(workspace: Workspace, *items: int) -> list[AttemptHead]:
    """Models first, then people, then scripted solvers."""
    on_items, numbers = "a.item IN (SELECT value FROM json_each(?))", (json.dumps(items),)
    verdicts = defaultdict[tuple[int, int], list[Verdict]](list)
    for attempt, current, body in workspace.rows(
        f"""SELECT v.attempt, v.current, v.body FROM attempt_row a JOIN verdict v ON v.attempt = a.n
            WHERE {on_items} ORDER BY v.deciding DESC, v.n""",
        numbers,
    ):
        verdicts[attempt, current].append(msgspec.json.decode(body, type=Verdict))
    return [
        AttemptHead(
            attempt_id,
            msgspec.json.decode(taker, type=Taker),
            epoch,
            msgspec.json.decode(answer),
            Outcome(outcome),
            tuple(verdicts[n, 1]),
            tuple(verdicts[n, 0]),
        )
        for n, attempt_id, taker, epoch, answer, outcome in workspace.rows(
            f"""SELECT a.n, a.id, t.body, a.epoch, a.answer, a.outcome
                FROM attempt a JOIN taker t ON t.n = a.taker
                WHERE {on_items} ORDER BY t.kind, t.n, a.epoch, a.n""",
            numbers,
        )
    ]


def load_attempt(workspace: Workspace, attempt_id: AttemptId) -> Attempt:
    content = workspace.value("SELECT content FROM attempt_row WHERE id = ?", (attempt_id,))
    attempt: Attempt = load_content(workspace, content, Attempt)
    return msgspec.structs.replace(attempt, id=attempt_id)


def stored_attempts(workspace: Workspace, attempt_ids: Iterable[AttemptId]) -> set[AttemptId]:
    """Which of these the workspace already holds."""
    query = "SELECT id FROM attempt WHERE id IN (SELECT value FROM json_each(?))"
    return set(workspace.column(query, (json.dumps(list(attempt_ids)),)))
