"""The error modes that take the key, or the applicant's file, to see."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from task_packs.diagnosis.error_modes import answer_step, exchanges, tables_read
from task_packs.environments import junior
from task_packs.environments.carrier import ASK, MAX_CALLS, Carrier
from task_packs.model.attempts import Attempt
from task_packs.model.instances import Instance
from task_packs.model.keys import Key, Slip
from task_packs.model.verdicts import Finding, Outcome, Verdict
from task_packs.scoring.scorer import compare_answers
from task_packs.tasks.underwriting.applicants.company import Company
from task_packs.tasks.underwriting.book.cards import cards
from task_packs.tasks.underwriting.book.rules import FUND_STATES
from task_packs.tasks.underwriting.decisions.conditions import CONDITION_READS
from task_packs.tasks.underwriting.decisions.settling import deciding_topics, settle
from task_packs.tasks.underwriting.decisions.sources import Book
from task_packs.tasks.underwriting.decisions.work import topics_read
from task_packs.tasks.underwriting.items.question import Question

_ALWAYS_RELEVANT = {"operations", "revenue_split", "channel", "class_code", "location", "line"}
_STEPPING_STONES = {
    "alcohol": {"revenue"},
    "subcontracting": {"revenue"},
    "values": {"tenure"},
    "owners": {"employees"},
    "receipts": {"revenue"},
    "average_headcount": {"employees"},
    "construction": {"construction_class"},
}
"""A natural question on the way to a fact that a rule reads."""
_ALSO_TELLS = {"receipts": {"revenue"}, "owners": {"employees"}, "values": {"tenure"}}


@dataclass(frozen=True)
class Examined:
    """One attempt, beside all that is known of its item."""

    question: Question
    instance: Instance
    key: Key
    company: Company
    attempt: Attempt
    verdict: Verdict

    def book(self, code: str) -> Book:
        return Book(code, self.company.state, self.company.line, self.company.facts)

    def gave(self, answer: dict[str, object]) -> bool:
        parts = compare_answers(self.instance.form, self.attempt.answer, answer)
        return bool(parts) and all(part.correct for part in parts)


def keyed_findings(case: Examined) -> list[Finding]:
    found = list(_in_questions(case))
    calls = [at for at, step in enumerate(case.attempt.steps) if step.kind == "call"]
    if len(calls) >= MAX_CALLS and case.attempt.taker.kind != "person":
        found.append(
            Finding("loop", f"The limit of {MAX_CALLS} tool calls was reached.", calls[MAX_CALLS - 1])
        )
    if case.verdict.outcome is Outcome.INCORRECT:
        # A mode that shows twice is reported once, in the words of the listed error.
        found += {finding.mode: finding for finding in reversed([*_in_answer(case)])}.values()
    return found


def _in_questions(case: Examined) -> Iterator[Finding]:
    company, steps, code = case.company, case.attempt.steps, case.company.card.code
    known = {
        topic for topic, text in Carrier.of(case.instance).file.items() if text in case.instance.question
    }
    read = set(case.question.topics(code, company.state, company.line))
    relevant = read.union(_ALWAYS_RELEVANT, *(_STEPPING_STONES.get(topic, ()) for topic in read))
    known |= {"location", "line"}
    told = set(known)
    for at, call, result in exchanges(steps):
        if call.tool != ASK or result.error:
            continue
        asked = junior.topics_in(call.text)[: junior.MAX_TOPICS]
        if not asked:
            yield Finding("unmapped_question", "The junior did not understand the question.", at)
        # A stray word can reach a topic that the taker never meant, so the whole question must be at fault.
        elif relevant.isdisjoint(asked):
            yield Finding("irrelevant_question", f"No rule for this item reads: {_labels(asked)}.", at)
        elif known.issuperset(asked):
            yield Finding("repeat_question", f"The junior had already given: {_labels(asked)}.", at)
        known.update(asked)
        told.update(asked, *(_ALSO_TELLS.get(topic, ()) for topic in asked))
    if case.verdict.outcome is Outcome.UNSCORED:
        return
    deciding = deciding_topics(case.question.decide, settle(case.question.decide, case.book(code)))
    # Where two classes fit, the narrative gives no shares.
    deciding += ["revenue_split"] * ("%" not in case.instance.question)
    if unasked := [topic for topic in deciding if topic not in told]:
        yield Finding("guessed", f"Never asked for a deciding fact: {_labels(unasked)}.", answer_step(steps))


def _labels(topics: Sequence[str]) -> str:
    return "; ".join(junior.topics()[topic].label.lower() for topic in topics)


def matching_slip(case: Examined) -> Slip | None:
    """The first listed error that gives the answer, and that the trace does not rule out."""
    calls = [call for _, call, _ in exchanges(case.attempt.steps)]
    asked = {topic for call in calls if call.tool == ASK for topic in junior.topics_in(call.text)}
    tested = topics_read(CONDITION_READS, case.company.card.code, case.company.state, case.company.line)
    ruled_out = {"stale_table": not _stale_look_ups(case.attempt), "stopped_at_qualified": asked & {*tested}}
    return next((s for s in case.key.slips if not ruled_out.get(s.id) and case.gave(s.answer)), None)


def _stale_look_ups(attempt: Attempt) -> list[int]:
    """A model's are queries, and a sitter's name their table."""
    return [
        at for at, call, _ in exchanges(attempt.steps) if "appetite_2019" in (*tables_read(call), call.tool)
    ]


def _in_answer(case: Examined) -> Iterator[Finding]:
    steps, answer = case.attempt.steps, case.attempt.answer
    last = answer_step(steps)
    if slip := matching_slip(case):
        at = _stale_look_ups(case.attempt)[0] if slip.id == "stale_table" else last
        yield Finding(slip.id, f"The answer matches {slip.label}.", at)
    offered = answer.get("lines")
    if case.company.state in FUND_STATES and isinstance(offered, list | tuple) and "WC" in offered:
        yield Finding("fund_state_wc", "Offers workers' compensation where only the state may sell it.", last)
    right = {each.get("code_2012") for each in (case.key.answer, *case.key.alternatives)}
    others = {case.company.card.code, *(path.code_2012 for path in case.company.card.paths)} - right
    if None not in right and (named := str(answer.get("code_2012"))) in others:
        yield Finding("wrong_edition", f"{named} is not the 2012 code that fits the operation.", last)
    named, at = _class_named(case.attempt)
    mistaken = named in cards() and named != case.company.card.code and "decision" in case.key.answer
    if mistaken and any(map(case.gave, settle(case.question.decide, case.book(named)).answers)):
        yield Finding(
            "class_cascade", f"The answer is right for class {named}, which is the wrong class.", at
        )


def _class_named(attempt: Attempt) -> tuple[str, int]:
    """On the form, or else in the last look-up that names one; and the first step to use it."""
    used = [
        (code, at) for at, call, _ in exchanges(attempt.steps) for code in re.findall(r"\b\d{6}\b", call.text)
    ]
    named = str(attempt.answer.get("code") or (used[-1][0] if used else "")).strip()
    return named, next((at for code, at in used if code == named), answer_step(attempt.steps))
