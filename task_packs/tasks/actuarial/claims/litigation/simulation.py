"""Bodily injury claimants, their attorneys and their suits."""

from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from task_packs.model.exhibits import Cell, Column, Exhibit, Prose, Table
from task_packs.tasks.actuarial.claims.litigation.method import GUIDELINE, PHRASINGS
from task_packs.tasks.actuarial.frame.parts import Case, Scenario
from task_packs.tasks.kit.names import insurer, places
from task_packs.tasks.kit.rounding import Floats, half_up
from task_packs.tasks.kit.tables import Filled, number, plain, table, text
from task_packs.tasks.kit.wording import pick

_LINES = ("Commercial auto liability", "Personal auto liability", "Premises liability")
_FIRST_YEAR, _LAST_YEAR = 2016, 2027


@dataclass(frozen=True)
class _Claimants:
    """Times are days since the calendar's start, and infinite for what never happens."""

    claim: NDArray[np.intp]
    year: NDArray[np.intp]
    accident: Floats
    reported: Floats
    represented: Floats
    flagged: Floats
    suit: Floats
    closed: Floats


def simulate(scenario: Scenario, rng: np.random.Generator, prose: np.random.Generator) -> Case:
    tier, company, line = scenario.tier, insurer(prose), pick(prose, _LINES)
    years = int(rng.integers(2022, 2025)) - np.arange(3 if tier == 1 else 5)[::-1]
    starts = np.array([_new_year(year) for year in range(years[0], years[-1] + 3)], float)
    jump = len(years) - int(rng.integers(1, 3))
    rows, valued = _claimants(rng, scenario, starts, jump), starts[-1] - 1
    indemnity, alae = _amounts(rng, rows, starts[rows.year + 2] - 1, valued, nils=tier > 1)
    numbers = int(rng.integers(200, 800)) * 1000 + rng.integers(1, 30, rows.claim[-1] + 1).cumsum()
    claimant = np.arange(len(rows.claim)) - np.searchsorted(rows.claim, rows.claim) + 1
    attorney = [_dates("attorney", "Litigation flag set", rows.flagged, valued)]
    if tier < 3:
        attorney = [
            _dates("attorney", "Attorney", rows.represented, valued),
            _dates("suit", "Suit filed", rows.suit, valued),
        ]
    at = f"at December 31, {years[-1] + 1}"
    exhibits: list[Exhibit] = [
        GUIDELINE.exhibit(),
        table(
            "claimants",
            "Claimants",
            plain("claim", "Claim", numbers[rows.claim]),
            plain("claimant", "Claimant", claimant),
            _dates("accident", "Accident", rows.accident, valued),
            _dates("reported", "Reported", rows.reported, valued),
            *attorney,
            _dates("closed", "Closed", rows.closed, valued),
            number("indemnity_24", "Indemnity, 24 months", indemnity[0]),
            number("alae_24", "ALAE, 24 months", alae[0]),
            number("indemnity_latest", "Indemnity, latest", indemnity[1]),
            number("alae_latest", "ALAE, latest", alae[1]),
            note=f"Bodily injury, {at}. Reported dollars (paid plus case), gross of reinsurance.",
        ),
    ]
    if tier > 1:
        fact = {"": "dates", "trap": "flag_widened", "decoy": "flag_unchanged"}[scenario.variant]
        exhibits.append(
            Prose("definitions", "Field definitions", PHRASINGS.memo(prose, [fact], year=years[jump]))
        )
    if tier == 3:
        exhibits.append(_register(prose, numbers[rows.claim], claimant, rows.suit, valued, at))
    setting = (
        f"An analyst at {company} has measured, by accident year, how often its {line.lower()} injury claims "
        "are litigated and what those claims cost."
    )
    return Case(setting, tuple(exhibits), line, "Each year at 24 months. Dollars, gross of reinsurance.")


