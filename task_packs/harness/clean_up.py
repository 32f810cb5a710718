"""Reads the answer out of a final reply. It mends the wrapping, and never chooses between answers."""

import re
from dataclasses import dataclass, field
from typing import Any

from task_packs.harness.field_values import fault_in, tidied
from task_packs.harness.json_in_text import Repeated, objects_in, whole
from task_packs.harness.prompt import is_free_text
from task_packs.model.forms import Answer, AnswerForm

_LEAD_IN = 200
_DRAFT = re.compile(r"\b(draft|initial|preliminary|tentative|provisional|first (pass|attempt|try))\b", re.I)
_FINAL = re.compile(r"\bfinal\b", re.I)
_CORRECTION = re.compile(r"\b(corrected|correction|revised)\b", re.I)
_ALTERNATIVE = re.compile(r"\b(alternative(ly)?|otherwise|or else)\b|\bor\W*(json)?\W*$", re.I)


@dataclass
class Reading:
    answer: Answer = field(default_factory=dict)
    steps: list[str] = field(default_factory=list)
    """What was done to the reply, a sentence each."""
    fault: str = ""
    conflict: bool = False
    """Asking again would be a second guess, so a conflict gets no repair call."""


@dataclass
class _Candidate:
    reading: Reading
    lead_in: str

    def claims(self, wording: re.Pattern[str]) -> bool:
        """An answer offered as an alternative neither replaces another nor gives way to it."""
        return bool(wording.search(self.lead_in)) and not _ALTERNATIVE.search(self.lead_in)


def read_strictly(form: AnswerForm, reply: str) -> Reading:
    """With clean-up off, the reply must be the object and nothing else."""
    if is_free_text(form):
        return _free_text(form, reply)
    value = whole(reply)
    if not isinstance(value, dict):
        return Reading(fault="The reply is not a JSON object.")
    answer = {part.id: value[part.id] for part in form if part.id in value}
    return _conflict() if any(isinstance(given, Repeated) for given in answer.values()) else Reading(answer)


def read_answer(form: AnswerForm, reply: str) -> Reading:
    if is_free_text(form):
        return _free_text(form, reply)
    steps = []
    if isinstance(inner := whole(reply), str):
        reply = inner
        steps.append("Decoded an object that was sent as a string.")
    candidates, end = [], 0
    for found in objects_in(reply):
        if reading := _as_answer(form, found.value):
            reading.steps += filter(None, [found.mended])
            candidates.append(_Candidate(reading, reply[max(end, found.start - _LEAD_IN) : found.start]))
            end = found.end
    if not candidates:
        return Reading(fault="The reply has no JSON object with the fields asked for.")
    if whole(reply) is None and (found.start, found.end) != (0, len(reply)):
        steps.append("Took the JSON object out of the text around it.")
    chosen = _chosen(form, candidates)
    if chosen is None or chosen.conflict:
        return _conflict()
    if any(candidate.reading.answer != chosen.answer for candidate in candidates):
        steps.append("Preferred the final restatement to a draft.")
    faults = (fault_in(part, chosen.answer) for part in form)
    return Reading(chosen.answer, steps + chosen.steps, " ".join(filter(None, faults)))


def merged(form: AnswerForm, first: Reading, repair: Reading) -> Reading:
    """A repair is no second guess: what could be read the first time stands."""
    if repair.conflict:
        return _conflict()
    read = [part for part in form if part.id in first.answer and not fault_in(part, first.answer)]
    changed = [p for p in read if p.scored and repair.answer.get(p.id) not in (None, first.answer[p.id])]
    answer = first.answer | repair.answer | {part.id: first.answer[part.id] for part in read}
    return Reading(
        answer, [f"Kept “{part.label}” as first given; the repair changed it." for part in changed]
    )


def _free_text(form: AnswerForm, reply: str) -> Reading:
    return Reading({form[0].id: reply.strip()}) if reply.strip() else Reading(fault="The reply is empty.")


def _conflict() -> Reading:
    return Reading(fault="The reply gives two conflicting answers.", conflict=True)


def _as_answer(form: AnswerForm, value: dict[str, Any]) -> Reading | None:
    by_name = {part.id.casefold(): part for part in form}
    named = [(by_name[name.casefold()], given) for name, given in value.items() if name.casefold() in by_name]
    if not named:
        return _unwrapped(form, value)
    reading = Reading()
    for part, given in named:
        tidy, step = tidied(part, given)
        reading.conflict |= isinstance(given, Repeated) or reading.answer.get(part.id, tidy) != tidy
        if tidy is not None:
            reading.answer[part.id] = tidy
        reading.steps += [step] if step else []
    return reading


def _unwrapped(form: AnswerForm, wrapper: dict[str, Any]) -> Reading | None:
    readings = []
    for name, given in wrapper.items():
        inner = whole(given) if isinstance(given, str) else given
        if isinstance(inner, dict) and (reading := _as_answer(form, inner)):
            how = (
                "Decoded the object sent as a string in" if isinstance(given, str) else "Took the object from"
            )
            reading.steps.insert(0, f"{how} “{name}”.")
            readings.append(_Candidate(reading, name.replace("_", " ")))
    return (_chosen(form, readings) or _conflict()) if readings else None


def _chosen(form: AnswerForm, candidates: list[_Candidate]) -> Reading | None:
    """Position alone decides nothing: the reply's own words must say which of two answers stands."""
    corrections = [at for at, c in enumerate(candidates) if c.claims(_CORRECTION)]
    standing = candidates[max(corrections, default=0) :]
    standing = standing[min((at for at, c in enumerate(standing) if c.claims(_FINAL)), default=0) :]
    standing = [c for c in standing if c.claims(_FINAL) or not c.claims(_DRAFT)] or standing
    fullest = max(reversed(standing), key=lambda c: len(c.reading.answer)).reading
    scored = [part.id for part in form if part.scored]
    agree = all(
        fullest.answer.get(name) == c.reading.answer[name]
        for c in standing
        for name in scored
        if name in c.reading.answer
    )
    return fullest if agree else None
