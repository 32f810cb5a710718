"""Accuracy by taker and by slice, with what it cost."""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from reviewer_app.analysis.results.selection import Selection
from reviewer_app.analysis.results.slices import Slice, by_task, slices
from reviewer_app.analysis.results.tally import MEASURES, Tally
from widgets.charts.blocks import Block, Passage, Picker, Plot, Point, Row, Sheet, Stat, Unit

INTERVALS = "Intervals are 95%, and allow for repeats on one item."


def by_taker(selection: Selection) -> Sheet:
    measures = Tally.by_taker(selection).measures()
    note = f"Accuracy counts scored attempts. {INTERVALS}"
    if len({stats[-1].value for stats in measures} | {len(np.unique(selection.attempts.item))}) > 1:
        note += " These takers did not all attempt the same items, so compare them within a task."
    rows = [Row((label,), stats) for label, stats in zip(selection.labels, measures, strict=True)]
    return Sheet(title="By taker", note=note, labels=("Taker",), columns=MEASURES, rows=rows, bar=0)


def overview(selection: Selection) -> Iterator[Block]:
    yield (takers := by_taker(selection))
    if len((tasks := by_task(selection)).values) > 1:
        yield heat_map(selection, "Task", tasks)
    costs = Tally.by_taker(selection).mean(selection.attempts.cost, Unit.DOLLARS)
    points = [
        Point(row.labels[0], cost, row.stats[0])
        for row, cost, taker in zip(takers.rows, costs, selection.takers, strict=True)
        if cost.known and row.stats[0].known and taker.kind == "model"
    ]
    if points:
        unpriced = sum(taker.kind == "model" for taker in selection.takers) - len(points)
        yield Plot(
            title="Accuracy against cost",
            note="Up and to the left is better. Bars are 95% intervals."
            + (f" Models with no recorded cost or score are left out: {unpriced}." if unpriced else ""),
            x_title="Cost per attempt, on a logarithmic scale",
            y_title="Accuracy",
            points=points,
        )


def one_slice(selection: Selection, picks: Mapping[str, str]) -> Iterator[Block]:
    found = slices(selection)
    yield (name := Picker.of("Slice by", [*found], picks, "Task and tier"))
    yield (look := Picker.of("Show as", ("Heat map", "Table"), picks))
    yield (table if look.chosen == "Table" else heat_map)(selection, name.chosen, found[name.chosen])


def every_slice(selection: Selection) -> Iterator[Block]:
    for name, cut in slices(selection).items():
        if name != "Task":
            yield heat_map(selection, name, cut)
        yield table(selection, name, cut)


def sliced(selection: Selection, cut: Slice) -> Tally:
    """A group for each value and taker."""
    takers, attempts = len(selection.takers), selection.attempts
    return Tally(selection, attempts, cut.of_attempt * takers + attempts.taker, len(cut.values) * takers)


def across_takers(selection: Selection, cut: Slice, stats: Sequence[Stat], title: str, note: str) -> Block:
    """A heat map of figures grouped as `sliced` groups them; a list, where it would be mostly blank."""
    labels = selection.labels
    filled = np.array([stat.behind is not None for stat in stats]).reshape(-1, len(labels))
    values, takers = (np.flatnonzero(filled.any(axis=axis)).tolist() for axis in (1, 0))
    if not values:
        return Passage(title, ["None of these attempts has a score."])
    if 3 * filled.sum() < len(values) * len(takers):
        rows = [
            Row((*cut.values[at // len(labels)], labels[at % len(labels)]), [stats[at]])
            for at in np.flatnonzero(filled).tolist()
        ]
        column, bar = title.partition(" by ")[0], 0 if rows[0].stats[0].known else None
        return Sheet(
            title=title, note=note, labels=(*cut.headings, "Taker"), columns=[column], rows=rows, bar=bar
        )
    rows = [Row(cut.values[at], [stats[at * len(labels) + taker] for taker in takers]) for at in values]
    columns = [labels[taker] for taker in takers]
    return Sheet(title=title, note=note, labels=cut.headings, columns=columns, rows=rows, heat=True)


def heat_map(selection: Selection, name: str, cut: Slice) -> Block:
    return across_takers(
        selection, cut, sliced(selection, cut).accuracy(), f"Accuracy by {_in_title(name)}", INTERVALS
    )


def table(selection: Selection, name: str, cut: Slice) -> Sheet:
    labels = ((*value, taker) for value in cut.values for taker in selection.labels)
    rows = map(Row, labels, sliced(selection, cut).measures())
    return Sheet(
        title=f"Every measure by {_in_title(name)}",
        note=INTERVALS,
        labels=(*cut.headings, "Taker"),
        columns=MEASURES,
        rows=[row for row in rows if row.stats[-1].value],
        bar=0,
        appendix=True,
    )


def _in_title(name: str) -> str:
    """Initials, such as NAICS, keep their capitals."""
    return name if name[:2].isupper() else name[:1].lower() + name[1:]
