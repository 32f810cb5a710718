"""One problem that a reviewer found."""

from enum import StrEnum
from typing import ClassVar

from data_store.benchmark.subjects import Reach, Scope
from data_store.records.record import Body
from task_packs.model.identity import AttemptId, ItemId
from task_packs.model.places import Anchor


class FlagKind(StrEnum):
    UNFAIR = "unfair"
    UNREALISTIC = "unrealistic"
    WRONG_KEY = "wrong_key"
    AMBIGUOUS = "ambiguous"
    LEAK = "leak"
    WRONG_VERDICT = "wrong_verdict"
    HARNESS = "harness_failure"
    MODEL_ERROR = "model_error"
    OTHER = "other"

    @property
    def label(self) -> str:
        worded = {FlagKind.UNFAIR: "Unfair planted condition", FlagKind.LEAK: "Answer leaks or shortcut"}
        return worded.get(self, self.replace("_", " ").capitalize())

    @property
    def about_attempt(self) -> bool:
        return self in (FlagKind.WRONG_VERDICT, FlagKind.HARNESS, FlagKind.MODEL_ERROR)


class Severity(StrEnum):
    BLOCKS = "blocks"
    DISTRACTS = "distracts"
    COSMETIC = "cosmetic"


class Flag(Body, frozen=True, kw_only=True):
    KIND: ClassVar[str] = "flag"

    item: ItemId
    """Where it was raised; `reach` says where else it shows."""
    key_revision: str
    reach: Reach
    kind: FlagKind
    severity: Severity
    sub_kind: str = ""
    note: str = ""
    proposed: str = ""
    anchor: Anchor | None = None
    attempt: AttemptId | None = None
    blind: bool = False

    @property
    def subject(self) -> str:
        return self.reach.subject

    @property
    def about(self) -> str:
        """`rule`, `attempt`, `exhibit` or `instance`."""
        if self.reach.scope is Scope.RULE:
            return "rule"
        if self.attempt:
            return "attempt"
        return "exhibit" if self.anchor and self.anchor.exhibit else "instance"

    @property
    def faults_item(self) -> bool:
        """Whether raising it amounts to judging the item flawed."""
        return not self.kind.about_attempt and self.severity is not Severity.COSMETIC
