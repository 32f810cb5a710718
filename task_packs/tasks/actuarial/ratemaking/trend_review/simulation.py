"""Twenty quarters with every distortion present, and an analyst who may overlook one."""

from typing import NamedTuple

import numpy as np

from task_packs.model.exhibits import Prose, Table
from task_packs.tasks.actuarial.find_frame.parts import NONE, Plan, Staged
from task_packs.tasks.actuarial.frame.parts import Redraw
from task_packs.tasks.actuarial.ratemaking.trend_review.method import (
    CATASTROPHE,
    COVERAGE,
    FIRST,
    GUIDELINE,
    IMMATURE,
    MIX,
    QUARTERS,
    SERIES,
    WINDOW,
    WRONG_WINDOW,
    Experience,
    fit,
    read_experience,
)
from task_packs.tasks.kit.names import insurer
from task_packs.tasks.kit.rounding import Floats, half_up
from task_packs.tasks.kit.tables import Papers, number, percent, table, text
from task_packs.tasks.kit.wording import Phrasings, pick

_PHRASINGS = Phrasings("PRC-03")
_TIME = np.arange(QUARTERS)
_OTHER_WINDOWS = (slice(0, 20), slice(1, 13), slice(2, 14), slice(3, 15), slice(4, 16))
"""All the data, or a window that was not rolled forward."""


class Line(NamedTuple):
    name: str
    unit: str
    frequency: float
    severity: float
    segments: tuple[tuple[str, str], ...]
    changes: tuple[str, str]
    """Of coverage: one that moves frequency and one that moves severity."""


_LINES = (
    Line(
        "homeowners",
        "house-years",
        0.05,
        11_000,
        (
            ("Direct", "Agency"),
            ("Affinity program", "Standard program"),
            ("Western region", "Eastern region"),
        ),
        ("Base deductible raised from $500 to $1,000", "Older roofs settled at actual cash value"),
    ),
    Line(
        "auto comprehensive",
        "car-years",
        0.07,
        1_900,
        (("Direct", "Agency"), ("Affinity program", "Standard program"), ("Metro", "Non-metro")),
        ("Base deductible raised from $100 to $250", "Aftermarket parts allowed in repairs"),
    ),
)
_EVENTS = (
    ("Winter storm", "Hailstorm", "Hailstorm", "Windstorm"),
    ("Tornado", "Tornado", "Wildfire", "Wildfire"),
)
"""By quarter of the year: many ordinary claims, or a few very costly ones."""


