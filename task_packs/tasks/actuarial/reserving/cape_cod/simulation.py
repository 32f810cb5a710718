"""Simulates a liability book through a market cycle, with or without a quota share."""

import numpy as np

from task_packs.model.exhibits import Exhibit, Prose
from task_packs.tasks.actuarial.frame.parts import Case, Scenario
from task_packs.tasks.actuarial.reserving.cape_cod.method import GUIDELINE, PHRASINGS
from task_packs.tasks.kit.names import insurer
from task_packs.tasks.kit.rounding import Floats, half_up
from task_packs.tasks.kit.tables import number, percent, plain, table
from task_packs.tasks.kit.wording import pick
from task_packs.tasks.kit.years import recent_years

_LINES = ("General liability", "Commercial auto liability", "Commercial multi-peril liability")
# Least and most: the log of the 12-month factor, its yearly decay, and what payment's lag adds to that log.
_QUICK = (0.55, 0.32, 0.22), (0.8, 0.42, 0.36)
_SLOW = (0.6, 0.45, 0.35), (1.4, 0.58, 0.6)


def simulate(scenario: Scenario, rng: np.random.Generator, prose: np.random.Generator) -> Case:
    tier = scenario.tier
    count = 5 if tier == 1 else int(rng.integers(8, 11))
    years, back = recent_years(rng, count), np.arange(count)[::-1]
    trend = 0.0 if tier == 1 else half_up(rng.uniform(0.03, 0.08), 3)
    on_level = half_up(_on_level_factors(rng, count, trend), 3)
    # Books of very different sizes, so that the length of a figure says little of the error in it.
    volume = 6000 * 100 ** rng.random() / (1 + trend + rng.uniform(0, 0.03)) ** back
    premium = half_up(volume * rng.normal(1, 0.015, count) / on_level)
    cession = np.zeros(count)
    if tier == 3:
        cession[-int(rng.integers(2, 4)) :] = pick(rng, (0.15, 0.2, 0.25, 0.3, 0.35))
    # Trap and decoy show the same figures: only what the premium column means differs.
    loss_ratio = rng.uniform(0.55, 0.72 if tier == 3 else 0.8) / (1 + trend) ** back / (1 - cession)
    ultimate = premium * on_level * loss_ratio * rng.normal(1, 0.02 if tier == 1 else 0.045, count)
    # Five years of a slow pattern would be mostly unreported, and the errors would be plain from their size.
    first, decay, lag = rng.uniform(*_QUICK if tier == 1 else _SLOW)
    reported_cdf = half_up(np.exp(first * decay**back), 3)
    paid_cdf = half_up(np.exp((first + lag) * (decay + 0.04) ** back), 3)
    reported = half_up(ultimate / reported_cdf)
    paid = ultimate / paid_cdf ** rng.normal(1, 0.04, count)

    company, line = insurer(prose), pick(prose, _LINES)
    valued = f"$000 at December 31, {years[-1]}, including ALAE."
    claims = ultimate * (1 + trend) ** back / rng.uniform(18, 45) / reported_cdf**0.3
    experience = table(
        "experience",
        "Experience",
        plain("year", "Accident year", years),
        number("premium", "Earned premium", premium),
        number("on_level", "On-level factor", on_level, 3),
        *([number("claims", "Reported claims", rng.poisson(claims))] if tier > 1 else []),
        number("paid", "Paid losses", paid),
        number("reported", "Reported losses", reported),
        number("paid_cdf", "Paid factor to ultimate", paid_cdf, 3),
        number("reported_cdf", "Reported factor to ultimate", reported_cdf, 3),
        note=f"{valued} The finance notes give the reinsurance basis.",
    )
    trap = scenario.variant == "trap"
    facts = ["treaty", "premium_net" if trap else "premium_gross"] if tier == 3 else ["no_treaty"]
    notes = PHRASINGS.memo(prose, facts, company=company, start=years[cession.argmax()])
    exhibits: list[Exhibit] = [GUIDELINE.exhibit(trend=trend), experience]
    if tier == 3:
        schedule = table(
            "cessions",
            "Cession schedule",
            plain("year", "Accident year", years),
            percent("share", "Share ceded", cession),
            number("premium", "Ceded earned premium", premium * cession / (1 - cession * trap)),
            number("reported", "Ceded reported losses", reported * cession),
            percent("commission", "Ceding commission", np.where(cession, rng.integers(24, 33) / 100, np.nan)),
            note=valued,
        )
        exhibits.append(schedule)
    setting = (
        f"An analyst at {company} has estimated the expected loss ratio and total IBNR of its "
        f"{line.lower()} book at December 31, {years[-1]}."
    )
    exhibits.append(Prose("notes", "Finance notes", notes))
    return Case(setting, tuple(exhibits), line, f"{valued} Gross of reinsurance.")


def _on_level_factors(rng: np.random.Generator, count: int, trend: float) -> Floats:
    """Rates drift upwards through a market cycle; the latest year is nearly at today's level."""
    cycle = np.sin(rng.uniform(0, 2 * np.pi) + np.arange(count) * 2 * np.pi / rng.uniform(6, 9))
    changes = (
        rng.uniform(0.02, 0.03)
        + trend / 4
        + (0.055 if trend else 0.015) * cycle
        + rng.normal(0, 0.008, count)
    )
    changes[-1] /= 2
    factors: Floats = (1 + changes)[::-1].cumprod()[::-1]
    return factors
