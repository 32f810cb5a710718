"""Fits the trends as the guideline says, and again with each step left out."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from task_packs.model.places import Evidence
from task_packs.tasks.actuarial.find_frame.parts import ACCIDENT, NONE, SIGNAL, Found, Review
from task_packs.tasks.actuarial.frame.parts import at_least, at_most
from task_packs.tasks.kit.rounding import Floats
from task_packs.tasks.kit.tables import Papers, cells_at, number, percent, table, text
from task_packs.tasks.kit.wording import Guideline

GUIDELINE = Guideline("PRC-03")
SERIES = ("Frequency", "Severity")
QUARTERS, FIRST = 20, 8
WINDOW = slice(FIRST, QUARTERS)
CATASTROPHE, IMMATURE, COVERAGE, MIX, WRONG_WINDOW = DEPARTURES = {
    "catastrophe_in_fit": "Catastrophes left in",
    "immature_quarters_undeveloped": "No development",
    "coverage_change_read_as_trend": "Coverage not restated",
    "mix_shift_read_as_trend": "Mix not held",
    "wrong_window": "The analyst's window",
}
_MATERIAL, _REPRODUCES = 0.01, 0.002


@dataclass(frozen=True)
class Experience:
    """Arrays of two rows are claims and losses, or frequency and severity."""

    quarters: tuple[str, ...]
    exposure: Floats
    reported: Floats
    catastrophes: Floats
    development: Floats
    coverage: Floats
    """What restates each quarter to today's coverage."""
    segments: Floats
    relativities: Floats
    """Frequency and severity, by segment."""

    @property
    def share(self) -> Floats:
        """Of the first segment."""
        return self.segments[0] / self.exposure  # type: ignore[no-any-return]

    @property
    def drifting(self) -> list[int]:
        """The quarters in which the mix moves by more than a point."""
        return [at + 1 for at, move in enumerate(np.diff(self.share)) if abs(move) > 0.01]

    @cached_property
    def mix(self) -> Floats:
        frequency, severity = self.relativities
        claims = frequency @ self.segments
        index = np.array(
            [claims / self.segments.sum(axis=0), (frequency * severity) @ self.segments / claims]
        )
        held: Floats = index[:, -1:] / index
        return held

    def series(self, *skipped: str) -> Floats:
        factors = 1 if IMMATURE in skipped else self.development
        removed = 0 if CATASTROPHE in skipped else self.catastrophes
        claims, losses = (self.reported - removed) * factors
        found: Floats = np.array([claims / self.exposure, 1000 * losses / claims])
        return found * (1 if COVERAGE in skipped else self.coverage) * (1 if MIX in skipped else self.mix)


@dataclass(frozen=True)
class Study:
    experience: Experience
    selected: Floats
    window: slice
    used: Floats
    """The series that the analyst fitted."""


def read_experience(papers: Papers) -> Experience:
    quarters = papers.labels("experience", "quarter")
    exposure, *reported = (papers.figures("experience", name) for name in ("exposure", "claims", "losses"))
    catastrophes, development, coverage = np.zeros((2, QUARTERS)), *np.ones((2, 2, QUARTERS))
    for quarter, _, claims, losses in papers.table("catastrophes").rows:
        catastrophes[:, quarters.index(str(quarter))] += np.array([claims, losses], float)
    segments, relativities = exposure[None], np.ones((2, 1))
    if "segments" in papers:
        development = np.array([papers.figures("development", name) for name in ("claims", "losses")])
        for quarter, _, *factors in papers.table("coverage").rows:
            coverage[:, : quarters.index(str(quarter))] *= np.array(factors, float)[:, None]
        segments = np.array([row[1:] for row in papers.table("segments").rows], float).T
        relativities = np.array([row[1:] for row in papers.table("relativities").rows], float).T
    return Experience(
        quarters, exposure, np.array(reported), catastrophes, development, coverage, segments, relativities
    )


def read(papers: Papers) -> Study:
    experience = read_experience(papers)
    first, last = (
        experience.quarters.index(papers.labels("selections", end)[0]) for end in ("first", "last")
    )
    used = np.array([papers.figures("fit", name.lower()) for name in SERIES])
    return Study(experience, papers.figures("selections", "trend"), slice(first, last + 1), used)


def fit(series: Floats, window: slice = WINDOW) -> tuple[Floats, Floats]:
    """Each series' annual trend, and its fitted values in the window."""
    logs = np.log(series[:, window])
    time = np.arange(logs.shape[1]) - (logs.shape[1] - 1) / 2
    slope = logs @ time / (time @ time)
    return np.expm1(4 * slope), np.exp(logs.mean(axis=1)[:, None] + np.outer(slope, time))


