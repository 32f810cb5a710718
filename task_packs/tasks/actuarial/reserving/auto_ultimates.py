"""RSV-03: chain-ladder ultimates where case adequacy may have changed."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from task_packs.model.exhibits import Prose, Table
from task_packs.model.forms import Grid, Tolerance
from task_packs.model.keys import Margin
from task_packs.tasks.actuarial.frame.fairness import SIGNAL
from task_packs.tasks.actuarial.frame.figures import Fields
from task_packs.tasks.actuarial.frame.parts import (
    Case,
    Condition,
    Error,
    Figures,
    Run,
    Scenario,
    at_least,
    at_most,
)
from task_packs.tasks.actuarial.frame.task import CheckTask
from task_packs.tasks.actuarial.reserving.auto_claims import EDGES, YEARS, Claims, simulate_claims
from task_packs.tasks.actuarial.reserving.case_adequacy import Comparison, average_case, restated
from task_packs.tasks.kit import triangles
from task_packs.tasks.kit.names import insurer
from task_packs.tasks.kit.rounding import Floats, half_up
from task_packs.tasks.kit.tables import Filled, Papers, cells_at, number, percent, plain, table, text
from task_packs.tasks.kit.triangles import as_array, as_triangle, diagonal, on_diagonal

_BANDS = ("small", "medium", "large")
_CELLS = np.nonzero(triangles.years_back(YEARS) >= 0)
_EITHER = ("paid_basis_used", "all_year_average")
_STABLE = ("adjustment_not_warranted", *_EITHER)
_CHANGED = ("adjustment_omitted", "no_detrending", "trend_reversed", *_EITHER)
_STRENGTHENED = ("case_strengthened", "Case reserves strengthened")


@dataclass(frozen=True)
class Book:
    years: tuple[str, ...]
    trend: float
    reported: Floats
    paid: Floats
    reported_count: Floats
    closed_count: Floats
    open_count: Floats
    closed_by_band: Floats
    paid_by_band: Floats

    @cached_property
    def average_case(self) -> Floats:
        return average_case(self.paid, self.reported, self.open_count)

    @cached_property
    def case(self) -> Comparison:
        return Comparison.of(self.average_case, 3, self.trend)

    @cached_property
    def closure(self) -> Comparison:
        return Comparison.of(self.closed_count / self.reported_count, 2)

    @cached_property
    def small_closure(self) -> Comparison:
        return Comparison.of(self.closed_by_band[0] / self.reported_count, 2)

    @property
    def small_share(self) -> float:
        return self.small_closure.rise / self.closure.rise

    @property
    def case_is_up(self) -> bool:
        return self.case.ratio > 1.15

    @property
    def closing_is_faster(self) -> bool:
        return self.closure.rise > 0.05

    @property
    def needs_restating(self) -> bool:
        return self.case_is_up and not (self.closing_is_faster and self.small_share > 0.75)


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

    def simulate(self, scenario: Scenario, rng: np.random.Generator, prose: np.random.Generator) -> Case:
        trend = half_up(rng.uniform(0.04, 0.08), 3)
        years = int(rng.integers(2023, 2026)) - np.arange(YEARS)[::-1]
        claims = simulate_claims(rng, scenario.tier, scenario.id, trend)
        paid, closed = claims.paid.sum(axis=0), claims.closed.sum(axis=0)
        valued = f"at December 31, {years[-1]}"
        money = f"$000 {valued}. Gross of reinsurance, including ALAE."
        counts = f"Claims {valued}, by age in months."
        company = insurer(prose)
        facts = ("file_review", "staffing", "authority", "fast_track", "intake")
        exhibits = (
            self.guideline.exhibit(trend=trend),
            as_triangle("reported", "Reported losses", paid + claims.case, years, "reported", money),
            as_triangle("paid", "Paid losses", paid, years, "paid", money),
            as_triangle(
                "reported_count", "Reported counts", claims.reported_count, years, "reported_count", counts
            ),
            as_triangle("closed_count", "Closed counts", closed, years, "closed_count", counts),
            as_triangle(
                "open_count", "Open counts", claims.reported_count - closed, years, "open_count", counts
            ),
            _size_bands(claims, int(years[0]), money),
            Prose("claims_memo", "Claims memo", self.phrasings.memo(prose, facts, company=company)),
        )
        setting = (
            f"An analyst at {company} has estimated ultimate losses for commercial auto liability {valued}."
        )
        return Case(setting, exhibits, "Commercial auto liability", money)

    def read(self, papers: Papers) -> Book:
        def banded(measure: str) -> Floats:
            layers = np.full((3, YEARS, YEARS), np.nan)
            layers[:, _CELLS[0], _CELLS[1]] = [
                papers.figures("bands", f"{measure}_{band}") for band in _BANDS
            ]
            return layers

        names = ("reported", "paid", "reported_count", "closed_count", "open_count")
        return Book(
            years=papers.triangle("paid").origins,
            trend=self.guideline.parameters(papers.prose("guideline"))["trend"],
            closed_by_band=banded("closed"),
            paid_by_band=banded("paid"),
            **{name: as_array(papers.triangle(name)) for name in names},
        )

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

    def method(self, data: Book, run: Run) -> Figures:
        losses, basis = data.reported, "reported losses as they stand"
        if "paid_basis_used" in run:
            losses, basis = data.paid, "paid losses"
        elif "adjustment_not_warranted" in run:
            losses, basis = self._restated(data, run), "the restated losses"
        elif "adjustment_omitted" not in run:
            if run.shown:
                self._show_tests(data, run)
            if data.needs_restating:
                losses, basis = self._restated(data, run), "the restated losses"
        window = None if "all_year_average" in run else 5
        factors = run.rounded(triangles.weighted_factors(losses, window))
        cdfs = triangles.to_ultimate(factors)
        ultimates = triangles.develop(losses, cdfs)
        if run.shown:
            run.step(
                f"Factors are weighted over {'the latest five' if window else 'all'} years, on {basis}.",
                table(
                    "factors",
                    "Development factors",
                    text("ages", "Ages", triangles.spans(YEARS)),
                    number("factor", "Factor", factors, 4),
                    number("cdf", "To ultimate", cdfs[:-1], 4),
                ),
                [self.guideline.at("Development factors")],
            )
            run.step(
                f"The latest diagonal times the factors to ultimate comes to {ultimates.sum():,.0f}.",
                table(
                    "ultimates",
                    "Ultimates",
                    text("year", "Accident year", data.years),
                    number("latest", "Latest", triangles.latest(losses)),
                    number("cdf", "To ultimate", cdfs[::-1], 4),
                    number("ultimate", "Ultimate", ultimates),
                ),
                [on_diagonal("paid" if losses is data.paid else "reported", YEARS, range(YEARS))],
            )
        return {"ultimates": ultimates}

    def _restated(self, data: Book, run: Run) -> Floats:
        trend, how = data.trend, f"divided by {1 + data.trend:.3f} for each year back"
        if "no_detrending" in run:
            trend, how = 0, "used for every year"
        elif "trend_reversed" in run:
            trend, how = 1 / (1 + trend) - 1, f"multiplied by {1 + data.trend:.3f} for each year back"
        losses = restated(data.paid, data.open_count, run.rounded(diagonal(data.average_case)), trend)
        if run.shown:
            run.step(
                f"The latest average case at each age is {how}, multiplied by the open count and added to "
                "paid.",
                triangles.by_age("Restated reported losses", data.years, losses),
                [self.guideline.at("Restatement")],
            )
        return losses

    def _show_tests(self, data: Book, run: Run) -> None:
        case, closure = data.case, data.closure
        outcome = "above 1.15" if data.case_is_up else "not above 1.15, so nothing is restated"
        run.step(
            f"The case test ratio is {case.ratio:.3f}, which is {outcome}.",
            table(
                "case_test",
                "Case test",
                plain("age", "Age", triangles.ages(3)),
                number("latest", "Latest average case, $", 1000 * case.latest),
                number("earlier", "Earlier, trended, $", 1000 * case.earlier),
                number("ratio", "Ratio", case.latest / case.earlier, 3),
            ),
            [on_diagonal(exhibit, YEARS, range(3)) for exhibit in ("reported", "paid", "open_count")],
        )
        if not data.case_is_up:
            return
        share = (
            f", and the smallest band gives {data.small_share:.0%} of that" if data.closing_is_faster else ""
        )
        outcome = "are not the cause: restate" if data.needs_restating else "are the cause: do not restate"
        run.step(
            f"The closure rate has moved by {100 * closure.rise:+.1f} points{share}. Small claims {outcome}.",
            table(
                "closure_test",
                "Closure test",
                plain("age", "Age", triangles.ages(2)),
                percent("latest", "Closed, latest", closure.latest),
                percent("earlier", "Closed, earlier", closure.earlier),
                percent("small_latest", "Small band, latest", data.small_closure.latest),
                percent("small_earlier", "Small band, earlier", data.small_closure.earlier),
            ),
            [on_diagonal("closed_count", YEARS, range(2)), _SMALL_CLOSURES],
        )

    def condition(self, data: Book) -> Condition | None:
        if not data.case_is_up:
            return None
        said = f"The average case reserve is {data.case.ratio - 1:.0%} above trend"
        evidence = [on_diagonal("reported", YEARS, range(3)), on_diagonal("open_count", YEARS, range(3))]
        if data.closing_is_faster:
            said += (
                f" and closure rates are up {100 * data.closure.rise:.0f} points, with the smallest band "
                f"giving {data.small_share:.0%} of the extra closures"
            )
            evidence.insert(0, _SMALL_CLOSURES)
        if data.needs_restating:
            said += ". Case reserves were strengthened, so the triangle must be restated."
            return Condition("case_strengthened", said, tuple(evidence))
        said += ". Larger claims were left open and adequacy did not change, so nothing is restated."
        return Condition("small_claims_faster", said, tuple(evidence))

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

    def reconcile(self, data: Book) -> Iterator[str]:
        sums = {
            "Open counts are not reported less closed.": data.reported_count
            - data.closed_count
            - data.open_count,
            "The bands' closed counts do not sum to the triangle.": data.closed_by_band.sum(0)
            - data.closed_count,
            "The bands' paid losses do not sum to the triangle.": data.paid_by_band.sum(0) - data.paid,
            "Paid losses exceed reported losses.": np.maximum(data.paid - data.reported, 0),
        }
        yield from (fault for fault, gaps in sums.items() if gaps[_CELLS].any())

    def symptom(self, data: Book) -> float:
        return data.case.ratio


_SMALL_CLOSURES = cells_at(
    "bands", np.flatnonzero((sum(_CELLS) == YEARS - 1) & (_CELLS[1] < 2)), "closed_small"
)


def _size_bands(claims: Claims, first_year: int, money: str) -> Table:
    def columns(measure: str, layers: Floats) -> Iterator[Filled]:
        for band, layer in zip(_BANDS, layers, strict=True):
            yield number(f"{measure}_{band}", f"{measure.capitalize()}, {band}", layer[_CELLS])

    return table(
        "bands",
        "Size bands",
        plain("year", "Accident year", first_year + _CELLS[0]),
        plain("age", "Age", 12 * _CELLS[1] + 12),
        *columns("closed", claims.closed),
        *columns("paid", claims.paid),
        note=f"Cumulative closed counts, and paid losses in {money} Small claims are up to ${EDGES[0]:,} and "
        f"large ones over ${EDGES[1]:,} in the latest accident year; the edges are indexed at the severity "
        "trend.",
    )


TASKS = (AutoUltimates(),)
