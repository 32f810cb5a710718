"""Simulates a state's experience around a chosen rate need."""

from dataclasses import astuple

import numpy as np

from task_packs.model.exhibits import Exhibit, Prose, Table
from task_packs.tasks.actuarial.frame.parts import Case, Scenario
from task_packs.tasks.actuarial.ratemaking.indication.method import (
    GUIDELINE,
    PHRASINGS,
    Provisions,
    trend_periods,
)
from task_packs.tasks.kit.names import insurer
from task_packs.tasks.kit.rounding import Floats, Ints, half_up
from task_packs.tasks.kit.tables import date, number, percent, plain, table, text
from task_packs.tasks.kit.wording import pick
from task_packs.tasks.kit.years import recent_years

# The line, its policy term, and its average claim and average annual premium in $000.
_LIABILITY = (("Personal auto liability", 12, 14, 0.9), ("Commercial auto liability", 12, 32, 2.4))
_PROPERTY = (
    ("Homeowners", 12, 24, 1.7),
    ("Commercial property", 12, 85, 7.5),
    ("Dwelling fire", 6, 27, 1.1),
    ("Motor home physical damage", 6, 21, 1.3),
)
_PROVISIONS = (
    "Annual premium trend",
    "Annual loss trend",
    "Catastrophe load, on other losses",
    "ULAE load, on losses and ALAE",
    "Fixed expense ratio",
    "Variable expense ratio",
    "Profit provision",
    "Complement of credibility",
)
_PERILS = ("Hail", "Wind and hail", "Tornado", "Straight-line wind", "Severe thunderstorms")


def simulate(scenario: Scenario, rng: np.random.Generator, prose: np.random.Generator) -> Case:
    tier = scenario.tier
    count = 3 if tier == 1 else 5
    years, back = recent_years(rng, count), np.arange(count)[::-1]
    line, term, severity, price = pick(rng, _LIABILITY if tier == 1 else _PROPERTY)
    month, provisions = int(rng.integers(5, 14)), _provisions(rng, tier)
    periods = trend_periods(years.astype(float), years[-1] + 1 + month / 12, term / 12)
    # Clear of zero, where treating fixed expense as variable makes no difference. Either sign is as likely,
    # or a small change would mark the errors that lower it.
    need = rng.choice((-1, 1)) * rng.uniform(0.05, 0.18)
    loss_ratio = (1 + need) * (1 - provisions.variable - provisions.profit) - provisions.fixed

    expected = (rng.uniform(900, 3500) if tier == 1 else rng.uniform(115, 195)) * 1.025**-back
    projected = expected * severity * rng.uniform(1.1, 1.5) / loss_ratio * rng.normal(1, 0.015, count)
    on_level = half_up((1 + rng.uniform(0.01, 0.075, count) / (1 + (back == 0)))[::-1].cumprod()[::-1], 4)
    premium = half_up(projected / (1 + provisions.premium_trend) ** periods / on_level)
    cdf = half_up(1 + rng.uniform(*(0.3, 0.7) if tier == 1 else (0.06, 0.18)) * 0.4**back, 3)
    loads = (1 + provisions.catastrophe_load) * (1 + provisions.ulae_load)
    to_projected = cdf * (1 + provisions.loss_trend) ** periods * loads
    ordinary = projected * rng.normal(1, 0.02 if tier == 1 else 0.055, count) / to_projected
    poor = int(rng.integers(count))
    event_year = np.sort(np.append(rng.integers(count, size=rng.integers(2, 5)), [poor]))
    events = ordinary[event_year] * rng.uniform(0.03, 0.09, len(event_year)) * (tier == 3)
    events[event_year.searchsorted(poor)] = ordinary[poor] * rng.uniform(0.5, 0.9) * (tier == 3)
    # Trap and decoy show the same spike. In a decoy it is ordinary losses, as large as the listed ones.
    reported = ordinary + np.bincount(event_year, events, count)
    counted = ordinary if scenario.variant == "trap" else reported
    scale = loss_ratio * projected.sum() / (counted @ to_projected)

    company = insurer(prose)
    valued = f"$000 at March 31, {years[-1] + 1}. Gross of reinsurance, including ALAE."
    exposure = projected / price / (1 + provisions.premium_trend) ** periods
    exhibits: list[Exhibit] = [
        GUIDELINE.exhibit(),
        table(
            "experience",
            "Experience",
            plain("year", "Year", years),
            *([number("exposure", "Earned exposures", exposure)] if tier > 1 else []),
            number("premium", "Earned premium", premium),
            number("on_level", "On-level factor", on_level, 4),
            number("reported", "Reported losses", reported * scale),
            number("cdf", "Factor to ultimate", cdf, 3),
            number("claims", "Non-catastrophe claims", rng.poisson(expected)),
            note=valued,
        ),
        table(
            "provisions",
            "Provisions",
            text("item", "Item", _PROVISIONS),
            percent("value", "Selected", astuple(provisions)),
            note="Expense and profit provisions are shares of premium. The complement is a rate change.",
        ),
        table(
            "filing",
            "Filing",
            date("effective", "Effective date", [np.datetime64(f"{years[-1] + 1}-01") + month]),
            plain("term", "Policy term, months", [term]),
            note="For new and renewal business.",
        ),
    ]
    facts = ["no_catastrophes" if tier == 1 else "excluded_unlisted"]
    if tier == 3:
        exhibits.append(_listing(rng, years[event_year], events * scale, severity, valued))
        facts = ["poor_year", "included" if scenario.variant == "trap" else "excluded"]
    exhibits.append(
        Prose("notes", "Data notes", PHRASINGS.memo(prose, facts, company=company, year=years[poor]))
    )
    setting = (
        f"An analyst at {company} has indicated the overall rate change for {line.lower()} in one state."
    )
    return Case(
        setting, tuple(exhibits), line, "The loss ratio includes ALAE, ULAE and the catastrophe load."
    )


def _provisions(rng: np.random.Generator, tier: int) -> Provisions:
    full = tier > 1
    premium_trend, loss_trend = int(rng.integers(10, 31)) / 1000 * full, int(rng.integers(30, 71)) / 1000
    drawn = Provisions(
        premium_trend=premium_trend,
        loss_trend=loss_trend,
        catastrophe_load=rng.uniform(0.04, 0.2) * full,
        ulae_load=rng.uniform(0.05, 0.14),
        fixed=rng.uniform(0.06, 0.12),
        variable=rng.uniform(0.14, 0.24),
        profit=rng.uniform(0.03, 0.07),
        complement=(1 + loss_trend) / (1 + premium_trend) - 1,
    )
    return Provisions(*(half_up(value, 3) for value in astuple(drawn)))


def _listing(rng: np.random.Generator, years: Ints, losses: Floats, severity: float, note: str) -> Table:
    starts = (years - 1970).astype("datetime64[Y]").astype("datetime64[D]")
    days = starts + rng.integers(75, 270, len(years))
    order = days.argsort()
    return table(
        "catastrophes",
        "Catastrophes",
        plain("year", "Accident year", years[order]),
        date("date", "Date", days[order]),
        text("peril", "Event", (pick(rng, _PERILS) for _ in years)),
        number("claims", "Claims", 1 + rng.poisson(2 * losses[order] / severity)),
        number("reported", "Reported losses", losses[order]),
        note=note,
    )
