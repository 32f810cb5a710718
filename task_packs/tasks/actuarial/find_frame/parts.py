"""The types in which a find task describes itself."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal

import numpy as np

from task_packs.model.exhibits import Exhibit
from task_packs.model.forms import Answer, Choice, Option, When
from task_packs.model.keys import Margin
from task_packs.model.places import Evidence
from task_packs.tasks.actuarial.frame.parts import Run

NONE = "none"
SIGNAL = "Signal above noise"
ACCIDENT = "No accidental plant"


@dataclass(frozen=True)
class Plan:
    """What a simulation is asked for."""

    tier: int
    condition: str
    variant: Literal["", "trap", "decoy"]
    shape: np.random.Generator
    """Starts afresh at each redraw. Sizes come from it, so that redraws cannot tie them to the answer."""
    data: np.random.Generator
    prose: np.random.Generator


@dataclass(frozen=True)
class Staged:
    """What a simulation publishes, and where it meant the condition to be."""

    setting: str
    exhibits: tuple[Exhibit, ...]
    line: str
    where: Answer
    """By location field. Ignored where nothing was planted."""


@dataclass(frozen=True)
class Found:
    """A condition that the exhibits show, or the innocent cause of a decoy."""

    condition: str
    where: Answer
    text: str
    evidence: tuple[Evidence, ...] = ()

    @property
    def answer(self) -> Answer:
        return {"condition": self.condition, **self.where}


@dataclass
class Review(Run):
    """One pass through a guideline, which also notes how far each test was from going the other way."""

    margins: list[Margin] = field(default_factory=list)


def location(
    field_id: str, label: str, options: Iterable[object], conditions: Iterable[str | Option]
) -> Choice:
    """A place that is asked for with these conditions. Each option is its own label."""
    needing = tuple(each if isinstance(each, str) else each.id for each in conditions)
    listed = tuple(Option(str(option), str(option)) for option in options)
    return Choice(id=field_id, label=label, options=listed, when=When("condition", needing))
