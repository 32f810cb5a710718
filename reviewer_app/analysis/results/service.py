"""Which takers meet a service level, given the intervals."""

from collections.abc import Iterator

import numpy as np
from msgspec.structs import replace

from reviewer_app.analysis.results.accuracy import across_takers, sliced
from reviewer_app.analysis.results.asking import ServiceLevel
from reviewer_app.analysis.results.selection import Selection
from reviewer_app.analysis.results.slices import by_task
from reviewer_app.analysis.results.tally import Stats, Tally
from widgets.charts.blocks import Block, Passage, Row, Sheet, Stat, Tone, Unit

_WORDS: dict[Tone, str] = {"good": "✓ Meets", "bad": "✕ Misses", "unsure": "? Cannot tell"}
_RULE = (
    "A taker meets a demand when its whole 95% interval does, and misses it when none of the interval does. "
    "Otherwise it takes more items, or a recorded cost or time, to tell."
)


def service(selection: Selection, level: ServiceLevel) -> Iterator[Block]:
    demands = _demands(Tally.by_taker(selection), level)
    if not demands:
        yield Passage("Service level", ["Enter at least one demand to see which takers meet it."])
        return
    rows = [
        Row((label,), [_overall(dict(zip(demands, own, strict=True))), *map(_signed, own)])
        for label, *own in zip(selection.labels, *demands.values(), strict=True)
    ]
    yield Sheet(
        title="Service level by taker", note=_RULE, labels=("Taker",), columns=["Result", *demands], rows=rows
    )
    if len((tasks := by_task(selection)).values) > 1:
        demands = _demands(sliced(selection, tasks), level)
        cells = [
            _overall(dict(zip(demands, own, strict=True))) for own in zip(*demands.values(), strict=True)
        ]
        note = "Which taker to trust with which work. Under each result is the demand that decides it."
        yield across_takers(selection, tasks, cells, "Service level by task", note)


def _demands(tally: Tally, level: ServiceLevel) -> dict[str, Stats]:
    found = {}
    if (floor := level.accuracy) is not None:
        found[f"Accuracy at least {floor * 100:g}%"] = [_at_least(stat, floor) for stat in tally.accuracy()]
    if (floor := level.completion) is not None:
        found[f"Completion at least {floor * 100:g}%"] = [
            _at_least(stat, floor) for stat in tally.completion()
        ]
    if (most := level.cost) is not None:
        costs = [_toned(stat, stat.high <= most, stat.low > most) for stat in tally.cost_per_correct()]
        found[f"Cost per correct answer at most ${most:,.{2 if most == round(most, 2) else 4}f}"] = costs
    if (most := level.seconds) is not None:
        # The sign test: the median is within the limit when clearly more than half of the attempts are.
        seconds = tally.attempts.seconds
        within = tally.share(seconds <= most, ~np.isnan(seconds))
        found[f"Median time at most {most:g} s"] = [
            replace(
                median, tone=_at_least(share, 0.5).tone, aside=f"{share.interval} within it" * share.known
            )
            for median, share in zip(tally.times()[0], within, strict=True)
        ]
    return found


def _at_least(stat: Stat, floor: float) -> Stat:
    return _toned(stat, stat.low >= floor, stat.high < floor)


def _toned(stat: Stat, meets: bool, misses: bool) -> Stat:
    return replace(stat, tone="good" if meets else "bad" if misses else "unsure")


def _signed(stat: Stat) -> Stat:
    return (
        replace(stat, words=f"{_WORDS[stat.tone][0]} {stat.text}")
        if stat.known
        else Stat(words=stat.words or ("Not scored" if stat.unit is Unit.SHARE else "Not recorded"))
    )


def _overall(demands: dict[str, Stat]) -> Stat:
    source = next((stat for stat in demands.values() if stat.behind), None)
    if source is None:
        return Stat()
    tone = max((stat.tone for stat in demands.values()), key=("good", "unsure", "bad").index)
    deciding = [
        name.split()[0].lower().replace("median", "time")
        for name, stat in demands.items()
        if stat.tone == tone != "good"
    ]
    return Stat(
        words=_WORDS[tone], aside=", ".join(deciding), tone=tone, behind=source.behind, taker=source.taker
    )
