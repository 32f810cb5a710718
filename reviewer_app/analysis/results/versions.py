"""The packs, models, harnesses and scorers that the results rest on."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from data_store.results.columns import scorers
from data_store.results.origins import origins
from data_store.workspace import Workspace
from reviewer_app.analysis.arrays import numbered
from reviewer_app.analysis.results.selection import Selection
from reviewer_app.analysis.results.tally import Tally
from widgets.charts.blocks import Block, Passage, Row, Sheet, Stat

_METHODS = (
    "Accuracy is correct attempts over scored attempts; a partly correct answer is not correct. An attempt "
    "that did not finish is unscored, so it lowers completion and accuracy over all attempted. Cost per "
    "correct answer is everything spent, on wrong and unfinished attempts too, over the correct answers. "
    "Unknown costs, times and tokens are left out, never taken as zero.",
    "Intervals are 95%, and treat the items as a sample of what the task could ask. Shares have Jeffreys "
    "intervals on an effective sample size that allows for repeats on one item. Differences are paired by "
    "item, and one is called a difference only if it stands after Holm's allowance for the others in its "
    "table.",
    "Scripted solvers are programs that follow a fixed route. They are no model's result.",
)


def versions(selection: Selection) -> Iterator[Block]:
    facts, attempts = selection.facts, selection.everyone
    with Workspace(facts.path) as workspace:
        sources, marks = origins(workspace), scorers(workspace, facts.moment)
    chosen, rows = set(selection.numbers(np.flatnonzero(selection.items))), []
    for source in sources:
        if items := chosen.intersection(source.items):
            pack = source.pack
            about = (
                (pack.name, pack.version, "" if pack.seed is None else str(pack.seed))
                if pack
                else ("", "", "")
            )
            stats = [Stat(words=words) for words in (source.format, *about, source.day)]
            rows.append(Row((source.name,), [*stats, Stat(len(items), behind=partial(sorted, items))]))
    columns = ["Format", "Pack", "Version", "Seed", "Added", "Items"]
    stated = [at for at in range(len(columns)) if any(row.stats[at].text != Stat().text for row in rows)]
    if rows:
        yield Sheet(
            title="Packs and files",
            labels=("Source of the keys",),
            columns=[columns[at] for at in stated],
            rows=[Row(row.labels, [row.stats[at] for at in stated]) for row in rows],
        )

    if selection.takers:
        settings = [*dict.fromkeys(setting for taker in selection.takers for setting in taker.harness)]
        rows = [
            Row((label,), [count, *(Stat(words=taker.harness.get(setting, "")) for setting in settings)])
            for label, taker, count in zip(
                selection.labels, selection.takers, Tally.by_taker(selection).count(), strict=True
            )
        ]
        note = (
            "A taker is a model together with its harness. Settings are as the run or its file recorded them."
        )
        yield Sheet(title="Takers", note=note, labels=("Taker",), columns=["Attempts", *settings], rows=rows)

    mark, names = numbered(zip(marks["scorer"], marks["version"], marks["judge"], strict=True))
    of_attempt = np.full(len(facts.numbers), len(names))
    of_attempt[facts.rows_of(marks)] = mark
    counts = Tally(selection, attempts, of_attempt[attempts.row], len(names) + 1).count()
    rows = [
        Row((name,), [Stat(words="Model-judged" if judged else version or "The source's own"), count])
        for (name, version, judged), count in zip(names, counts, strict=False)
        if count.value
    ]
    if rows:
        yield Sheet(
            title="Scorers that decide accuracy",
            labels=("Scorer",),
            columns=["Version", "Attempts"],
            rows=rows,
        )
    yield Passage("How the figures are worked out", _METHODS)
