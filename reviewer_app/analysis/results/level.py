"""What a user demands of a taker. It is kept in the workspace, so that reports use it too."""

from data_store.state import keep, recall
from data_store.workspace import Workspace
from task_packs.model.identity import Value

_NAME = "service level"


class ServiceLevel(Value, frozen=True):
    """None makes no demand."""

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
