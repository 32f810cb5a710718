"""What a format says about one attempt, and how that becomes an entry with its identities."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from task_packs.files import limits
from task_packs.importers.faults import Malformed
from task_packs.importers.loose import Record, count, first, in_lines, number, storable, text
from task_packs.model.attempts import Attempt, Ending, Step, Taker, Usage
from task_packs.model.entries import Entry, Marked
from task_packs.model.exhibits import Exhibit
from task_packs.model.identity import AttemptId, digest
from task_packs.model.instances import Instance
from task_packs.model.keys import Key
from task_packs.model.verdicts import Verdict

UNNAMED_MODEL = "Unnamed model"
UNNAMED_TASK = "Imported"

_SETTINGS = ("reasoning_effort", "reasoning_tokens", "temperature")


@dataclass(kw_only=True, slots=True)
class Trial:
    benchmark: str = ""
    id: Any = None
    """As the source gave it, text or number."""
    task: str = ""
    title: str = ""
    question: str
    """With the exhibits, this makes the revision: only what is the same in every trial of the item."""
    exhibits: tuple[Exhibit, ...] = ()
    opening: str = ""
    references: Sequence[Any] = ()
    tier: Any = None
    model: str = ""
    agent: str = ""
    """The program around the model, where the source names one."""
    settings: Record = field(default_factory=dict)
    run: tuple[Any, ...] = ()
    """With the benchmark, model, id and epoch, it names the attempt. Empty where the source names no run."""
    epoch: int | None = None
    steps: Sequence[Step] = ()
    answer: Any = None
    verdicts: tuple[Verdict, ...] = ()
    ending: Ending = Ending.FINISHED
    ending_detail: str = ""
    usage: Usage = field(default_factory=Usage)
    metadata: Record = field(default_factory=dict)


class Assembly:
    """Turns one file's trials into entries, and keeps what must be counted across them."""

    def __init__(self, notes: list[str], unnamed: str = "") -> None:
        self._notes = notes
        self._unnamed = Taker(UNNAMED_MODEL, variant=unnamed)
        self._occurrences = Counter[str]()
        self._repeats = Counter[tuple[object, ...]]()
        self._id_is_text: dict[tuple[str, str], bool] = {}
        self._made = 0

    def entry(self, trial: Trial, record: Any) -> Entry:
        self._made += 1
        if self._made > limits.RECORDS:
            raise Malformed(limits.too_many("the file holds", limits.RECORDS, "attempts"))
        instance = Instance(
            benchmark=trial.benchmark,
            id=self._id(trial),
            task=trial.task or trial.benchmark or UNNAMED_TASK,
            title=trial.title,
            question=trial.question,
            opening=trial.opening,
            exhibits=trial.exhibits,
        )
        references = [{"answer": words} for given in trial.references if (words := in_lines(given).strip())]
        key = Key(
            answer=references[0] if references else {},
            alternatives=tuple(references[1:]),
            tier=tier_of(trial.tier),
        )
        taker, answer = self._taker(trial), in_lines(trial.answer).strip()
        attempt = Attempt(
            id=self._attempt_id(trial, record),
            taker=taker,
            answer={"answer": answer} if answer else {},
            steps=tuple(trial.steps),
            ending=trial.ending,
            ending_detail=trial.ending_detail,
            usage=trial.usage,
            epoch=trial.epoch or self._next_epoch(instance, taker),
            metadata=storable(trial.metadata),
        )
        if trial.verdicts and not 0 <= (trial.verdicts[0].score or 0) <= 1:
            self._note("Some scores lie outside 0 to 1. Only a score of exactly 1 counts as correct.")
        return Entry(instance, key, (Marked(attempt, trial.verdicts),))

    def _id(self, trial: Trial) -> str:
        is_text = isinstance(trial.id, str)
        # Tables with a gap in a column of whole numbers write them as 17.0.
        given = text(count(trial.id) or trial.id).strip()
        if not given or self._id_is_text.setdefault((trial.benchmark, given), is_text) == is_text:
            return given
        self._note(
            "Some ids occur both as a number and as text. They are kept apart, and the later is marked."
        )
        return f"{given} ({'text' if is_text else 'number'})"

    def _taker(self, trial: Trial) -> Taker:
        if not trial.model and not trial.agent:
            return self._unnamed
        settings = {
            name.replace("_", " ").capitalize(): f"{figure:g}"
            if (figure := number(value)) is not None
            else text(value)
            for name in _SETTINGS
            if (value := trial.settings.get(name)) is not None
        }
        words = [f"{name.lower()} {value}" for name, value in settings.items()]
        if trial.agent:
            settings["Agent"] = trial.agent
            words.insert(0, trial.agent)
        return Taker(trial.model or UNNAMED_MODEL, variant=", ".join(words), harness=settings)

    def _attempt_id(self, trial: Trial, record: Any) -> AttemptId:
        parts = (trial.run, trial.benchmark, trial.model, trial.id, trial.epoch) if trial.run else record
        name = digest(parts)
        self._occurrences[name] += 1
        return AttemptId(digest(name, self._occurrences[name]))

    def _next_epoch(self, instance: Instance, taker: Taker) -> int:
        pairing = (instance.item_id, taker.name, taker.variant)
        self._repeats[pairing] += 1
        return self._repeats[pairing]

    def _note(self, note: str) -> None:
        if note not in self._notes:
            self._notes.append(note)


def tier_of(value: Any) -> int | None:
    """From 2, "2", "T2" or "Tier 2"."""
    if isinstance(value, str):
        found = re.fullmatch(r"(?:t|tier|level)? *([0-9]{1,3})", value.strip().lower())
        return int(found[1]) if found else None
    return count(value)


def epoch_after(index: Any) -> int | None:
    """From a trial number that is counted from 0."""
    earlier = count(index)
    return None if earlier is None else earlier + 1


def usage_of(reports: Sequence[Any], seconds: Any = None, cost: Any = None) -> Usage:
    """The sum of token reports, in any provider's words."""
    reports = [report for report in reports if report and isinstance(report, dict)]

    def total(*paths: str) -> int | None:
        known = [tokens for report in reports if (tokens := count(first(report, *paths))) is not None]
        return min(sum(known), 2**62) if known else None

    return Usage(
        number(seconds),
        total("input_tokens", "prompt_tokens", "promptTokens", "total_prompt_tokens"),
        total("output_tokens", "completion_tokens", "completionTokens", "total_completion_tokens"),
        total(
            "reasoning_tokens",
            "output_tokens_details.reasoning_tokens",
            "completion_tokens_details.reasoning_tokens",
            "output_token_details.reasoning",
        ),
        number(cost),
    )
