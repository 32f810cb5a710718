"""Conversations with tools: the four criteria, error modes, and accuracy against length."""

from collections.abc import Iterator

import msgspec
import numpy as np

from data_store.results.columns import findings, further_verdicts
from data_store.workspace import Workspace
from reviewer_app.analysis.arrays import Floats, Mask, numbered
from reviewer_app.analysis.results.accuracy import INTERVALS
from reviewer_app.analysis.results.selection import Selection
from reviewer_app.analysis.results.tally import Stats, Tally
from task_packs.model.verdicts import CRITERIA, Finding
from widgets.charts.blocks import Block, Plot, Point, Row, Sheet, Stat, Unit

_BAND_STARTS = np.array([0, 1, 2, 3, 5, 8, 12, 20, 40])
_MOST_LINES = 6
_INVENTED = "invented_product"
_MODE_NAMES = {
    "fund_state_wc": "Offered workers' compensation in a state-fund state",
    "stopped_at_qualified": "Took “qualified” for yes",
    "unmapped_question": "Question not understood",
}
_SEARCHED = ("fairmark-underwriting", "snorkel underwriting")
"""Only these packs' conversations are searched for error modes, so elsewhere none found is not none made."""
_findings = msgspec.json.Decoder(list[Finding]).decode


def conversations(selection: Selection) -> Mask:
    """The attempts at underwriting; where there are none, those at any item on which tools were used."""
    attempts = selection.attempts
    own = _in_packs(selection, "underwrit")[attempts.item]
    return own if own.any() else np.isin(attempts.item, attempts.item[attempts.tool_calls > 0])


def _in_packs(selection: Selection, *names: str) -> Mask:
    packs = (item.benchmark.lower() for item in selection.facts.items)
    return np.array([any(name in pack for name in names) for pack in packs], bool)


def underwriting(selection: Selection) -> Iterator[Block]:
    facts, tally = selection.facts, Tally.by_taker(selection, conversations(selection))
    attempts = tally.attempts
    with Workspace(facts.path) as workspace:
        further, found = further_verdicts(workspace, facts.moment), findings(workspace, facts.moment)
    (scorer, scorers), judged = numbered(further["scorer"]), facts.rows_of(further)
    criteria = {"Correctness": tally.accuracy()}
    for name in CRITERIA:
        scores, own = (
            np.full(len(facts.numbers), np.nan),
            np.array([s == name for s in scorers], bool)[scorer],
        )
        scores[judged[own]] = np.array(further["score"])[own]
        criteria[name] = tally.mean_score(scores[attempts.row])
    modes: dict[str, Mask] = {_INVENTED: np.zeros(len(facts.numbers), bool)}
    for row, stored in zip(facts.rows_of(found).tolist(), found["findings"], strict=True):
        for finding in _findings(stored):
            if finding.mode not in modes:
                modes[finding.mode] = np.zeros(len(facts.numbers), bool)
            modes[finding.mode][row] = True

    def sheet(title: str, note: str, columns: dict[str, Stats]) -> Sheet:
        rows = [
            Row((label,), stats) for label, *stats in zip(selection.labels, *columns.values(), strict=True)
        ]
        present = [row for at, row in enumerate(rows) if at in attempts.taker]
        return Sheet(title=title, note=note, labels=("Taker",), columns=[*columns], rows=present)

    note = (
        "The four are never blended. Conciseness is a heuristic, and efficiency counts correct answers only."
    )
    if _in_packs(selection, "underwrit")[attempts.item].any():
        yield sheet("The four criteria", f"{note} {INTERVALS}", criteria)
    searched = _in_packs(selection, *_SEARCHED)[attempts.item]
    invented = tally.share(modes.pop(_INVENTED)[attempts.row], searched, opens_hits=True)
    measures = {
        "With a tool error": tally.share(attempts.tool_errors > 0, opens_hits=True),
        **({"With an invented product": invented} if searched.any() else {}),
        "Accuracy after a tool error": tally.share(
            attempts.correct, attempts.scored & (attempts.tool_errors > 0)
        ),
        "Turns": tally.mean(attempts.turns, Unit.NUMBER),
        "Tool calls": tally.mean(attempts.tool_calls, Unit.NUMBER),
    }
    yield sheet("Conversations", "Shares of conversations, and means for each one.", measures)
    yield from _against(selection, tally, attempts.turns, "turns")
    yield from _against(selection, tally, attempts.tool_calls, "tool calls")
    modes.pop("tool_error", None)
    others = {
        _MODE_NAMES.get(mode, mode.replace("_", " ").capitalize()): tally.share(
            hit[attempts.row], searched, opens_hits=True
        )
        for mode, hit in sorted(modes.items(), key=lambda pair: -pair[1].sum())
        if (hit[attempts.row] & searched).any()
    }
    if others:
        yield sheet("Other error modes", "Shares of conversations in which each was detected.", others)


def _against(selection: Selection, tally: Tally, length: Floats, what: str) -> Iterator[Plot]:
    attempts, labels = tally.attempts, selection.labels
    if len(np.unique(attempts.taker)) > _MOST_LINES:
        labels = ["All models" if taker.kind == "model" else "Scripted solvers" for taker in selection.takers]
    series, names = numbered(labels)
    band = np.searchsorted(_BAND_STARTS, length, side="right") - 1
    bands = range(band.min(), band.max() + 1)
    stats = Tally(
        selection, attempts, series[attempts.taker] * len(bands) + band - bands[0], len(names) * len(bands)
    ).accuracy()
    steps = [_band_name(at) for at in bands]
    words = [f"{step} {what.removesuffix('s') if step == '1' else what}" for step in steps]
    points = [
        Point(names[at // len(bands)], Stat(at % len(bands), words=words[at % len(bands)]), stat)
        for at, stat in enumerate(stats)
        if stat.known
    ]
    if len({point.x.value for point in points}) > 1:
        yield Plot(
            title=f"Accuracy against {what}",
            note="Harder items take longer, so this shows a pattern and not a cause. Bars are 95% intervals.",
            x_title=what.capitalize(),
            y_title="Accuracy",
            points=points,
            steps=steps,
        )


def _band_name(band: int) -> str:
    start = _BAND_STARTS[band]
    if band == len(_BAND_STARTS) - 1:
        return f"{start} or more"
    end = _BAND_STARTS[band + 1] - 1
    return f"{start}–{end}" if end > start else str(start)
