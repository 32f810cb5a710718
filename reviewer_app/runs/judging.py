"""Has a model judge the free-text answers in a workspace."""

import asyncio
from pathlib import Path

from data_store.backups.making import backing_up
from data_store.benchmark.attempts import attempt_heads
from data_store.benchmark.items import load_item
from data_store.benchmark.marks import add_verdict
from data_store.workspace import Workspace
from reviewer_app.runs.choice import Chosen, chosen_items
from reviewer_app.runs.models import only_run, stoppable
from reviewer_app.runs.summary import Summary
from task_packs.harness.endpoints import ApiKey
from task_packs.harness.settings import Model, Terms, judge_names
from task_packs.model.attempts import Ending
from task_packs.model.errors import UserError
from task_packs.model.identity import AttemptId
from task_packs.model.progress import Progress, quiet
from task_packs.model.verdicts import Outcome

# An item that was not authored has only a free-text field. People's answers are never sent.
_JUDGEABLE = """
    SELECT a.item, a.id, EXISTS (
        SELECT 1 FROM verdict v WHERE v.attempt = a.n AND v.current AND v.scorer = ?
        AND json_extract(v.body, '$.key_revision') = k.revision)
    FROM attempt a JOIN item i ON i.n = a.item JOIN item_key k ON k.n = i.key JOIN taker t ON t.n = a.taker
    WHERE NOT i.authored AND k.answer <> '{}' AND a.answer <> '{}'
    AND a.ending = 'finished' AND t.kind = 'model'
"""


def still_to_judge(
    workspace: Workspace, model: Model, chosen: Chosen
) -> tuple[list[tuple[int, AttemptId]], int]:
    """The items and attempts that this judge has not marked against the current key, and how many it has."""
    place = {n: at for at, n in enumerate(chosen_items(workspace, chosen))}
    rows = [row for row in workspace.rows(_JUDGEABLE, judge_names(model)[:1]) if row[0] in place]
    if not rows:
        raise UserError("None of these is an imported item with a free-text reference and a model's answer.")
    jobs = sorted(((n, attempt) for n, attempt, judged in rows if not judged), key=lambda job: place[job[0]])
    return jobs, len(rows) - len(jobs)


def run_judge(
    path: Path,
    model: Model,
    terms: Terms,
    key: ApiKey | None,
    chosen: Chosen,
    progress: Progress = quiet,
) -> Summary:
    from task_packs.harness.client import Client, Ended
    from task_packs.harness.judge import judge
    from task_packs.harness.pool import work_through

    with Workspace(path) as workspace, only_run(workspace, judge_names(model)[0]):
        jobs, already = still_to_judge(workspace, model, chosen)
        summary, client = Summary(model.name, "judgement", already=already), Client(model, terms, key)
        tried = 0

        async def mark(job: tuple[int, AttemptId]) -> None:
            nonlocal tried
            item = load_item(workspace, job[0])
            [head] = [head for head in attempt_heads(workspace, item.n) if head.id == job[1]]
            try:
                correct, concise = await judge(client, item.instance, item.key, head.answer)
            except Ended as ended:
                summary.stopped = str(ended)
            else:
                with workspace.transaction():
                    add_verdict(
                        workspace, head.id, correct, deciding=_undecided(workspace, head.id, correct.scorer)
                    )
                    add_verdict(workspace, head.id, concise, deciding=False)
                summary.items.add(item.n)
                summary.endings[Ending.FINISHED] += 1
            tried += 1

        def report() -> None:
            progress(f"Judging with {model.name} ({client.spending})", tried, len(jobs))

        with backing_up(path, summary.warnings.add, progress) as progress, stoppable(summary):
            asyncio.run(work_through(client, jobs, mark, report))
    summary.left = len(jobs) - summary.endings.total()
    summary.note_spending(client)
    return summary


def _undecided(workspace: Workspace, attempt: AttemptId, judge: str) -> bool:
    """The judge counts towards accuracy only where no other scorer has given a score."""
    return not workspace.value(
        """SELECT 1 FROM attempt a JOIN verdict v ON v.attempt = a.n
           WHERE a.id = ? AND v.current AND v.deciding AND v.outcome <> ? AND v.scorer <> ?""",
        (attempt, Outcome.UNSCORED.value, judge),
    )
