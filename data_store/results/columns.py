"""Attempts and verdicts, a column at a time."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import msgspec

from data_store.workspace import Workspace

_STRIDE = 10_000
"""Rows to a statement. While one runs, nobody can save."""

Columns = dict[str, list[Any]]


@dataclass(frozen=True)
class Moment:
    """The sources complete at one instant. Reads made under it agree, whatever is being imported."""

    last: int
    unfinished: tuple[int, ...]

    @staticmethod
    def now(workspace: Workspace) -> "Moment":
        [(last, unfinished)] = workspace.rows(
            "SELECT coalesce(max(n), 0), json_group_array(n) FILTER (WHERE NOT done) FROM source"
        )
        return Moment(last, tuple(json.loads(unfinished)))

    def holds(self, alias: str) -> str:
        """An SQL test."""
        hidden = ", ".join(map(str, self.unfinished))
        return f"{alias}.source <= {self.last} AND {alias}.source NOT IN ({hidden})"


def attempt_columns(workspace: Workspace, moment: Moment, *names: str) -> Columns:
    """In the order of `n`."""
    return _columns(workspace, moment, "attempt_row", {name: name for name in names}, "1")


def deciding_verdicts(workspace: Workspace, moment: Moment) -> Columns:
    """Those that are not correct, each with its `attempt` and its `body` as JSON."""
    wanted = {"attempt": "attempt", "body": "body"}
    return _columns(workspace, moment, "verdict_row", wanted, "current AND deciding AND outcome <> 'correct'")


def further_verdicts(workspace: Workspace, moment: Moment) -> Columns:
    """The scored verdicts that do not decide accuracy."""
    wanted = {name: name for name in ("attempt", "scorer", "outcome", "score")}
    return _columns(workspace, moment, "verdict_row", wanted, "current AND NOT deciding AND score NOT NULL")


def scorers(workspace: Workspace, moment: Moment) -> Columns:
    """For each `attempt`, the deciding `scorer`, its `version`, and whether a model was the `judge`."""
    wanted = {"attempt": "attempt", "scorer": "scorer", "version": "json_extract(body, '$.scorer_version')"}
    wanted["judge"] = "json_extract(body, '$.model_judged')"
    return _columns(workspace, moment, "verdict_row", wanted, "current AND deciding")


def findings(workspace: Workspace, moment: Moment) -> Columns:
    """Each `attempt` that has any, and its `findings` as JSON."""
    wanted = {"attempt": "attempt", "findings": "json_extract(body, '$.findings') || ''"}
    return _columns(workspace, moment, "verdict_row", wanted, """current AND instr(body, '"findings":')""")


def _columns(
    workspace: Workspace, moment: Moment, table: str, wanted: Mapping[str, str], test: str
) -> Columns:
    # SQLite builds each column as JSON without holding Python's lock, so the window keeps drawing.
    arrays = ", ".join(f"json_group_array({expression})" for expression in wanted.values())
    query = f"SELECT {arrays} FROM {table} t WHERE n > ? AND n <= ? AND {moment.holds('t')} AND {test}"
    found: Columns = {name: [] for name in wanted}
    for start in range(0, workspace.value(f"SELECT coalesce(max(n), 0) FROM {table}"), _STRIDE):
        [row] = workspace.rows(query, (start, start + _STRIDE))
        for column, text in zip(found.values(), row, strict=True):
            column += msgspec.json.decode(text)
    return found