class Book:
    """Each distortion falls on one series, whichever condition is planted."""

    def __init__(self, plan: Plan) -> None:
        shape, rng, tier = plan.shape, plan.data, plan.tier
        self.plan, self.line = plan, pick(shape, _LINES)
        self.series = {
            step: int(shape.integers(2)) for step in (CATASTROPHE, IMMATURE, COVERAGE, MIX, WRONG_WINDOW)
        }
        last = int(shape.integers(2024 * 4, 2026 * 4))
        self.quarters = [f"{at // 4} Q{at % 4 + 1}" for at in range(last - QUARTERS + 1, last + 1)]
        self.valued = f"the end of {self.quarters[-1] if tier > 1 else f'{last // 4 + 1} Q{last % 4 + 1}'}"
        claims = shape.uniform(2_500, 8_000) if tier == 2 else shape.uniform(9_000, 13_000)
        growth = shape.uniform(-0.002, 0.012) * (_TIME - 10) + rng.normal(0, 0.002, QUARTERS).cumsum()
        self.exposure = half_up(claims / self.line.frequency * np.exp(growth))
        self.development, self.coverage, self.relativities = (
            np.ones((2, QUARTERS)),
            np.ones(2),
            np.ones((2, 2)),
        )
        self.share = rng.uniform(0.15, 0.25) + rng.normal(0, 0.001, QUARTERS)
        self.first = {
            MIX: FIRST + int(rng.integers(3)),
            COVERAGE: int(rng.integers(11, 18)),
            IMMATURE: QUARTERS - int(rng.integers(4, 8)),
        }
        self.first[CATASTROPHE] = pick(shape, (8, 9, 10, 11, 16, 17, 18, 19))
        if tier > 1:
            self._distort()

    def _distort(self) -> None:
        rng, series = self.plan.data, self.series
        young = QUARTERS - self.first[IMMATURE]
        factors = half_up(1 + rng.uniform(0.22, 0.4) * (np.arange(1, young + 1) / young) ** 3, 3)
        # Either claims are reported late and their losses with them, or known claims grow. The other
        # series moves only slightly.
        self.development[series[IMMATURE] :, -young:] = np.maximum(factors, 1.002)
        slight = self.development[1 - series[IMMATURE], -2:]
        slight[:] = half_up(slight * (1.002, rng.uniform(1.005, 1.01)), 3)
        self.coverage = 1 + rng.uniform(-0.003, 0.003, 2)
        self.coverage[series[COVERAGE]] = rng.uniform(0.84, 0.92)
        self.share += rng.uniform(0.02, 0.028) * np.maximum(_TIME + 1 - self.first[MIX], 0)
        self.relativities[:, 0] = half_up(rng.uniform(0.99, 1.01, 2), 2)
        self.falling = series[MIX] == 0 and rng.random() < 0.5
        if self.plan.variant != "decoy":
            self.relativities[series[MIX], 0] = half_up(
                rng.uniform(1.35, 1.6) ** (-1 if self.falling else 1), 2
            )

    def experience(self) -> list[Table]:
        plan, rng, line = self.plan, self.plan.data, self.line
        first = half_up(self.exposure * self.share)
        segments = np.array([first, self.exposure - first])
        restating = np.where(self.first[COVERAGE] > _TIME, half_up(self.coverage, 3)[:, None], 1)
        blank = np.zeros((2, QUARTERS))
        mix = Experience((), self.exposure, blank, blank, blank, blank, segments, self.relativities).mix
        trends = np.array([rng.uniform(-0.04, 0.03), rng.uniform(0.02, 0.09)])
        if plan.tier == 3:
            # The slope that shows is drawn first, so that its size cannot tell a trap from a decoy.
            at = self.series[MIX]
            seen = rng.uniform(0.07, 0.1) if at else rng.uniform(0.04, 0.06) * (-1 if self.falling else 1)
            trends[at] = (1 + seen) * (1 + fit(mix)[0][at]) - 1
        logs = np.outer(np.log1p(trends) / 4, _TIME - _TIME[-1])
        turn = rng.uniform(0.06, 0.085) * (1 if trends[self.series[WRONG_WINDOW]] < 0.025 else -1)
        logs[self.series[WRONG_WINDOW]] += turn / 4 * np.minimum(_TIME - FIRST, 0)
        logs += rng.normal(0, {1: 0.01, 2: 0.02, 3: 0.009}[plan.tier], (2, QUARTERS))
        logs[0] += (plan.tier == 2) * 0.015 * np.sin(np.pi / 2 * _TIME + rng.uniform(0, 2 * np.pi))
        levels = np.array([[line.frequency], [line.severity]]) * plan.shape.uniform(0.85, 1.15, (2, 1))
        frequency, severity = levels * np.exp(logs) / restating / mix
        ordinary = half_up(
            self.exposure * frequency * np.array([np.ones(QUARTERS), severity / 1000]) / self.development
        )

        # One catastrophe falls in the window, and the rest before it.
        struck = [
            *sorted(rng.choice(FIRST, 1 if plan.tier == 1 else 2, replace=False)),
            self.first[CATASTROPHE],
        ]
        costly, size = self.series[CATASTROPHE], rng.uniform(0.35, 0.8, len(struck))
        events = half_up(ordinary[:, struck] * size * np.array([[0.02 if costly else 1], [1]]))
        ordinary[:, struck] += events
        valued = f"Reported at {self.valued}; losses in $000, gross of reinsurance, without ALAE."
        quarters = text("quarter", "Accident quarter", self.quarters)
        tables = [
            table(
                "experience",
                "Experience",
                quarters,
                number("exposure", f"Earned {line.unit}", self.exposure),
                number("claims", "Claims", ordinary[0]),
                number("losses", "Losses", ordinary[1]),
                note=f"{valued} Catastrophes are included.",
            ),
            table(
                "catastrophes",
                "Catastrophe log",
                text("quarter", "Accident quarter", (self.quarters[at] for at in struck)),
                text("event", "Event", (_EVENTS[costly][int(self.quarters[at][-1]) - 1] for at in struck)),
                number("claims", "Claims", events[0]),
                number("losses", "Losses", events[1]),
                note=valued,
            ),
        ]
        if plan.tier == 1:
            return tables
        names = pick(plan.prose, line.segments)
        return [
            *tables,
            table(
                "development",
                "Development",
                quarters,
                number("claims", "Claims factor to ultimate", self.development[0], 3),
                number("losses", "Losses factor to ultimate", self.development[1], 3),
            ),
            table(
                "coverage",
                "Coverage history",
                text("quarter", "From the start of", [self.quarters[self.first[COVERAGE]]]),
                text("change", "Change", [line.changes[self.series[COVERAGE]]]),
                number("frequency", "Frequency factor", self.coverage[:1], 3),
                number("severity", "Severity factor", self.coverage[1:], 3),
                note="The change applied to all policies in force. The factors restate earlier quarters to "
                "it.",
            ),
            table(
                "segments",
                "Segment exposure",
                quarters,
                number("first", names[0], segments[0]),
                number("second", names[1], segments[1]),
                note=f"Earned {line.unit}.",
            ),
            table(
                "relativities",
                "Segment costs",
                text("segment", "Segment", names),
                number("frequency", "Frequency relativity", self.relativities[0], 2),
                number("severity", "Severity relativity", self.relativities[1], 2),
                note="From the latest class study. They have been stable over the period.",
            ),
        ]


