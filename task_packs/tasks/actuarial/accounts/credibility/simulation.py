"""The experience of a programme's members."""

import numpy as np

from task_packs.model.exhibits import Exhibit, Prose, Table
from task_packs.tasks.actuarial.accounts.credibility.method import GUIDELINE, PHRASINGS
from task_packs.tasks.actuarial.frame.parts import Case, Scenario
from task_packs.tasks.kit.names import insurer, places
from task_packs.tasks.kit.rounding import Floats, half_up
from task_packs.tasks.kit.tables import number, table, text
from task_packs.tasks.kit.wording import pick

_PROGRAMMES = {
    "Towing": "towing operators",
    "Ready Mix": "concrete suppliers",
    "Couriers": "parcel couriers",
    "Sanitation": "waste haulers",
    "Fuels": "heating oil dealers",
}


def simulate(scenario: Scenario, rng: np.random.Generator, prose: np.random.Generator) -> Case:
    tier, trade = scenario.tier, pick(prose, list(_PROGRAMMES))
    count, span = (4, 3) if tier == 1 else (int(rng.integers(6, 11)), 5)
    years = int(rng.integers(2023, 2026)) - np.arange(span)[::-1]
    rank = rng.permutation(count)
    position = np.clip((rank + rng.uniform(-0.3, 0.3, count)) / (count - 1), 0, 1)
    size = rng.uniform(8, 14) * rng.uniform(10, 30) ** position
    exposure = half_up(size[:, None] * rng.normal(1.02, 0.05, (count, span)).cumprod(axis=1))
    # Cost moves with size, so that the two complements differ.
    mean, spread = rng.uniform(2600, 4600), rng.uniform(0.25, 0.45)
    cost = mean * np.exp(spread * (pick(rng, (-2.5, 2.5)) * (position - 0.5) + rng.normal(0, 0.55, count)))
    severity = rng.uniform(7_000, 13_000)
    claims = np.maximum(rng.poisson(exposure * cost[:, None] / severity), 1)
    if tier > 1:
        lone, paired = rng.permutation(np.argsort(rank)[:2])
        claims[lone, rng.integers(span)] = 0
        claims[paired, :2] *= tier == 2
    losses = half_up(rng.gamma(0.45 * claims, severity / 0.45) + 900 * claims)
    names = [f"{name} {trade}" for name in sorted(places(prose, count))]

    def by_year(table_id: str, title: str, values: Floats, note: str) -> Table:
        columns = (number(str(year), str(year), values[:, at]) for at, year in enumerate(years))
        return table(table_id, title, text("account", "Account", names), *columns, note=note)

    level = f"at {years[-1] + 2} cost level, capped at $250,000 a claim, with ALAE, gross of reinsurance"
    exhibits: list[Exhibit] = [
        GUIDELINE.exhibit(),
        by_year("exposure", "Exposure", exposure, "Vehicle-years, from the members' fleet returns."),
        by_year("losses", "Losses", losses, f"Ultimate dollars {level}. Valued June 30, {years[-1] + 1}."),
    ]
    company = insurer(prose)
    if tier == 1:
        epv = number("epv", "Expected process variance (EPV)", [half_up(3.2 * mean * severity, -5)])
        vhm = number("vhm", "Variance of hypothetical means (VHM)", [half_up((spread * mean) ** 2, -3)])
        note = "Of loss per vehicle-year, in dollars squared, from the countrywide study of this class."
        exhibits.append(table("variances", "Variances", epv, vhm, note=note))
    else:
        facts = {"": ["all_insured"], "trap": ["elsewhere"], "decoy": ["in_force"]}[scenario.variant]
        notes = PHRASINGS.memo(
            prose, facts, account=names[paired], first=years[0], second=years[1], members=_PROGRAMMES[trade]
        )
        exhibits.append(Prose("notes", "Account notes", notes))
    setting = (
        f"An analyst at {company} has estimated a loss cost for each account in its auto liability "
        f"programme for {_PROGRAMMES[trade]}."
    )
    return Case(setting, tuple(exhibits), "Commercial auto liability", f"Dollars a vehicle-year, {level}.")
