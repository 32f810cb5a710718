"""What sets one of the six tasks apart."""

from collections.abc import Callable
from dataclasses import dataclass

from task_packs.model.forms import AnswerForm
from task_packs.tasks.underwriting.decisions.work import Decide
from task_packs.tasks.underwriting.items.scenario import Scenario


@dataclass(frozen=True)
class Question:
    id: str
    title: str
    minutes: tuple[int, int, int]
    decide: Decide
    form: Callable[[str], AnswerForm]
    """For the line applied for."""
    topics: Callable[[str, str, str], list[str]]
    """Those that some rule reads for a class, state and line."""
    scenarios: dict[int, tuple[Scenario, ...]]
    suits: Callable[[str, str], bool] = lambda state, line: True
    """Whether it can be asked of a state and line."""
    needs_appetite: bool = False
    """The line applied for must be one that the carrier would write."""
    sizing: bool = False
    """Otherwise the applicant is small under every standard that its class can reach."""
    note_words: int = 120
