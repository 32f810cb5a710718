"""One taker on one instance."""

from enum import StrEnum
from typing import Any, Literal

from task_packs.model.forms import Answer
from task_packs.model.identity import AttemptId, Value, digest


class Taker(Value, frozen=True):
    name: str
    kind: Literal["model", "scripted", "person"] = "model"
    variant: str = ""
    """A few words that tell one model's harnesses apart."""
    harness: dict[str, str] = {}  # noqa: RUF012
    """Every setting, by plain-word name. Another setting makes another taker."""

    @property
    def id(self) -> str:
        return digest(self)

    @property
    def label(self) -> str:
        aside = "scripted" if self.kind == "scripted" else self.variant
        return f"{self.name} ({aside})" if aside else self.name


StepKind = Literal["system", "user", "assistant", "reasoning", "call", "result", "note"]


class Step(Value, frozen=True):
    kind: StepKind
    text: str
    """For a call: its code or query if it has one, else its arguments as `name: value` lines."""
    title: str = ""
    """Plain words for the heading: "Underwriter", "Looked up appetite: 238220, Ohio"."""
    tool: str = ""
    arguments: dict[str, Any] | None = None
    """A call's arguments, where `text` does not hold them whole."""
    language: str = ""
    """Of a call's text, for highlighting: `python`, `sql`, `bash`."""
    call: int | None = None
    """For a result: the position of its call among the steps."""
    error: bool = False
    empty: bool = False
    """A look-up that worked and found nothing."""
    seconds: float | None = None


class Ending(StrEnum):
    FINISHED = "finished"
    LIMIT = "limit"
    ERROR = "error"
    NOT_COMPLETED = "not_completed"
    CANCELLED = "cancelled"
    TIMED_OUT = "timed_out"
    SKIPPED = "skipped"
    ABANDONED = "abandoned"

    @property
    def label(self) -> str:
        worded = {Ending.LIMIT: "Stopped at a limit", Ending.ERROR: "Ended in an error"}
        return worded.get(self, self.replace("_", " ").capitalize())


class Usage(Value, frozen=True):
    """None is unknown, never zero."""

    seconds: float | None = None
    input_tokens: int | None = None
    output_tokens: int | None = None
    reasoning_tokens: int | None = None
    cost: float | None = None
    """US dollars."""

    @property
    def tokens(self) -> int | None:
        known = [count for count in (self.input_tokens, self.output_tokens) if count is not None]
        return sum(known) if known else None


class Attempt(Value, frozen=True, kw_only=True):
    id: AttemptId
    taker: Taker
    answer: Answer
    steps: tuple[Step, ...] = ()
    ending: Ending = Ending.FINISHED
    ending_detail: str = ""
    usage: Usage = Usage()
    epoch: int = 1
    """Which repeat this is, counted from 1."""
    metadata: dict[str, Any] = {}  # noqa: RUF012
    files: dict[str, bytes] = {}  # noqa: RUF012
    """By file name: a sitter's spreadsheet, for one."""
