"""Simulates property claims under several deductibles."""

import numpy as np

from task_packs.model.exhibits import Prose, Table
from task_packs.tasks.actuarial.frame.parts import Case, Scenario
from task_packs.tasks.actuarial.ratemaking.deductibles.method import GUIDELINE, PHRASINGS
from task_packs.tasks.kit.names import insurer
from task_packs.tasks.kit.rounding import Floats, half_up
from task_packs.tasks.kit.tables import date, number, plain, table, text
from task_packs.tasks.kit.wording import pick
from task_packs.tasks.kit.years import recent_years

_LINES = ("Homeowners", "Condominium unit owners", "Businessowners property")
# By base deductible: the new ones that may be priced, and those on the policies.
_TARGETS = {500: (1500, 2000), 1000: (2500, 3000)}
_OFFERED = {500: (100, 250, 500, 1000), 1000: (250, 500, 1000, 2500)}
_EDGES = np.array([0, 250, 500, 1000, 1500, 2000, 2500, 3000, 5000, 10_000, 25_000])
_CAUSES = np.array(["Water", "Wind", "Theft", "Fire", "Freezing", "Vandalism", "Other"])
_LARGEST = 150_000


def simulate(scenario: Scenario, rng: np.random.Generator, prose: np.random.Generator) -> Case:
    tier, [year] = scenario.tier, recent_years(rng, 1)
    base = pick(rng, (500, 1000))
    trend = 1.0 if tier == 1 else half_up(rng.uniform(1.15, 1.35), 3)
    note = f"Dollars. Claims of {year - 1} and {year}, at June 30, {year + 1}. Gross of reinsurance, no ALAE."
    if tier == 1:
        claims, fields = _bands(rng, note), ["band", "band_totals"]
    else:
        claims = _claims(rng, scenario, base, year - 1, note)
        meaning = {"trap": "net", "decoy": "ground_up"}.get(scenario.variant, "labelled")
        fields = ["claim", "cause", "deductible", meaning]
    company, line = insurer(prose), pick(prose, _LINES)
    exhibits = (
        GUIDELINE.exhibit(base=base, target=pick(rng, _TARGETS[base]), trend=trend),
        claims,
        Prose("dictionary", "Data dictionary", PHRASINGS.dictionary(prose, fields, company=company)),
    )
    setting = f"An analyst at {company} has priced a higher deductible for its {line.lower()} book."
    return Case(setting, exhibits, line, "Against the base deductible, with no adjustment for expenses.")


def _bands(rng: np.random.Generator, note: str) -> Table:
    median, spread = rng.uniform(2000, 6000), rng.uniform(1.0, 1.4)
    losses = np.ceil(rng.lognormal(np.log(median), spread, rng.integers(3000, 9000)))
    band = np.searchsorted(_EDGES, losses) - 1
    return table(
        "claims",
        "Size of loss",
        number("from", "Loss from", _EDGES + 1),
        number("to", "Loss to", np.append(_EDGES[1:], np.nan)),
        number("claims", "Claims", np.bincount(band)),
        number("loss", "Losses", np.bincount(band, losses)),
        note=note,
    )


def _claims(rng: np.random.Generator, scenario: Scenario, base: int, first_year: int, note: str) -> Table:
    count = int(rng.integers(400, 900))
    deductibles = rng.choice(_OFFERED[base], count, p=rng.dirichlet((5, 50, 20, 25)))
    # Small losses and a long tail. With an exponential one, adding the deductible back would change nothing.
    mean, spread = np.log(base * rng.uniform(0.9, 1.3) + 700), rng.uniform(1.25, 1.45)

    def above_deductible() -> Floats:
        losses, short = np.zeros(count), np.ones(count, bool)
        while short.any():
            losses[short] = np.ceil(rng.lognormal(mean, spread, short.sum()))
            short = (losses <= deductibles) | (losses > _LARGEST)
        return losses

    amounts = above_deductible()
    if scenario.variant == "trap":
        amounts -= deductibles
    elif scenario.variant == "decoy":
        # As many small amounts as net payments would have shown.
        unpaid = above_deductible() < 2 * deductibles
        amounts[unpaid] = np.floor(deductibles * rng.uniform(0.1, 1, count))[unpaid]
    days = np.datetime64(f"{first_year}-01-01") + np.sort(rng.integers(730, size=count))
    return table(
        "claims",
        "Claims",
        plain("claim", "Claim", rng.integers(200_000, 800_000) + rng.integers(1, 40, count).cumsum()),
        date("date", "Date of loss", days),
        text(
            "cause", "Cause", rng.choice(_CAUSES, count, p=(0.36, 0.2, 0.12, 0.08, 0.08, 0.06, 0.1)).tolist()
        ),
        number("deductible", "Deductible", deductibles),
        number("loss", "Loss" if scenario.variant else "Ground-up loss", amounts),
        note=note,
    )
