"""Simulates three years of a line's premium and expenses, countrywide and in one state."""

import numpy as np

from task_packs.model.exhibits import Prose
from task_packs.tasks.actuarial.frame.parts import Case, Scenario
from task_packs.tasks.actuarial.ratemaking.expenses.method import (
    CATEGORIES,
    GUIDELINE,
    LAE,
    PHRASINGS,
    PREMIUMS,
    SCOPES,
)
from task_packs.tasks.kit.names import insurer
from task_packs.tasks.kit.rounding import Floats, half_up
from task_packs.tasks.kit.tables import number, percent, plain, table, text
from task_packs.tasks.kit.wording import pick
from task_packs.tasks.kit.years import recent_years

_LINES = ("Personal auto", "Homeowners", "Businessowners", "Commercial auto")
_SYSTEMS = ("the policy administration system", "the billing system", "the document management system")


def simulate(scenario: Scenario, rng: np.random.Generator, prose: np.random.Generator) -> Case:
    tier, years = scenario.tier, recent_years(rng, 3)
    size = rng.uniform(90_000, 600_000)
    written, earned = _premium(rng, tier, size)
    state_written, state_earned = _premium(rng, tier, size * rng.uniform(0.05, 0.16))

    def ratios(low: float, high: float) -> Floats:
        return rng.uniform(low, high) * rng.normal(1, 0.008 if tier == 1 else 0.025, 3)

    general, commission = earned * ratios(0.06, 0.1), ratios(0.09, 0.16)
    charge = half_up(earned[-1] * rng.uniform(0.025, 0.045), -1) if tier == 3 else 0
    general[-1] += charge
    amounts = (general, written * ratios(0.055, 0.095), state_written * commission)
    shares = (*rng.integers(12, 17, 2) * 0.05, 0, rng.integers(2, 7) * 0.05)
    rows = list(zip(CATEGORIES, SCOPES, (*amounts, state_written * ratios(0.02, 0.035)), shares, strict=True))
    if tier > 1:
        rows.insert(2, (CATEGORIES[2], "Countrywide", written * commission * ratios(0.85, 1.15), 0))
    rows.append((LAE, "Countrywide", earned * ratios(0.06, 0.11), np.nan))
    categories, scopes, by_year, fixed_shares = zip(*rows, strict=True)

    company, line = insurer(prose), pick(prose, _LINES)
    facts = ["nothing_unusual"]
    if tier == 3:
        facts = ["charge finished" if scenario.variant == "trap" else "charge continuing"]
    notes = PHRASINGS.memo(
        prose, facts, company=company, year=years[-1], amount=1000 * charge, system=pick(prose, _SYSTEMS)
    )
    money = f"$000 by calendar year, as booked to December 31, {years[-1]}. Direct, before reinsurance."
    premiums = zip(PREMIUMS.items(), (written, earned, state_written, state_earned), strict=True)
    exhibits = (
        GUIDELINE.exhibit(profit=rng.integers(4, 15) * 0.005),
        table(
            "expenses",
            "Expenses",
            text("category", "Category", categories),
            text("scope", "Scope", scopes),
            *(number(str(year), str(year), np.array(by_year)[:, at]) for at, year in enumerate(years)),
            percent("fixed_share", "Fixed share", fixed_shares, 0),
            note=money,
        ),
        table(
            "premium",
            "Premium",
            plain("year", "Year", years),
            *(number(*heading, values) for heading, values in premiums),
            note=money,
        ),
        Prose("notes", "Finance notes", notes),
    )
    setting = (
        f"An analyst at {company} has worked out the fixed expense ratio and permissible loss ratios for a "
        f"{line.lower()} rate filing in one state."
    )
    return Case(setting, exhibits, line, "Shares of premium. A loss ratio covers adjustment expense too.")


def _premium(rng: np.random.Generator, tier: int, latest: float) -> tuple[Floats, Floats]:
    """Written and earned. Annual policies earn half in the year of writing and half in the next."""
    growth = rng.normal(1, 0.001, 3) if tier == 1 else rng.uniform(1.2, 1.38) + rng.normal(0, 0.02, 3)
    written = latest / np.append(growth, 1)[::-1].cumprod()[::-1]
    return written[1:], (written[1:] + written[:-1]) / 2
