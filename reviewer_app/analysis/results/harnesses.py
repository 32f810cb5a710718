"""One model's harnesses, side by side."""

from collections.abc import Iterator

import numpy as np

from reviewer_app.analysis.results.selection import Selection
from reviewer_app.analysis.results.tally import MEASURES, Tally
from task_packs.importers.trials import UNNAMED_MODEL
from widgets.charts.blocks import Block, Passage, Row, Sheet, Stat


def variants(selection: Selection) -> dict[str, list[int]]:
    """For each model run in more than one way, its places among the takers, the first run first."""
    found: dict[str, list[int]] = {}
    for taker in selection.facts.takers:
        if taker.kind == "model" and taker.name != UNNAMED_MODEL and taker in selection.takers:
            found.setdefault(taker.name, []).append(selection.takers.index(taker))
    return {name: places for name, places in found.items() if len(places) > 1}


def harnesses(selection: Selection) -> Iterator[Block]:
    for name, places in variants(selection).items():
        yield _side_by_side(selection, name, places)


def _side_by_side(selection: Selection, name: str, places: list[int]) -> Block:
    from reviewer_app.analysis.results.comparison import Comparisons, accuracy_by_item

    attempts, items = selection.attempts, np.arange(len(selection.items))
    own = [attempts.where(attempts.taker == place) for place in places]
    shared = np.all([np.isin(items, each.item) for each in own], axis=0)
    if not shared.any():
        return Passage(
            name, ["No item was attempted under all its harnesses. Run them on the same items to compare."]
        )
    takers = [selection.takers[place] for place in places]
    settings = dict.fromkeys(setting for taker in takers for setting in taker.harness)
    rows = [
        Row((setting,), [Stat(words=taker.harness.get(setting, "")) for taker in takers])
        for setting in settings
        if len({taker.harness.get(setting) for taker in takers}) > 1
    ]
    measures = Tally.by_taker(selection, shared[attempts.item] & np.isin(attempts.taker, places)).measures()
    figures = [
        Row((measure,), [measures[place][at] for place in places]) for at, measure in enumerate(MEASURES)
    ]

    first, *others = (accuracy_by_item(each, len(items))[shared] for each in own)
    comparisons = Comparisons(selection)
    for other in others:
        comparisons.add(other - first, items[shared])
    gaps, findings = zip(*comparisons.judged("Better than the first", "Worse than the first"), strict=True)
    compared = [Row(("Against the first, points",), [Stat(), *gaps]), Row(("Finding",), [Stat(), *findings])]
    return Sheet(
        title=name,
        note="On the items attempted under every harness. Only the settings that differ are listed.",
        labels=("Setting or measure",),
        columns=[selection.labels[place].removeprefix(name).strip(" ()") or "Plain" for place in places],
        rows=[*rows, figures[0], *compared, *figures[1:]],
    )
