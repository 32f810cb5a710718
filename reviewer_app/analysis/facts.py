"""A workspace's attempts as arrays."""

from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any

import numpy as np

from data_store.results import subjects
from data_store.results.columns import Columns, Moment, attempt_columns
from data_store.results.subjects import ItemRow
from data_store.review.withdrawals import withdrawn
from data_store.workspace import Workspace
from reviewer_app.analysis.arrays import Floats, Ints, Mask
from task_packs.model.attempts import Ending, Taker
from task_packs.model.verdicts import Outcome

_CREDIT = {Outcome.CORRECT: 1.0, Outcome.INCORRECT: 0.0, Outcome.PARTIAL: 0.0, Outcome.UNSCORED: np.nan}
_MEASURES = ("seconds", "cost", "input_tokens", "output_tokens", "turns", "tool_calls", "tool_errors")


@dataclass(frozen=True)
class Attempts:
    """An entry for each attempt. NaN is unknown."""

    row: Ints
    """Its place among all the attempts."""
    item: Ints
    """A place in `Facts.items`, as `taker` is in `Facts.takers`."""
    taker: Ints
    credit: Floats
    """1 if correct, 0 if not, NaN if unscored."""
    finished: Mask
    seconds: Floats
    cost: Floats
    tokens: Floats
    turns: Floats
    tool_calls: Floats
    tool_errors: Floats

    @property
    def correct(self) -> Mask:
        return np.equal(self.credit, 1)

    @property
    def scored(self) -> Mask:
        return ~np.isnan(self.credit)

    def where(self, chosen: Mask | Ints) -> "Attempts":
        return Attempts(*(getattr(self, field.name)[chosen] for field in fields(self)))

    def __len__(self) -> int:
        return len(self.row)


@dataclass(frozen=True)
class Facts:
    path: Path
    moment: Moment
    items: list[ItemRow]
    """Without those that are linked into another."""
    takers: list[Taker]
    attempts: Attempts
    """With reviewers' overrides."""
    numbers: Ints
    """Each attempt's number in the workspace, rising."""
    first_credit: Floats
    """Each attempt's, before any override."""
    overridden: Mask
    flagged: Mask
    """By item, as are the next two."""
    withdrawn: Mask
    replaced: Mask
    """By a later version. Attempts stay on the version that they were made on."""

    def rows_of(self, columns: Columns) -> Ints:
        """The place of each `attempt` that the columns name."""
        return np.searchsorted(self.numbers, columns["attempt"])

    def column(self, workspace: Workspace, name: str) -> list[Any]:
        return attempt_columns(workspace, self.moment, name)[name]


def read_facts(workspace: Workspace) -> Facts:
    moment = Moment.now(workspace)
    columns = attempt_columns(workspace, moment, "n", "item", "taker", "outcome", "ending", *_MEASURES)
    targets, every = subjects.link_targets(workspace), subjects.item_rows(workspace, moment)
    items = [item for item in every if item.n not in targets]
    item_numbers = np.array([item.n for item in items], np.int64)
    shown_under = np.arange(max((item.n for item in every), default=0) + 1)
    shown_under[[*targets]] = [*targets.values()]
    known = subjects.takers(workspace)
    used, taker = np.unique(np.array(columns["taker"], np.int64), return_inverse=True)

    numbers, first = np.array(columns["n"], np.int64), _credits(columns["outcome"])
    overrides = subjects.overridden_outcomes(workspace)
    overridden, credit = np.isin(numbers, [*overrides]), first.copy()
    credit[overridden] = _credits([overrides[n] for n in numbers[overridden].tolist()])
    seconds, cost, read, written, turns, calls, errors = (
        np.array(columns[name], float) for name in _MEASURES
    )
    attempts = Attempts(
        row=np.arange(len(numbers)),
        item=np.searchsorted(item_numbers, shown_under[columns["item"]]),
        taker=taker,
        credit=credit,
        finished=np.array([*map(Ending.FINISHED.value.__eq__, columns["ending"])], bool),
        seconds=seconds,
        cost=cost,
        tokens=np.where(np.isnan(read) | np.isnan(written), np.fmax(read, written), read + written),
        turns=turns,
        tool_calls=calls,
        tool_errors=errors,
    )
    flagged = np.isin(item_numbers, [targets.get(n, n) for n in subjects.flagged_items(workspace)])
    out_of_use = withdrawn(workspace)
    gone = np.array([item.id in out_of_use for item in items], bool)
    takers = [known[n] for n in used.tolist()]
    states = flagged, gone, np.isin(item_numbers, subjects.replaced_items(workspace))
    return Facts(workspace.path, moment, items, takers, attempts, numbers, first, overridden, *states)


def _credits(outcomes: list[Any]) -> Floats:
    return np.array([*map(_CREDIT.__getitem__, outcomes)], float)
