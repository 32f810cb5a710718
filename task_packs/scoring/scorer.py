"""Marks an answer against a key. Every scored field that the key calls for must be right."""

from typing import Any

from task_packs.model.attempts import Attempt, Ending
from task_packs.model.forms import Answer, AnswerForm, Figure, Grid, is_figure
from task_packs.model.keys import Key
from task_packs.model.verdicts import Outcome, Part, Verdict
from task_packs.scoring.compare import compare

SCORER = "Key"
VERSION = "1"

_UNIT_SLIPS = {
    1000: "the key times 1,000: a slip in units",
    0.001: "the key divided by 1,000: a slip in units",
    1e6: "the key times a million: a slip in units",
    1e-6: "the key divided by a million: a slip in units",
    100: "the key times 100: a percentage given for a fraction",
    0.01: "the key divided by 100: a fraction given for a percentage",
}


def score(form: AnswerForm, key: Key, attempt: Attempt) -> Verdict:
    """An attempt that did not finish is unscored, not wrong; an answer standing at a time-out counts."""
    if attempt.ending is Ending.FINISHED or (attempt.ending is Ending.TIMED_OUT and attempt.answer):
        return score_answer(form, key, attempt.answer)
    return _verdict(key, None, f"{attempt.ending.label}, so there is no answer to mark.")


def score_answer(form: AnswerForm, key: Key, answer: Answer) -> Verdict:
    parts = max(
        (compare_answers(form, answer, accepted) for accepted in (key.answer, *key.alternatives)),
        key=lambda parts: (all(p.correct for p in parts), sum(bool(p.correct) for p in parts)),
    )
    if not parts:
        return _verdict(key, None, "The item has no key to mark against.")
    if all(part.correct for part in parts):
        return _verdict(key, 1, "", parts)
    if not any(part.correct is False for part in parts):
        return _verdict(key, None, "A person needs to mark this free-text answer.", parts)
    if all(value in (None, "") for value in answer.values()):
        return _verdict(key, 0, "No answer was given.", parts)
    slip, label = _matching_slip(form, key, answer, parts)
    return _verdict(key, 0, f"The answer matches {label}." if slip else "", parts, slip)


def compare_answers(form: AnswerForm, given: Answer, expected: Answer) -> tuple[Part, ...]:
    """A part for each scored field that the expected answer calls for."""
    return tuple(
        compare(field, given.get(field.id), expected[field.id])
        for field in form
        if field.scored and field.applies(expected) and expected.get(field.id) is not None
    )


def _matching_slip(form: AnswerForm, key: Key, answer: Answer, parts: tuple[Part, ...]) -> tuple[str, str]:
    wrong = {part.field for part in parts if part.correct is False}
    for slip in key.slips:
        decided = [field for field in form if slip.answer.get(field.id) is not None]
        # A slip that leaves the wrong fields alone, or equals the key, explains nothing.
        if any(field.id in wrong for field in decided) and all(
            compare(field, answer.get(field.id), slip.answer[field.id]).correct for field in decided
        ):
            return slip.id, slip.label
    figures = [f for f in form if isinstance(f, Figure | Grid) and f.id in wrong and f.id in key.answer]
    for factor, label in _UNIT_SLIPS.items():
        if figures and all(
            compare(field, _divided(answer.get(field.id), factor), key.answer[field.id]).correct
            for field in figures
        ):
            return "unit_slip", label
    return "", ""


def _divided(value: Any, factor: float) -> Any:
    if isinstance(value, list | tuple):
        return [_divided(part, factor) for part in value]
    return value / factor if is_figure(value) and abs(value) < 1e300 else value


def _verdict(
    key: Key, result: float | None, reason: str, parts: tuple[Part, ...] = (), slip: str = ""
) -> Verdict:
    return Verdict(
        scorer=SCORER,
        outcome=Outcome.of(result),
        score=result,
        reason=reason,
        parts=parts,
        slip=slip,
        key_revision=key.revision,
        scorer_version=VERSION,
    )
