"""Tests case adequacy, restates the triangle where it changed, and develops it."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from task_packs.tasks.actuarial.frame.parts import (
    Condition,
    Figures,
    Run,
)
from task_packs.tasks.actuarial.reserving.auto_ultimates.claims import YEARS
from task_packs.tasks.actuarial.reserving.case_adequacy import Comparison, average_case, restated
from task_packs.tasks.kit import triangles
from task_packs.tasks.kit.rounding import Floats
from task_packs.tasks.kit.tables import Papers, cells_at, number, percent, plain, table, text
from task_packs.tasks.kit.triangles import as_array, diagonal, on_diagonal
from task_packs.tasks.kit.wording import Guideline

GUIDELINE = Guideline("RSV-03")
BANDS = ("small", "medium", "large")
CELLS = np.nonzero(triangles.years_back(YEARS) >= 0)
_SMALL_CLOSURES = cells_at(
    "bands", np.flatnonzero((sum(CELLS) == YEARS - 1) & (CELLS[1] < 2)), "closed_small"
)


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


def read(papers: Papers) -> Book:
    def banded(measure: str) -> Floats:
        layers = np.full((3, YEARS, YEARS), np.nan)
        layers[:, CELLS[0], CELLS[1]] = [papers.figures("bands", f"{measure}_{band}") for band in BANDS]
        return layers

    names = ("reported", "paid", "reported_count", "closed_count", "open_count")
    return Book(
        years=papers.triangle("paid").origins,
        trend=GUIDELINE.parameters(papers.prose("guideline"))["trend"],
        closed_by_band=banded("closed"),
        paid_by_band=banded("paid"),
        **{name: as_array(papers.triangle(name)) for name in names},
    )


def estimate(data: Book, run: Run) -> Figures:
    losses, basis = data.reported, "reported losses as they stand"
    if "paid_basis_used" in run:
        losses, basis = data.paid, "paid losses"
    elif "adjustment_not_warranted" in run:
        losses, basis = _restated(data, run), "the restated losses"
    elif "adjustment_omitted" not in run:
        if run.shown:
            _show_tests(data, run)
        if data.needs_restating:
            losses, basis = _restated(data, run), "the restated losses"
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
            [GUIDELINE.at("Development factors")],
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


def _restated(data: Book, run: Run) -> Floats:
    trend, how = data.trend, f"divided by {1 + data.trend:.3f} for each year back"
    if "no_detrending" in run:
        trend, how = 0, "used for every year"
    elif "trend_reversed" in run:
        trend, how = 1 / (1 + trend) - 1, f"multiplied by {1 + data.trend:.3f} for each year back"
    losses = restated(data.paid, data.open_count, run.rounded(diagonal(data.average_case)), trend)
    if run.shown:
        run.step(
            f"The latest average case at each age is {how}, multiplied by the open count and added to paid.",
            triangles.by_age("Restated reported losses", data.years, losses),
            [GUIDELINE.at("Restatement")],
        )
    return losses


def _show_tests(data: Book, run: Run) -> None:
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
        [
            *(on_diagonal(exhibit, YEARS, range(3)) for exhibit in ("reported", "paid", "open_count")),
            GUIDELINE.at("Restatement"),
        ],
    )
    if not data.case_is_up:
        return
    share = f", and the smallest band gives {data.small_share:.0%} of that" if data.closing_is_faster else ""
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


def condition(data: Book) -> Condition | None:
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


def reconcile(data: Book) -> Iterator[str]:
    sums = {
        "Open counts are not reported less closed.": data.reported_count
        - data.closed_count
        - data.open_count,
        "The bands' closed counts do not sum to the triangle.": data.closed_by_band.sum(0)
        - data.closed_count,
        "The bands' paid losses do not sum to the triangle.": data.paid_by_band.sum(0) - data.paid,
        "Paid losses exceed reported losses.": np.maximum(data.paid - data.reported, 0),
    }
    yield from (fault for fault, gaps in sums.items() if gaps[CELLS].any())
