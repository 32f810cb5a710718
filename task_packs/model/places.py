"""Places in an item or a trace, named so that sorting and rendering cannot move them."""

from typing import Literal

from task_packs.model.identity import AttemptId, Value

CellId = tuple[int, str]
"""The row's stored position and the column's id. A triangle's column ids are its ages."""


class Evidence(Value, frozen=True):
    """Where a key points: cells, a passage quoted exactly, or with neither the whole exhibit."""

    exhibit: str
    """The exhibit's id; empty for the question."""
    cells: tuple[CellId, ...] = ()
    quote: str = ""
    table: str = ""
    """Within a database."""


class Anchor(Value, frozen=True, kw_only=True):
    """Where a flag points."""

    target: Literal["question", "exhibit", "step", "answer"]
    target_hash: str
    """Of the exhibit, or of the text that the offsets count into."""
    exhibit: str = ""
    table: str = ""
    view: str = ""
    """The view of a triangle in which the cells were chosen, such as "Link ratios"."""
    cells: tuple[CellId, ...] = ()
    attempt: AttemptId | None = None
    step: int | None = None
    """Counted from 0."""
    span: tuple[int, int] | None = None
    """Code-point offsets into the stored text."""
    quote: str = ""
    label: str = ""
    """The place in words, such as "Paid, 2021, 24"."""
