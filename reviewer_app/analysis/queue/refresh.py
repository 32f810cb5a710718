"""Keeps the stored ranking in step with the workspace."""

from data_store.benchmark.counts import benchmark_version
from data_store.results.subjects import last_record
from data_store.results.suspicion import ranked_for, store_ranking
from data_store.review.links import Link
from data_store.review.overrides import Override
from data_store.review.reviews import OwnAnswer
from data_store.workspace import Workspace
from task_packs.model.progress import Progress, quiet

_METHOD = 1
"""Raise it when the ranking changes, so that stored ones are made again."""


def is_ranked(workspace: Workspace) -> bool:
    return ranked_for(workspace) == _stamp(workspace)


def refresh_queue(workspace: Workspace, progress: Progress = quiet) -> bool:
    """Returns whether it ranked anew. Where nothing has changed it costs a millisecond and loads nothing."""
    if is_ranked(workspace):
        return False
    from reviewer_app.analysis.facts import read_facts
    from reviewer_app.analysis.queue.case import gather
    from reviewer_app.analysis.queue.ranking import rank

    progress("Ranking the queue", 0, 0)
    stamp = _stamp(workspace)
    facts = read_facts(workspace)
    ranking = rank(gather(workspace, facts, progress))
    numbers = (item.n for item in facts.items)
    store_ranking(workspace, stamp, zip(numbers, ranking.scores.tolist(), ranking.reasons, strict=True))
    return True


def _stamp(workspace: Workspace) -> list[int]:
    evidence = (Link.KIND, Override.KIND, OwnAnswer.KIND)
    return [_METHOD, *benchmark_version(workspace), last_record(workspace, evidence)]
