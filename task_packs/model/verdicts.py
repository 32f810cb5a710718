"""How an attempt was marked."""

from enum import StrEnum

from task_packs.model.identity import Value

CRITERIA = ("Conciseness", "Tool-use correctness", "Tool-use efficiency")
"""The scorers that judge how an underwriting answer was reached, and not whether it is right."""


class Outcome(StrEnum):
    CORRECT = "correct"
    INCORRECT = "incorrect"
    PARTIAL = "partial"
    UNSCORED = "unscored"

    @property
    def label(self) -> str:
        return "Partly correct" if self is Outcome.PARTIAL else self.capitalize()

    @property
    def sign(self) -> str:
        return {"correct": "✓", "incorrect": "✕", "partial": "◐", "unscored": "○"}[self]

    @staticmethod
    def of(score: float | None) -> "Outcome":
        """Only a score of exactly 1 is correct."""
        if score is None:
            return Outcome.UNSCORED
        return Outcome.CORRECT if score == 1 else Outcome.INCORRECT if score <= 0 else Outcome.PARTIAL


class Part(Value, frozen=True):
    """One field's result."""

    field: str
    correct: bool | None
    """None while it waits for a person."""
    distance: float | None = None
    """For figures: the worst miss, in tolerances."""


class Finding(Value, frozen=True):
    """An error mode detected in a trace."""

    mode: str
    text: str
    step: int


class Verdict(Value, frozen=True, kw_only=True):
    scorer: str
    outcome: Outcome
    score: float | None = None
    value: str = ""
    """The score as its source wrote it, where that says more than the number."""
    reason: str = ""
    parts: tuple[Part, ...] = ()
    slip: str = ""
    """The listed error that a wrong answer matches."""
    findings: tuple[Finding, ...] = ()
    key_revision: str = ""
    scorer_version: str = ""
    """Empty for a source's own score."""
    model_judged: bool = False
