"""A source's own scores, whatever it wrote them as."""

from typing import Any

from task_packs.importers.loose import in_lines, number
from task_packs.model.verdicts import Outcome, Verdict

SOURCE = "Source"
"""The scorer's name where the file gives none."""

_WORDS = {
    **dict.fromkeys(("c", "correct", "right", "true", "yes", "pass", "passed"), 1.0),
    **dict.fromkeys(("p", "partial", "partly correct"), 0.5),
    **dict.fromkeys(("i", "n", "incorrect", "wrong", "false", "no", "fail", "failed"), 0.0),
}


def verdicts(scorer: str, value: Any, reason: str = "") -> tuple[Verdict, ...]:
    """A score that is not one number is unscored, never zero. An object's members follow as scorers."""
    score = _as_number(value)
    shown = "" if isinstance(value, int | float) and score is not None else in_lines(value)
    if score is None and not reason:
        reason = "The source's score is not a single number." if shown else "The source gave no usable score."
    whole = Verdict(scorer=scorer, outcome=Outcome.of(score), score=score, value=shown, reason=reason)
    members = value.items() if isinstance(value, dict) else ()
    return (whole, *(verdicts(f"{scorer}: {name}", part)[0] for name, part in members))


def _as_number(value: Any) -> float | None:
    if isinstance(value, bool):
        return float(value)
    if not isinstance(value, str):
        return number(value)
    word = value.strip().lower()
    if word in _WORDS:
        return _WORDS[word]
    try:
        return number(float(word))
    except ValueError:
        return None
