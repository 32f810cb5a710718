"""Simulated catastrophe years, and the covers that they fall on."""

import numpy as np

from task_packs.model.exhibits import Exhibit, Prose
from task_packs.tasks.actuarial.frame.parts import Case, Redraw, Scenario
from task_packs.tasks.actuarial.reinsurance.cat_layer.method import (
    GUIDELINE,
    PHRASINGS,
    REINSTATEMENTS,
)
from task_packs.tasks.actuarial.reinsurance.layers import in_layer
from task_packs.tasks.kit.names import insurer
from task_packs.tasks.kit.rounding import half_up
from task_packs.tasks.kit.tables import number, plain, table, text
from task_packs.tasks.kit.wording import pick, shuffled

# Each peril's share of events, and the scale of its losses against the others'.
_BOOKS = (
    {"Hurricane": (0.35, 1.5), "Severe storm": (0.5, 0.7), "Winter storm": (0.15, 0.6)},
    {"Severe storm": (0.65, 1.0), "Winter storm": (0.25, 0.8), "Wildfire": (0.1, 1.4)},
    {"Hurricane": (0.55, 1.3), "Severe storm": (0.45, 0.6)},
)
_LINES = ("Homeowners", "Commercial property")


def simulate(scenario: Scenario, rng: np.random.Generator, prose: np.random.Generator) -> Case:
    tier, company, line = scenario.tier, insurer(prose), pick(prose, _LINES)
    treaty_year, book = int(rng.integers(2024, 2028)), pick(rng, _BOOKS)
    years = 100 if tier == 1 else pick(rng, (2000, 2000, 2500))
    # Most years have a row, or dropping the empty ones would treble the figure and give itself away.
    rows = int(years * rng.uniform(1.15, 1.45))
    # An active season has more events and larger ones, so the annual cap can bind.
    activity = rng.gamma(4 if tier == 1 else rng.uniform(1.5, 2.5), size=years)
    activity /= activity.mean()
    year = np.repeat(np.arange(years), rng.multinomial(rows, activity / years))
    shares, scales = np.array(list(book.values())).T
    peril = rng.choice(len(book), rows, p=shares)
    size = 0.1 + scales[peril] * activity[year] ** 0.5 * rng.lognormal(0, rng.uniform(1.3, 1.5), rows)

    ceded = pick(rng, (0.15, 0.2, 0.25, 0.3, 0.35, 0.4))
    retention = 1000 * pick(rng, (15, 20, 25, 30, 35, 40, 50, 60))
    limit = half_up(retention * rng.uniform(0.5, 1.5) / 5000 + 0.25) * 5000
    largest = np.zeros(years)
    np.maximum.at(largest, year, size)
    attaching = np.sort(largest)[-int(years * rng.uniform(0.1 if tier == 1 else 0.08, 0.18))]
    # Traps and decoys share one scale, midway between the gross and the net attachment.
    size = np.minimum(size, attaching * rng.uniform(8, 25, rows))
    loss = half_up(size * retention / attaching * rng.uniform(0.97, 1.03) / (1 - ceded / 2 * (tier == 3)))
    expected = in_layer(loss, retention, limit).sum() / years
    if not expected:
        raise Redraw("No event reaches the layer.")
    slip = PHRASINGS.say(
        prose,
        "slip",
        company=company,
        year=treaty_year,
        limit=limit * 1000,
        retention=retention * 1000,
        reinstatements=REINSTATEMENTS[1 if tier == 1 else pick(rng, (0, 1, 1, 1))],
        placed=1 if tier == 1 else int(rng.integers(24, 39)) * 0.025,
        premium=half_up(expected * rng.uniform(1250, 1700) + limit * 10, -4),
        hours=pick(prose, (96, 120, 144)),
    )
    note = f"$000 for treaty year {treaty_year}, with adjustment expense."
    events = table(
        "events",
        "Year-event losses",
        plain("year", "Year", year + 1),
        plain("event", "Event", 100_000 + rng.choice(900_000, rows, replace=False)),
        text("peril", "Peril", np.array(list(book), object)[peril]),
        number("loss", "Loss, $000", loss),
        note=f"{note} Before any catastrophe or proportional treaty.",
    )
    model = PHRASINGS.memo(prose, ["years"], company=company, year=treaty_year, count=years)
    exhibits: list[Exhibit] = [
        GUIDELINE.exhibit(),
        Prose("slip", "Layer slip", slip),
        events,
        Prose("model", "Model note", model),
    ]
    if tier > 1:
        exhibits.append(_other_covers(scenario, prose, ceded, retention + limit))
    setting = (
        f"An analyst at {company} has worked out the expected annual loss ceded to a catastrophe layer on "
        f"its {line.lower()} book."
    )
    return Case(setting, tuple(exhibits), line, f"{note} For the placed share.")


def _other_covers(scenario: Scenario, prose: np.random.Generator, ceded: float, top: float) -> Prose:
    upper = half_up(top * prose.uniform(0.6, 1.5), -4)
    covers = PHRASINGS.several(prose, "covers", int(prose.integers(3, 6)), limit=upper * 1000, top=top * 1000)
    if scenario.variant:
        basis = PHRASINGS.say(prose, "inures" if scenario.variant == "trap" else "follows")
        covers.append(f"{PHRASINGS.say(prose, 'quota_share', ceded=ceded)} {basis}")
    listed = "\n".join(f"- {cover}" for cover in shuffled(prose, covers))
    return Prose("covers", "Other covers", f"These are in force for the whole treaty year.\n\n{listed}")
