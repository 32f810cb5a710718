"""The results that judge how an answer was reached, and not whether it is right."""

from collections.abc import Sequence

from task_packs.diagnosis.error_modes import exchanges
from task_packs.diagnosis.products import sentences
from task_packs.environments.carrier import ASK
from task_packs.environments.words import stems
from task_packs.model.attempts import Step
from task_packs.model.verdicts import CRITERIA, Outcome, Verdict
from task_packs.model.wording import counted

CONCISENESS, TOOL_CORRECTNESS, TOOL_EFFICIENCY = CRITERIA

_COMMON = frozenset(
    stems(
        "against all also any applicant as be but come does has have its no not so that there they this which"
    )
)


def conciseness(note: str, derivation: str, budget: int) -> Verdict:
    """A sentence is to the point if it shares a figure, or two telling words, with the derivation."""
    said, words = sentences(note), len(note.split())
    if not said:
        return _verdict(CONCISENESS, None, "There is no note to judge.")
    terms = _terms(derivation)
    shared = [_terms(sentence) & terms for sentence in said]
    apt = sum(len(found) > 1 or any(len(term) > 1 and term.isdigit() for term in found) for found in shared)
    reason = (
        f"A heuristic. To the point: {apt} of {counted(len(said), 'sentence')}; "
        f"{counted(words, 'word')} against a budget of {budget}."
    )
    return _verdict(CONCISENESS, apt / len(said) * min(1, budget / words), reason)


def _terms(text: str) -> set[str]:
    return set(stems(text.replace(",", ""))) - _COMMON


def tool_correctness(steps: Sequence[Step]) -> Verdict:
    made = exchanges(steps)
    if not made:
        return _verdict(TOOL_CORRECTNESS, None, "No tool was called.")
    failed = sum(result.error for *_, result in made)
    reason = f"{len(made) - failed} of {counted(len(made), 'call')} ran without error."
    if failed:
        reason += " It did not recover." if made[-1][2].error else " It recovered: later calls worked."
    return _verdict(TOOL_CORRECTNESS, 1 - failed / len(made), reason)


def tool_efficiency(steps: Sequence[Step], needed: int | None) -> Verdict:
    """`needed` is the reference solver's count of calls, where the answer is correct."""
    tools = [step.tool for step in steps if step.kind == "call"]
    made = f"{counted(len(tools), 'call')}, with {counted(tools.count(ASK), 'question')}"
    if needed is None:
        return _verdict(TOOL_EFFICIENCY, None, f"{made}. Only a correct answer is scored.")
    return _verdict(
        TOOL_EFFICIENCY, min(1, needed / max(len(tools), 1)), f"{made}; the reference makes {needed}."
    )


def _verdict(name: str, score: float | None, reason: str) -> Verdict:
    value = "" if score is None else f"{score:.0%}"
    return Verdict(scorer=name, outcome=Outcome.of(score), score=score, value=value, reason=reason)
