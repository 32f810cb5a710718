"""What a user asks of the results. The window imports this, so it loads nothing heavy."""

from dataclasses import dataclass

from data_store.state import keep, recall
from data_store.workspace import Workspace
from task_packs.model.identity import Value

SERVICE = "Service level"
_NAME = "service level"


@dataclass(frozen=True)
class Basis:
    """None is every one."""

    benchmark: str | None = None
    task: str | None = None
    tier: int | None = None
    flagged: bool = True
    """Whether flagged items count."""
    overrides: bool = True
    """Whether reviewers' verdicts replace the scorers'."""

    @property
    def words(self) -> str:
        only = [self.benchmark, self.task, self.tier is not None and f"tier {self.tier}"]
        return (
            f"{', '.join(name for name in only if name) or 'All items'}. "
            f"Flagged items are {'included' if self.flagged else 'left out'}, and verdicts are "
            f"{'as reviewed' if self.overrides else 'as first marked'}."
        )


class ServiceLevel(Value, frozen=True):
    """None makes no demand. It is kept in the workspace, so that reports use it too."""

    accuracy: float | None = None
    completion: float | None = None
    cost: float | None = None
    """Dollars for each correct answer."""
    seconds: float | None = None
    """For the median attempt."""


def kept_level(workspace: Workspace) -> ServiceLevel:
    return recall(workspace, _NAME, ServiceLevel) or ServiceLevel()


def keep_level(workspace: Workspace, level: ServiceLevel) -> None:
    keep(workspace, _NAME, level)
