"""The errors, scenarios and form."""

from collections.abc import Iterator

from task_packs.model.forms import Grid, Tolerance
from task_packs.model.keys import Margin
from task_packs.tasks.actuarial.frame.fairness import SIGNAL
from task_packs.tasks.actuarial.frame.figures import Fields
from task_packs.tasks.actuarial.frame.parts import (
    Error,
    Scenario,
    at_least,
    at_most,
)
from task_packs.tasks.actuarial.frame.task import CheckTask
from task_packs.tasks.actuarial.reserving.auto_ultimates import method, simulation
from task_packs.tasks.actuarial.reserving.auto_ultimates.method import Book
from task_packs.tasks.kit.triangles import diagonal

_EITHER = ("paid_basis_used", "all_year_average")
_STABLE = ("adjustment_not_warranted", *_EITHER)
_CHANGED = ("adjustment_omitted", "no_detrending", "trend_reversed", *_EITHER)
_STRENGTHENED = ("case_strengthened", "Case reserves strengthened")


class AutoUltimates(CheckTask[Book]):
    id = "RSV-03"
    title = "Ultimate losses for commercial auto liability"
    area = "Reserving"
    minutes = {1: 15, 2: 25, 3: 35}  # noqa: RUF012
    errors = (
        Error(
            "adjustment_omitted",
            "Adjustment omitted",
            "The guideline calls for the Berquist-Sherman adjustment, and it is not made.",
            "the chain ladder with no Berquist-Sherman adjustment",
        ),
        Error(
            "adjustment_not_warranted",
            "Adjustment not warranted",
            "The Berquist-Sherman adjustment is made, and the guideline does not call for it.",
            "the chain ladder with a Berquist-Sherman adjustment that is not called for",
        ),
        Error(
            "no_detrending",
            "No detrending",
            "The adjustment uses the latest average case for every year, with no trend taken out.",
            "the Berquist-Sherman adjustment with no detrending",
        ),
        Error(
            "trend_reversed",
            "Trend reversed",
            "The adjustment multiplies by the trend for each year back, where it should divide.",
            "the Berquist-Sherman adjustment with the trend reversed",
        ),
        Error(
            "paid_basis_used",
            "Paid basis used",
            "The chain ladder is applied to paid losses.",
            "the chain ladder on paid losses",
        ),
        Error(
            "all_year_average",
            "All-year average",
            "The factors are weighted over all accident years, not the latest five.",
            "the chain ladder with all-year factors",
        ),
    )
    scenarios = (
        Scenario(1, _STABLE),
        Scenario(1, _CHANGED, *_STRENGTHENED),
        Scenario(2, _STABLE),
        Scenario(2, _CHANGED, *_STRENGTHENED),
        Scenario(3, _CHANGED, *_STRENGTHENED, "trap"),
        Scenario(3, _STABLE, "small_claims_faster", "Only small claims closed faster", "decoy"),
    )
    direct = "adjustment_omitted"
    overcorrection = "adjustment_not_warranted"
    unsaid = ("strengthen", "increas", "rais", "higher", "adequa", r"\d")
    presented_title = "Presented ultimates"
    totalled = True

    simulate = staticmethod(simulation.simulate)
    read = staticmethod(method.read)
    condition = staticmethod(method.condition)
    reconcile = staticmethod(method.reconcile)
    method = staticmethod(method.estimate)

    def fields(self, data: Book) -> Fields:
        ultimates = Grid(
            id="ultimates",
            label="Ultimate losses",
            rows=data.years,
            columns=("Ultimate",),
            unit="$000",
            decimals=0,
            tolerance=Tolerance(0.005, 1),
        )
        return (ultimates,)

    def gates(self, data: Book, scenario: Scenario) -> Iterator[Margin]:
        ratio, rise, fewest = data.case.ratio, data.closure.rise, diagonal(data.open_count).min()
        said = f"The case test ratio is {ratio:.3f}; it must be under 1.08 or over 1.22."
        yield at_least(SIGNAL, said, ratio - 1.15 if scenario.id else 1.15 - ratio, 0.07)
        said = f"Closure rates moved {100 * rise:+.1f} points; they must be 2 clear of the guideline's 5."
        yield at_least(SIGNAL, said, rise - 0.05 if scenario.variant else 0.05 - rise, 0.02)
        if scenario.variant:
            share = data.small_share
            said = f"The smallest band gives {share:.0%} of the rise; it must be under 60% or over 85%."
            yield (
                at_most(SIGNAL, said, share, 0.6)
                if scenario.variant == "trap"
                else at_least(SIGNAL, said, share, 0.85)
            )
        yield at_least(
            SIGNAL, f"The fewest open claims at any age are {fewest:.0f}; 5 are required.", fewest, 5
        )

    def symptom(self, data: Book) -> float:
        return data.case.ratio


TASKS = (AutoUltimates(),)
