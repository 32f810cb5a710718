"""A workspace's flags, attempts and results as data frames. The figures are the reports' own."""

from collections.abc import Callable, Sequence
from operator import attrgetter
from os import PathLike
from pathlib import Path

import msgspec
import pandas as pd

from data_store.workspace import Workspace
from reviewer_app.analysis.report.attempt_data import attempt_data, published
from reviewer_app.analysis.report.contents import select
from reviewer_app.analysis.results.accuracy import sliced
from reviewer_app.analysis.results.asking import Basis
from reviewer_app.analysis.results.selection import Selection
from reviewer_app.analysis.results.slices import slices
from reviewer_app.analysis.results.tally import Tally
from reviewer_app.exports.gathering import Options, flag_reports
from reviewer_app.exports.reports import FlagReport
from task_packs.model.errors import Unreadable, UserError
from widgets.charts.blocks import Stat

Place = str | PathLike[str]

_RESULTS = (
    *("taker", "kind", "items", "attempts", "scored", "correct", "accuracy", "low", "high"),
    *("completion", "accuracy_over_all", "cost_per_correct", "median_seconds"),
)
_FLAGS: dict[str, Callable[[FlagReport], object]] = {
    "id": attrgetter("id"),
    "pack": attrgetter("item.benchmark"),
    "instance": attrgetter("item.id"),
    "task": attrgetter("item.task"),
    "tier": lambda report: report.key and report.key.tier,
    "planted": lambda report: report.key and report.key.planted,
    **{name: attrgetter(f"{name}.value") for name in ("kind", "severity", "status", "scope")},
    **{name: attrgetter(name) for name in ("sub_kind", "note", "proposed", "blind", "at")},
    "place": lambda report: report.anchor.label if report.anchor else "",
    "quote": lambda report: report.anchor.quote if report.anchor else "",
    "author": attrgetter("author.name"),
    "credential": attrgetter("author.credential"),
    "report": msgspec.to_builtins,
}


def read_flags(source: Place) -> pd.DataFrame:
    """A row for each flag, from a workspace or from an export in JSON Lines."""
    path = Path(source)
    if path.suffix.lower() == ".jsonl":
        try:
            reports = msgspec.json.Decoder(FlagReport).decode_lines(path.read_text(encoding="utf-8-sig"))
        except (msgspec.DecodeError, UnicodeDecodeError, OSError) as error:
            raise Unreadable(path.name, "", f"it cannot be read as an export of flags ({error})") from error
    else:
        with Workspace(path) as workspace:
            reports = flag_reports(workspace, Options())
    rows = [[value(report) for value in _FLAGS.values()] for report in reports]
    return pd.DataFrame(rows, columns=list(_FLAGS)).astype({"tier": "Int64"})


def read_attempts(workspace: Place) -> pd.DataFrame:
    """A row for each attempt, as in the report: people by pseudonym, and no informal sitting."""
    selection = _selection(workspace, Basis())
    whole_numbers = ("tier", "correct", "correct_as_first_marked", "tokens", "tool_calls")
    kinds = dict.fromkeys(whole_numbers, "Int64") | {"seconds": "float", "cost": "float"}
    return pd.DataFrame(attempt_data(selection, published(selection))).astype(kinds)


def read_results(
    workspace: Place, by: str = "", *, flagged: bool = True, overrides: bool = True
) -> pd.DataFrame:
    """A row for each model or scripted solver, or for each within every value of the slice named `by`."""
    selection = _selection(workspace, Basis(flagged=flagged, overrides=overrides))
    headings: Sequence[str] = ()
    values: Sequence[Sequence[str]] = [()]
    tally = Tally.by_taker(selection)
    if by:
        found = {name.casefold(): cut for name, cut in slices(selection).items()}
        if (cut := found.get(by.casefold())) is None:
            raise UserError(f"“{by}” does not divide these attempts. These do: {', '.join(found)}.")
        headings, values, tally = cut.headings, cut.values, sliced(selection, cut)
    groups = [(*value, selection.label(taker), taker.kind) for value in values for taker in selection.takers]
    rows = [
        (*group, *_figures(count, measures))
        for group, count, measures in zip(groups, tally.count(), tally.measures(), strict=True)
        if count.value
    ]
    return pd.DataFrame(rows, columns=[*(name.lower().replace(" ", "_") for name in headings), *_RESULTS])


def _figures(attempts: Stat, measures: Sequence[Stat]) -> tuple[float, ...]:
    accuracy, completion, over_all, cost, median, *_, items = measures
    counts = int(items.value), int(attempts.value), accuracy.of or 0, accuracy.count or 0
    others = (stat.value for stat in (completion, over_all, cost, median))
    return *counts, accuracy.value, accuracy.low, accuracy.high, *others


def _selection(path: Place, basis: Basis) -> Selection:
    with Workspace(Path(path)) as workspace:
        return select(workspace, basis)
