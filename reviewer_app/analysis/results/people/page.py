"""People against models, on the same items only."""

from collections.abc import Iterator, Mapping
from functools import partial

import numpy as np
from msgspec.structs import replace

from reviewer_app.analysis.arrays import Floats, Mask
from reviewer_app.analysis.results.comparison import Comparisons, accuracy_by_item
from reviewer_app.analysis.results.people.methods import methods
from reviewer_app.analysis.results.people.record import Answered, Cohort, Condition, cohorts
from reviewer_app.analysis.results.people.trivial import trivial_baselines
from reviewer_app.analysis.results.selection import Selection
from reviewer_app.analysis.results.tally import Tally
from reviewer_app.analysis.statistics.paired import panel_interval
from widgets.charts.blocks import Block, Passage, Picker, Row, Sheet, Stat, Unit

_INFORMAL = (
    "These follow no plan, and nobody is kept out for having seen the items or their keys. "
    "They are no part of a baseline, and reports leave them out."
)


def one_cohort(selection: Selection, picks: Mapping[str, str]) -> Iterator[Block]:
    if not (found := {cohort.name: cohort for cohort in cohorts(selection)}):
        return
    name = Picker.of("Baseline", [*found], picks)
    if len(found) > 1:
        yield name
    cohort = found[name.chosen]
    conditions = {condition.label: condition for condition in cohort.conditions}
    yield (counting := Picker.of("Counting", [*conditions], picks))
    if not cohort.baseline:
        yield Passage(cohort.name, [_INFORMAL])
    yield from _blocks(selection, cohort, [conditions[counting.chosen]])


def every_baseline(selection: Selection) -> Iterator[Block]:
    for cohort in cohorts(selection):
        if cohort.baseline:
            yield from _blocks(selection, cohort, cohort.conditions)


def _blocks(selection: Selection, cohort: Cohort, conditions: list[Condition]) -> Iterator[Block]:
    yield _people_alone(selection, cohort)
    attempts, items = selection.attempts, len(selection.items)
    sat = np.unique(selection.facts.attempts.item[[*cohort.sat]])
    attempts = attempts.where(np.isin(attempts.item, sat))
    rivals = {
        label: accuracy_by_item(attempts.where(attempts.taker == place), items)
        for place, label in enumerate(selection.labels)
    } | trivial_baselines(selection.facts, sat)
    for condition in conditions:
        if len((answered := cohort.answered(selection, condition)).attempts):
            yield _against(
                selection, answered, rivals, f"{cohort.name} against models: {condition.label.lower()}"
            )
    if cohort.baseline:
        yield methods(cohort.name, cohort.baseline)


def _people_alone(selection: Selection, cohort: Cohort) -> Sheet:
    groups = {condition.label: cohort.answered(selection, condition) for condition in cohort.conditions}
    apart = cohort.answered(selection, cohort.conditions[0], apart=True)
    if len(apart.attempts):
        groups["Apart: had seen a key of the task"] = apart
    rows = []
    for label, answered in groups.items():
        attempts = answered.attempts
        tally = Tally(selection, attempts, np.zeros(len(attempts), np.int64), 1)
        accuracy = _of_panel(tally, answered, attempts.correct)
        people = Stat(len(np.unique(answered.person)), behind=accuracy.behind)
        [median], [slowest] = tally.times()
        finished = _of_panel(tally, answered, attempts.finished)
        rows.append(Row((label,), [accuracy, finished, median, slowest, people, *tally.items()]))
    return Sheet(
        title=f"{cohort.name}: people",
        note="The first row is the headline. Intervals allow for both person and item; with one person "
        "they describe that person alone.",
        labels=("Counting",),
        columns=["Accuracy", "Finished in time", "Median time", "Slowest time", "People", "Items"],
        rows=rows,
        bar=0,
    )


def _of_panel(tally: Tally, answered: Answered, hit: Mask) -> Stat:
    [share] = tally.share(hit)
    if not share.known:
        return share
    low, high = panel_interval(hit, answered.attempts.item, answered.person)
    return replace(share, low=low, high=high)


def _against(selection: Selection, answered: Answered, rivals: dict[str, Floats], title: str) -> Sheet:
    attempts, comparisons, rows = answered.attempts, Comparisons(selection), []
    for label, accuracy in rivals.items():
        theirs = accuracy[attempts.item]
        if (paired := ~np.isnan(theirs)).any():
            comparisons.add(attempts.credit - theirs, attempts.item, answered.person)
            opens, right = partial(selection.numbers, attempts.item[paired]), attempts.correct[paired]
            people = Stat(
                float(right.mean()), Unit.SHARE, count=int(right.sum()), of=len(right), behind=opens
            )
            other = Stat(float(theirs[paired].mean()), Unit.SHARE, behind=opens)
            rows.append((label, people, other, Stat(len(np.unique(attempts.item[paired])), behind=opens)))
    judged = comparisons.judged("People ahead", "People behind")
    return Sheet(
        title=title,
        note="Each row uses only the items that both have a scored answer to. “No difference shown” "
        "does not mean equal: the interval says how large a difference there could be.",
        labels=("Against",),
        columns=["People", "The other", "People less the other, points", "Finding", "Items in common"],
        rows=[
            Row((label,), [people, other, *found, items])
            for (label, people, other, items), found in zip(rows, judged, strict=True)
        ],
        bar=2,
    )
