"""Everything that a program can say about an attempt: the scorer's verdict and its task's own results."""

from task_packs.model.attempts import Attempt
from task_packs.model.instances import Instance
from task_packs.model.keys import Key
from task_packs.model.verdicts import Verdict
from task_packs.scoring.scorer import score
from task_packs.tasks.registry import task_of


def mark(instance: Instance, key: Key, attempt: Attempt) -> tuple[Verdict, ...]:
    verdict = score(instance.form, key, attempt)
    task = task_of(instance)
    return task.assess(instance, key, attempt, verdict) if task else (verdict,)
