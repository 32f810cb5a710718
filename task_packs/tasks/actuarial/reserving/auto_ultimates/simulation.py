"""Publishes the simulated claims as triangles, size bands and a memo."""

from collections.abc import Iterator

import numpy as np

from task_packs.model.exhibits import Prose, Table
from task_packs.tasks.actuarial.frame.parts import (
    Case,
    Scenario,
)
from task_packs.tasks.actuarial.reserving.auto_ultimates.claims import (
    EDGES,
    SCALES,
    YEARS,
    Claims,
    simulate_claims,
)
from task_packs.tasks.actuarial.reserving.auto_ultimates.method import BANDS, CELLS, GUIDELINE
from task_packs.tasks.kit.names import insurer
from task_packs.tasks.kit.rounding import Floats, half_up
from task_packs.tasks.kit.tables import Filled, number, plain, table
from task_packs.tasks.kit.triangles import as_triangle
from task_packs.tasks.kit.wording import Phrasings, pick
from task_packs.tasks.kit.years import recent_years

PHRASINGS = Phrasings("RSV-03")


def simulate(scenario: Scenario, rng: np.random.Generator, prose: np.random.Generator) -> Case:
    trend = half_up(rng.uniform(0.04, 0.08), 3)
    years = recent_years(rng, YEARS)
    scale = pick(rng, SCALES)
    claims = simulate_claims(rng, scenario.tier, scenario.id, trend, scale)
    paid, closed = claims.paid.sum(axis=0), claims.closed.sum(axis=0)
    valued = f"at December 31, {years[-1]}"
    money = f"$000 {valued}. Gross of reinsurance, including ALAE."
    counts = f"Claims {valued}, by age in months."
    company = insurer(prose)
    facts = ("file_review", "staffing", "authority", "fast_track", "intake")
    exhibits = (
        GUIDELINE.exhibit(trend=trend),
        as_triangle("reported", "Reported losses", paid + claims.case, years, "reported", money),
        as_triangle("paid", "Paid losses", paid, years, "paid", money),
        as_triangle(
            "reported_count", "Reported counts", claims.reported_count, years, "reported_count", counts
        ),
        as_triangle("closed_count", "Closed counts", closed, years, "closed_count", counts),
        as_triangle("open_count", "Open counts", claims.reported_count - closed, years, "open_count", counts),
        _size_bands(claims, int(years[0]), scale, money),
        Prose("claims_memo", "Claims memo", PHRASINGS.memo(prose, facts, company=company)),
    )
    setting = f"An analyst at {company} has estimated ultimate losses for commercial auto liability {valued}."
    return Case(setting, exhibits, "Commercial auto liability", money)


def _size_bands(claims: Claims, first_year: int, scale: float, money: str) -> Table:
    def columns(measure: str, layers: Floats) -> Iterator[Filled]:
        for band, layer in zip(BANDS, layers, strict=True):
            yield number(f"{measure}_{band}", f"{measure.capitalize()}, {band}", layer[CELLS])

    small, large = (scale * edge for edge in EDGES)
    return table(
        "bands",
        "Size bands",
        plain("year", "Accident year", first_year + CELLS[0]),
        plain("age", "Age", 12 * CELLS[1] + 12),
        *columns("closed", claims.closed),
        *columns("paid", claims.paid),
        note=f"Cumulative closed counts, and paid losses in {money} Small claims are up to ${small:,.0f} and "
        f"large ones over ${large:,.0f} in the latest accident year; the edges are indexed at the severity "
        "trend.",
    )