def _claimants(rng: np.random.Generator, scenario: Scenario, starts: Floats, jump: int) -> _Claimants:
    tier, years = scenario.tier, len(starts) - 2
    sizes = (rng.uniform(66, 76) if tier == 1 else rng.uniform(345, 400)) * rng.normal(1, 0.03, years)
    year = np.repeat(np.arange(years), sizes.astype(int))
    accident = np.floor(np.sort(starts[year] + rng.random(len(year)) * 365))
    # A few claims come in after 24 months, near the end of the time allowed for suing.
    late = (rng.random(len(year)) < 0.015 * (tier > 1)) & (year < years - 2)
    reported = accident + np.floor(
        np.where(late, rng.uniform(500, 1000, len(year)), rng.exponential(14, len(year)))
    )
    # Spread evenly over each year, so that its count of suits does not wander far from its rate.
    draw = (np.arange(len(year)) * 0.618034 + rng.random()) % 1
    draw = draw[np.lexsort((rng.random(len(year)), year))]
    low, high = {1: (0.16, 0.19), 2: (0.135, 0.17), 3: (0.13, 0.145)}[tier]
    rate = (rng.uniform(low, high) * rng.normal(1, 0.06, years))[year]
    widened = rate * np.where((year >= jump) & (tier == 3), rng.uniform(1.35, 1.5), 1)

    claim = np.repeat(np.arange(len(year)), 1 if tier == 1 else rng.geometric(0.82, len(year)))
    count, reported = len(claim), reported[claim]
    joins = (np.diff(claim, prepend=-1) > 0) | (rng.random(count) < 0.6)
    represented, flagged, sued = (
        joins & (draw < share)[claim] for share in (rng.uniform(0.3, 0.48), widened, rate)
    )
    letter = reported + np.floor(rng.exponential(40, count))
    filed = letter + 15 + np.floor(rng.gamma(2, 45 if tier == 1 else 115, count))
    lasts = np.where(flagged, filed + 45, np.where(represented, letter + 60, reported + 10))
    closed = lasts + np.floor(rng.gamma(1.5, np.where(flagged, 230, np.where(represented, 170, 60))))
    return _Claimants(
        claim,
        year[claim],
        accident[claim],
        reported,
        represented=np.where(represented, letter, np.inf),
        flagged=np.where(flagged, filed, np.inf),
        suit=np.where(sued if scenario.variant == "trap" else flagged, filed, np.inf),
        closed=closed,
    )


def _amounts(
    rng: np.random.Generator, rows: _Claimants, at_24: Floats, valued: float, *, nils: bool
) -> tuple[Floats, Floats]:
    """Indemnity and ALAE, at 24 months and at the latest valuation."""
    count, sued, represented = len(rows.claim), np.isfinite(rows.suit), np.isfinite(rows.represented)
    typical = np.where(sued, rng.uniform(24_000, 32_000), np.where(represented, 13_000, 3_500))
    typical *= rng.uniform(1.04, 1.08) ** rows.year
    settled = np.minimum(typical * rng.lognormal(0, 0.75, count), 1e6)
    nil = nils & (rng.random(count) < np.where(represented, 0.05, rng.uniform(0.2, 0.3)))
    defence = settled * rng.gamma(5, rng.uniform(0.2, 0.42) / 5, count)
    expense = settled * 0.04 * rng.exponential(1, count) * represented
    when = np.vstack([at_24, np.full(count, valued)])
    # Case reserves are round figures, and catch up with the settlement as it nears.
    progress = np.clip((when - rows.reported) / (rows.closed - rows.reported), 0, 1)
    reserved = (
        np.maximum(half_up(settled * (0.6 + 0.4 * progress) * rng.lognormal(0, 0.2, count) / 500), 2) * 500
    )
    indemnity = np.where(rows.closed <= when, half_up(settled, -1) * ~nil, np.minimum(reserved, 1e6))
    alae = (expense + defence * (rows.suit <= when)) * (0.5 + 0.5 * progress)
    return indemnity * (rows.reported <= when), alae * (rows.reported <= when)


def _register(
    prose: np.random.Generator,
    claims: NDArray[np.int64],
    claimants: NDArray[np.intp],
    suit: Floats,
    valued: float,
    at: str,
) -> Table:
    order = np.argsort(suit, kind="stable")[: np.count_nonzero(suit <= valued)]
    filed = _dates("filed", "Suit filed", suit[order], valued)
    cases = prose.integers(1000, 99_999, len(order)).tolist()
    courts = [f"{county} County" for county in places(prose, 6)]
    return table(
        "register",
        "Suit register",
        filed,
        plain("claim", "Claim", claims[order]),
        plain("claimant", "Claimant", claimants[order]),
        text("court", "Court", (courts[each % len(courts)] for each in cases)),
        text(
            "docket",
            "Docket",
            (f"{str(day)[2:4]}-CV-{case:05d}" for day, case in zip(filed[1], cases, strict=True)),
        ),
        note=f"Every suit served on an insured, {at}, as kept by the legal department.",
    )


def _new_year(year: int) -> int:
    return int((np.datetime64(f"{year}-01-01") - np.datetime64(f"{_FIRST_YEAR}-01-01")).astype(int))


@cache
def _calendar() -> NDArray[np.object_]:
    """Each day as text, and then None. Looking dates up is several times quicker than formatting them."""
    days = np.arange(f"{_FIRST_YEAR}-01-01", f"{_LAST_YEAR}-01-01", dtype="datetime64[D]")
    return np.array([*days.astype(str).tolist(), None], object)


def _dates(column_id: str, title: str, days: Floats, valued: float) -> Filled:
    shown: list[Cell] = _calendar()[np.where(days <= valued, days, -1).astype(int)].tolist()
    return Column(column_id, title, "date"), shown
