"""Whether a trace is about an item that has its id. Unrelated benchmarks share ids such as 1 and q17."""

import re
from typing import NamedTuple

from task_packs.importers.spreadsheets.headings import folded
from task_packs.importers.trials import UNNAMED_TASK
from task_packs.model.entries import Entry
from task_packs.model.instances import Instance

_WORD = re.compile(r"[^\W\d_]{3,}|[0-9][0-9,.]*[0-9]|[0-9]")
_COMMON = {
    *("the", "and", "for", "with", "what", "which", "how", "are", "was", "this", "that", "these", "from"),
    *("you", "your", "please", "answer", "question", "item", "solve", "task", "problem", "give", "see"),
    *("following", "below", "above", "prompt", "hello"),
}
_PLAIN_ID = re.compile(r"[a-z]{0,8}[-_ ]?[0-9]{1,5}", re.IGNORECASE)
_READ_CHARACTERS = 200_000
_SAME, _ALIKE = 0.9, 0.5


class Kinship(NamedTuple):
    sureness: int
    """0 where the two should stay apart."""
    quoted: float = 0.0
    """The share of the item's words that the trace repeats. It tells an item's revisions apart."""


def kinship(trace: Entry, item: Instance) -> Kinship:
    given, id_words = trace.instance, _words(item.id)
    steps = (step for marked in trace.attempts for step in marked.attempt.steps)
    prompts = (step.text for step in steps if step.kind in ("system", "user"))
    asked, told = _words(item.question), _words(" ".join([given.question, *prompts]))
    posed = _words(given.question) - id_words
    quoted = len(asked & told) / len(asked) if asked else 0.0
    # A source that names no task is given its benchmark's name for one.
    states_task = UNNAMED_TASK not in (given.task, item.task) and given.task != given.benchmark
    same_task = states_task and folded(given.task) == folded(item.task)
    # Generated items share their wording and differ in their figures.
    if _figures(asked) - told and _figures(posed) - asked:
        return Kinship(0)
    if given.benchmark and folded(given.benchmark) == folded(item.benchmark):
        return Kinship(5 + same_task, quoted)
    if quoted >= _SAME:
        return Kinship(3 + same_task, quoted)
    if states_task and not same_task:
        return Kinship(0)
    if _PLAIN_ID.fullmatch(item.id):
        shared = posed & (asked | _words(f"{item.task} {item.title}"))
        if given.benchmark or (len(posed) > 1 and len(shared) < _ALIKE * min(len(posed), len(asked))):
            return Kinship(0)
    return Kinship(1 + same_task, quoted)


def _words(text: str) -> set[str]:
    return {word.replace(",", "") for word in _WORD.findall(text[:_READ_CHARACTERS].casefold())} - _COMMON


def _figures(words: set[str]) -> set[str]:
    return {word for word in words if word[0].isdigit()}
