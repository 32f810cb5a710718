"""Simulates a book's rate history, and the premium that it earned."""

import numpy as np

from task_packs.model.exhibits import Prose
from task_packs.tasks.actuarial.frame.parts import Case, Scenario
from task_packs.tasks.actuarial.ratemaking.on_level.method import GUIDELINE, PHRASINGS
from task_packs.tasks.actuarial.ratemaking.on_level.parallelogram import levels
from task_packs.tasks.kit.names import insurer
from task_packs.tasks.kit.rounding import Floats, Ints, half_up
from task_packs.tasks.kit.tables import date, number, percent, plain, table
from task_packs.tasks.kit.wording import pick
from task_packs.tasks.kit.years import in_years, recent_years

# By policy term: the line, what a law might change, and a typical annual premium.
_LINES = {
    6: (
        ("Personal auto no-fault", "the medical fee schedule", 420),
        ("Personal auto liability", "the right to sue for minor injuries", 880),
    ),
    12: (
        ("Workers' compensation", "benefit levels", 9_500),
        ("Commercial auto liability", "damages for injury", 6_800),
        ("Homeowners", "attorney fees in property claims", 1_650),
    ),
}


def simulate(scenario: Scenario, rng: np.random.Generator, prose: np.random.Generator) -> Case:
    tier = scenario.tier
    years = recent_years(rng, 3 if tier == 1 else 5)
    term = 12 if tier == 1 else pick(rng, (6, 12))
    line, subject, price = pick(rng, _LINES[term])
    months, changes = _history(rng, tier)
    law, other = rng.permutation(len(months) - (tier > 1))[:2]
    if tier == 3:
        changes[law] = half_up(rng.choice((-1, 1)) * rng.uniform(0.08, 0.2), 3)
    effective = (np.datetime64(f"{years[0]}-01") + months).astype("datetime64[D]")
    in_force = (np.arange(len(months)) == law) & (scenario.variant == "trap")
    earned = levels(years.astype(float), in_years(effective), in_force, term / 12)
    average = (1 + earned.includes * changes).prod(axis=1) @ earned.shares
    volume = np.exp(rng.uniform(np.log(7e3), np.log(1e5))) * rng.normal(1.02, 0.025, len(years)).cumprod()
    policies = 1000 * volume / price * rng.normal(1, 0.012, len(years))

    company, filings = insurer(prose), rng.integers(1000, 7000) + rng.integers(20, 300, len(months)).cumsum()
    facts = ["routine"]
    if tier == 3:
        facts.append("law in_force" if in_force.any() else "law at_renewal")
    notes = PHRASINGS.memo(
        prose, facts, company=company, filing=filings[law], other=filings[other], subject=subject
    )
    money = f"$000, as booked to December 31, {years[-1]}. Direct, before reinsurance."
    approved = np.busday_offset(effective - rng.integers(48, 100, len(months)), 0, roll="backward")
    exhibits = (
        GUIDELINE.exhibit(term=term),
        table(
            "premium",
            "Earned premium",
            plain("year", "Calendar year", years),
            *([number("policies", "Policies in force at year end", policies)] if tier > 1 else []),
            number("earned", "Earned premium", volume * average),
            note=money,
        ),
        table(
            "rate_changes",
            "Rate changes",
            plain("filing", "Filing", filings),
            *([date("approved", "Approved", approved)] if tier > 1 else []),
            date("effective", "Effective", effective),
            percent("change", "Change", changes),
            note=f"Every rate change since January 1, {years[0] - 1}.",
        ),
        Prose("notes", "Filing notes", notes),
    )
    setting = (
        f"An analyst at {company} has brought the earned premium of its {line.lower()} book to current "
        "rate level."
    )
    return Case(setting, exhibits, line, "$000 at current rate level. Direct, before reinsurance.")


def _history(rng: np.random.Generator, tier: int) -> tuple[Ints, Floats]:
    """Each change's month, counted from the start of the first year, and its size."""
    if tier == 1:
        return np.array([rng.integers(8, 21), rng.integers(26, 33)]), half_up(rng.uniform(0.05, 0.15, 2), 3)
    within = int(rng.integers(3, 6))
    months = np.linspace(rng.integers(-4, 9), rng.integers(46, 53), within) + rng.integers(-2, 3, within)
    changes = rng.uniform(0.03, 0.15, within + 1)
    changes[rng.integers(within)] = rng.uniform(-0.08, -0.02)
    return np.append(months, rng.integers(60, 67)).astype(int), half_up(changes, 3)