def review_trends(study: Study, review: Review) -> list[Found]:
    data = study.experience
    skipped = [step for step in DEPARTURES if f"{step}_too" in review]
    series = data.series(*skipped)
    window = study.window if WRONG_WINDOW in skipped else WINDOW
    trends = fit(series, window)[0]
    variants = {
        step: fit(data.series(*skipped, step), study.window if step == WRONG_WINDOW else window)[0]
        for step in DEPARTURES
    }
    gaps = np.abs(study.selected - trends)
    misses = {step: float(np.abs(variant - study.selected).max()) for step, variant in variants.items()}
    ranked, wrong = sorted(misses, key=misses.__getitem__), int(gaps.argmax())
    if review.shown:
        _show(study, series, trends, variants, skipped, review)
    if "any_drift" in review and data.drifting:
        told = "The mix of segments drifts through the window, so I put the steeper slope down to that."
        return [Found(MIX, _place(study, MIX, int(np.abs(study.selected).argmax()))[0], told)]
    if gaps[wrong] <= _MATERIAL:
        said = (
            f"The selected trends are within {100 * gaps[wrong]:.2f} point of the guideline's; 0.5 is "
            "allowed."
        )
        review.margins.append(at_most(ACCIDENT, said, gaps[wrong], 0.005))
        return []
    said = f"The wrong trend is {100 * gaps[wrong]:.1f} points out; 2 are required."
    review.margins.append(at_least(SIGNAL, said, gaps[wrong], 0.02))
    said = f"The other trend is {100 * gaps.min():.2f} point out; 0.3 is allowed."
    review.margins.append(at_most(ACCIDENT, said, gaps.min(), 0.003))
    said = (
        f"The next best explanation misses the selection by {100 * misses[ranked[1]]:.1f} points; 1 is "
        "required."
    )
    review.margins.append(at_least(ACCIDENT, said, misses[ranked[1]], _MATERIAL))
    found = []
    for step in [step for step in ranked if misses[step] <= _REPRODUCES] or ranked[:1]:
        where, evidence = _place(study, step, wrong)
        told = (
            f"The selected {SERIES[wrong].lower()} trend is {study.selected[wrong]:.1%}, against "
            f"{trends[wrong]:.1%} refitted. {DEPARTURES[step]}, from {where['quarter']}, gives "
            f"{variants[step][wrong]:.1%}."
        )
        found.append(Found(step, where, told, (*evidence, cells_at("selections", [wrong], "trend"))))
    return found


def _place(study: Study, step: str, series: int) -> tuple[dict[str, str], list[Evidence]]:
    data, column = study.experience, SERIES[series].lower()
    if step == CATASTROPHE:
        at = FIRST + int(data.catastrophes[1, WINDOW].argmax())
        evidence = [
            cells_at("catastrophes", [int(np.count_nonzero(data.catastrophes[1, :at]))], "claims", "losses")
        ]
        evidence.append(cells_at("fit", [at], column))
    elif step == IMMATURE:
        at = int((data.development > 1).any(axis=0).argmax())
        evidence = [cells_at("development", range(at, QUARTERS), "claims", "losses")]
    elif step == COVERAGE:
        at = int((data.coverage == 1).all(axis=0).argmax())
        evidence = [Evidence("coverage")]
    elif step == MIX:
        at, evidence = min(data.drifting, default=FIRST), _mix_evidence(column)
    else:
        at, evidence = study.window.start, [cells_at("selections", [series], "first", "last")]
    return {"series": SERIES[series], "quarter": data.quarters[at]}, evidence


def _mix_evidence(*columns: str) -> list[Evidence]:
    return [
        cells_at("relativities", (0, 1), *columns),
        cells_at("segments", (FIRST, QUARTERS - 1), "first", "second"),
    ]


def _show(
    study: Study,
    series: Floats,
    trends: Floats,
    variants: dict[str, Floats],
    skipped: list[str],
    review: Review,
) -> None:
    data, aside = (
        study.experience,
        "".join(f" One exception: {DEPARTURES[step].lower()}." for step in skipped),
    )
    review.step(
        f"The data is prepared step by step, and set beside the series that the analyst used.{aside}",
        table(
            "series",
            "Prepared series",
            text("quarter", "Quarter", data.quarters[WINDOW]),
            percent("frequency", "Frequency", series[0, WINDOW], 3),
            percent("analyst_frequency", "Analyst's frequency", study.used[0, WINDOW], 3),
            number("severity", "Severity", series[1, WINDOW]),
            number("analyst_severity", "Analyst's severity", study.used[1, WINDOW]),
        ),
        [GUIDELINE.at("Catastrophes"), GUIDELINE.at("Mix")],
    )
    results = np.array([study.selected, trends, *variants.values()])
    review.step(
        f"The fit gives {trends[0]:.1%} for frequency and {trends[1]:.1%} for severity, against selections "
        f"of {study.selected[0]:.1%} and {study.selected[1]:.1%}. It is repeated with each departure.",
        table(
            "trends",
            "Annual trends",
            text("basis", "Basis", ["Selected", "Refitted", *DEPARTURES.values()]),
            *(percent(name.lower(), name, results[:, at], 2) for at, name in enumerate(SERIES)),
        ),
        [GUIDELINE.at("Fit"), GUIDELINE.at("Materiality")],
    )


def why_real_trend(study: Study) -> Found:
    data = study.experience
    share = data.share
    effect = np.abs(fit(data.series(MIX))[0] - fit(data.series())[0]).max()
    told = (
        f"One segment grows from {share[FIRST]:.0%} to {share[-1]:.0%} of exposure and the analyst did not "
        "hold the mix, but the segments cost about the same: holding it moves the trend by "
        f"{100 * effect:.2f} point."
    )
    return Found(NONE, {}, told, tuple(_mix_evidence("frequency", "severity")))
