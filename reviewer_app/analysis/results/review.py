"""How flawed the packs are, and what the review changed."""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial

import numpy as np

from data_store.panel.handouts import handouts
from data_store.records.ledger import standing
from data_store.review.disagreements import ruled
from data_store.review.queue import Order, Query, queue
from data_store.review.reviews import Judgement, Review
from data_store.workspace import Workspace
from reviewer_app.analysis.results.accuracy import INTERVALS
from reviewer_app.analysis.results.selection import Selection
from reviewer_app.analysis.results.tally import Tally
from reviewer_app.analysis.statistics.flaw_rate import random_sample
from reviewer_app.analysis.statistics.shares import shares
from widgets.charts.blocks import Block, Row, Sheet, Stat, Unit

_BASES = {
    "As first marked": (True, False),
    "With overrides": (True, True),
    "Without flagged items": (False, False),
    "With both changes": (False, True),
}


def review(selection: Selection) -> Iterator[Block]:
    whole = selection.on(flagged=True, overrides=True)
    yield _flaw_rates(whole)
    if whole.takers:
        yield _changes(whole)


def _flaw_rates(selection: Selection) -> Sheet:
    facts = selection.facts
    numbers = {item.id: item.n for item in facts.items}
    said, drawn = defaultdict[int, list[Judgement]](list), defaultdict[int, set[int]](set)
    with Workspace(facts.path) as workspace:
        given = handouts(workspace)
        panel = {handout.member for handout in given}
        samples_given = {
            (h.member, ask.item): h.sample for h in given if h.sample is not None for ask in h.asks
        }
        for record in (record for record in standing(workspace, Review) if record.body.item in numbers):
            found = record.body
            said[numbers[found.item]].append(found.judgement)
            # The order inside a packet says nothing of how its items were chosen.
            own = found.seed if found.order == Order.RANDOM and not found.filtered else None
            seed = samples_given.get((record.author, found.item)) if record.author in panel else own
            if seed is not None:
                drawn[seed].add(numbers[found.item])
        said.update(
            {numbers[item]: [judgement] for item, judgement in ruled(workspace).items() if item in numbers}
        )
        orders = {seed: queue(workspace, Query(order=Order.RANDOM, seed=seed)) for seed in drawn}
    flawed = {
        n for n, own in said.items() if own.count(Judgement.FLAWED) >= max(own.count(Judgement.SOUND), 1)
    }
    unsure = {n for n, own in said.items() if set(own) == {Judgement.UNSURE}}
    flagged = set(selection.numbers(np.flatnonzero(facts.flagged)))
    packs = defaultdict[str, set[int]](set)
    for place in np.flatnonzero(selection.items).tolist():
        packs[facts.items[place].benchmark].add(facts.items[place].n)
    rows = []
    for pack, items in sorted(packs.items()):
        samples = (random_sample([n for n in orders[s] if n in items], drawn[s], said.keys()) for s in drawn)
        sample = set[int]().union(*samples)
        rates = _rate(flawed, sample - unsure), _rate(flawed | unsure, sample)
        counts = (sample, items & said.keys(), items & flawed, items & flagged, items)
        rows.append(Row((pack or "Imported items",), [*rates, *map(_count, counts)]))
    return Sheet(
        title="Flaw rate",
        note="Only the random order estimates the rate, since the suspect order finds flaws on purpose. "
        "To narrow the interval, set the review queue to its random order and judge more items.",
        labels=("Pack",),
        columns=[
            "Flaw rate",
            "Counting unsure as flawed",
            "Random sample",
            "Reviewed",
            "Judged flawed",
            "Flagged",
            "Items",
        ],
        rows=rows,
        bar=0,
    )


def _count(items: set[int]) -> Stat:
    return Stat(len(items), behind=partial(sorted, items) if items else None)


def _rate(hits: set[int], among: set[int]) -> Stat:
    if not among:
        return Stat(aside="No random sample yet")
    hit = np.isin([*among], [*hits])
    found = shares(hit, np.zeros(len(hit), np.int64), np.arange(len(hit)), 1)
    value, low, high = found.value.item(), found.low.item(), found.high.item()
    return Stat(value, Unit.SHARE, low, high, int(hit.sum()), len(hit), behind=partial(sorted, among))


def _changes(whole: Selection) -> Sheet:
    accuracies = []
    for flagged, overrides in _BASES.values():
        basis = whole.on(flagged=flagged, overrides=overrides)
        accuracies.append(dict(zip(basis.labels, Tally.by_taker(basis).accuracy(), strict=True)))
    tally, attempts = Tally.by_taker(whole), whole.attempts
    overridden, on_flagged = whole.facts.overridden[attempts.row], whole.facts.flagged[attempts.item]
    touched = zip(
        tally.count(overridden | on_flagged), tally.count(overridden), tally.count(on_flagged), strict=True
    )
    rows = []
    for label, (either, *counts) in zip(whole.labels, touched, strict=True):
        own = [found.get(label, Stat()) for found in accuracies]
        rows.append(
            Row(
                (label,),
                [*own, Stat(own[-1].value - own[0].value, Unit.POINTS, behind=either.behind), *counts],
            )
        )
    return Sheet(
        title="What the review changed",
        note="Accuracy on each basis. A flagged item has a flag against the item itself "
        f"that is more than cosmetic and has not been dismissed. {INTERVALS}",
        labels=("Taker",),
        columns=[*_BASES, "Change, points", "Verdicts overridden", "Attempts on flagged items"],
        rows=rows,
    )
