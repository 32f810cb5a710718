"""What a run came to."""

from collections import Counter
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from task_packs.model.attempts import Ending
from task_packs.model.wording import counted

if TYPE_CHECKING:
    from task_packs.harness.client import Client


@dataclass
class Summary:
    doer: str
    noun: str = "attempt"
    endings: Counter[Ending] = field(default_factory=Counter)
    items: set[int] = field(default_factory=set)
    """The rows of those that it added to."""
    already: int = 0
    passed_over: int = 0
    passed_over_because: str = ""
    left: int = 0
    """What running again would take up."""
    cost: float | None = None
    spent: str = ""
    """Tokens and cost in words."""
    stopped: str = ""
    """Why it ended early, or the latest trouble."""
    failed: bool = False
    warnings: set[str] = field(default_factory=set)

    def lines(self) -> list[str]:
        made = self.endings.total()
        lines = [f"{self.doer}: added {counted(made, self.noun)}."]
        if made > self.endings[Ending.FINISHED]:
            lines.append(
                "; ".join(f"{ending.label}: {count:,}" for ending, count in self.endings.items()) + "."
            )
        if self.spent:
            lines.append(self.spent)
        if self.already:
            lines.append(f"Already in the workspace, and not repeated: {self.already:,}.")
        if self.passed_over:
            lines.append(f"Passed over, since {self.passed_over_because}: {self.passed_over:,}.")
        if self.left:
            lines.append(f"Left to do: {self.left:,}. Run it again with the same settings to carry on.")
        return [*lines, *sorted(self.warnings)]

    def as_json(self) -> dict[str, object]:
        return {
            "added": self.endings.total(),
            "endings": dict(self.endings),
            "already": self.already,
            "passed_over": self.passed_over,
            "left": self.left,
            "cost": self.cost,
            "stopped": self.stopped,
        }

    def note_spending(self, client: "Client") -> None:
        spending = client.spending
        self.cost = spending.cost
        self.stopped = (client.halt or self.stopped) if self.left else ""
        # Reaching the cap that the user set is the run working as asked.
        self.failed = bool(self.left and (client.failure or not client.halt))
        if spending.priced or spending.unpriced:
            tokens = counted(spending.tokens, "token") if spending.tokens else "Tokens unknown"
            self.spent = f"{tokens}, {spending}."
