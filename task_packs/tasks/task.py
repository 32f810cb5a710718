"""What a built-in task provides."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

from task_packs.model.attempts import Attempt, Step
from task_packs.model.entries import SubKind
from task_packs.model.forms import Answer
from task_packs.model.instances import Instance
from task_packs.model.keys import Key
from task_packs.model.verdicts import Verdict
from task_packs.tasks.draws import Draw


class Solver(StrEnum):
    REFERENCE = "reference"
    """Follows the guideline."""
    DIRECT = "direct"
    """Takes the naive route."""
    CARELESS = "careless"
    """Makes a listed slip at times."""
    ALWAYS_CORRECT = "always-correct"
    """Accepts whatever is presented."""


@dataclass(frozen=True)
class Solution:
    answer: Answer
    steps: tuple[Step, ...]


class Task(ABC):
    id: str
    pack: str
    """`actuarial`, `underwriting` or `templates`."""
    title: str
    area: str
    """The practice area, such as "Reserving"."""
    kind: str
    """`check`, `find` or `solve`."""
    minutes: dict[int, float]
    """The suggested time at each tier that the task has."""
    sub_kinds: tuple[SubKind, ...] = ()

    @property
    def benchmark(self) -> str:
        return f"fairmark-{self.pack}"

    def instance(self, draw: Draw, **shown: object) -> Instance:
        """An instance of this task, with an id that reveals nothing."""
        names = {"benchmark": self.benchmark, "id": draw.instance_id, "task": self.id, "title": self.title}
        return Instance(**names, **shown)  # type: ignore[arg-type]

    @abstractmethod
    def generate(self, draw: Draw) -> tuple[Instance, Key]:
        """The same draw gives the same item."""

    @abstractmethod
    def solve(self, instance: Instance, solver: Solver, seed: int) -> Solution:
        """Computed from the instance alone. The seed decides when and how the careless solver slips."""

    def assess(self, instance: Instance, key: Key, attempt: Attempt, verdict: Verdict) -> tuple[Verdict, ...]:
        """The scorer's verdict, first, and any further results."""
        return (verdict,)

    def audit(self, instance: Instance, key: Key) -> Iterable[tuple[str, str]]:
        """The check and the fault, for each of the task's own fairness checks that a saved item fails."""
        return ()