def simulate(plan: Plan) -> Staged:
    book, condition = Book(plan), plan.condition
    tables = book.experience()
    window = pick(plan.shape, _OTHER_WINDOWS) if condition == WRONG_WINDOW else WINDOW
    used = read_experience(Papers(tables)).series(MIX if plan.tier == 3 else condition)
    used = np.array([half_up(used[0], 5), half_up(used[1])])
    company, name = insurer(plan.prose), book.line.name
    note = _PHRASINGS.memo(plan.prose, ["selection"], company=company, line=name)
    planted = CATASTROPHE if condition == NONE else condition
    return Staged(
        f"An analyst at {company} has selected frequency and severity trends for its {name} book. Review "
        "the selections.",
        (GUIDELINE.exhibit(), *_analysis(book, used, window), *tables, Prose("note", "Analyst's note", note)),
        name.capitalize(),
        {
            "series": SERIES[book.series[planted]],
            "quarter": book.quarters[book.first.get(planted, window.start)],
        },
    )


def _analysis(book: Book, used: Floats, window: slice) -> tuple[Table, Table]:
    trends, curve = fit(used, window)
    fitted = np.full_like(used, np.nan)
    fitted[:, window] = curve
    explained = np.log(curve).var(axis=1) / np.log(used[:, window]).var(axis=1)
    if book.plan.tier == 3 and explained[book.series[MIX]] < 0.9:
        raise Redraw("the analyst's fit would not look smooth")
    selections = table(
        "selections",
        "Selected trends",
        text("series", "Series", SERIES),
        text("first", "First quarter", [book.quarters[window][0]] * 2),
        text("last", "Last quarter", [book.quarters[window][-1]] * 2),
        percent("trend", "Annual trend", trends),
        number("r_squared", "R-squared", explained, 2),
        note="Exponential fits to the series in the analyst's fit.",
    )
    return selections, table(
        "fit",
        "Analyst's fit",
        text("quarter", "Accident quarter", book.quarters),
        percent("frequency", "Frequency used", used[0], 3),
        percent("fitted_frequency", "Fitted frequency", fitted[0], 3),
        number("severity", "Severity used", used[1]),
        number("fitted_severity", "Fitted severity", fitted[1]),
        note=f"After the analyst's adjustments. Frequency is per {book.line.unit[:-1]}; severity is in "
        "dollars.",
    )
