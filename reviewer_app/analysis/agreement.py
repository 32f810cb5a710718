"""How far reviewers agree with each other, and with each scorer."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

from data_store.panel.ratings import Unit, between_reviewers, with_scorers
from data_store.workspace import Workspace
from reviewer_app.analysis.statistics.agreement import Figure, alpha, per_cent
from task_packs.model.progress import Progress, quiet
from widgets.figured import Figured

_ALL = "All tasks"

Line = tuple[str, str, str | None, str, str | None, str, int]
"""Who with whom, the task, the two figures, each with its interval, and how many were rated."""


def agreement(path: Path, progress: Progress = quiet) -> list[Line]:
    with Workspace(path) as workspace:
        rated = {"Reviewers with each other": between_reviewers(workspace)}
        rated |= {
            f"Reviewers and the scorer “{scorer}”": units for scorer, units in with_scorers(workspace).items()
        }
    found: list[Line] = []
    for done, (between, units) in enumerate(rated.items()):
        progress("Measuring agreement", done, len(rated))
        found += _lines(between, units) if units else ()
    return sorted(found, key=lambda line: line[1] != _ALL)


def _lines(between: str, units: Sequence[Unit]) -> Iterator[Line]:
    tasks = defaultdict[str, list[Unit]](list)
    for unit in units:
        tasks[unit.task].append(unit)
    for task, own in [(_ALL, units), *(sorted(tasks.items()) if len(tasks) > 1 else ())]:
        yield between, task, *_worded(per_cent(own), "{:.0%}"), *_worded(alpha(own), "{:z.2f}"), len(own)


def _worded(figure: Figure | None, form: str) -> tuple[Figured | None, str]:
    if figure is None:
        return None, "Every rating is the same"
    value = Figured.of(form.format(figure.value), figure.value)
    if figure.low is None:
        return value, "Cannot be estimated"
    return value, f"{form.format(figure.low)} to {form.format(figure.high)}"
