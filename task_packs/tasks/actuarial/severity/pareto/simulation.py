"""Large property losses and the policies that they fell on."""

import numpy as np

from task_packs.model.exhibits import Exhibit, Prose
from task_packs.tasks.actuarial.frame.parts import Case, Scenario
from task_packs.tasks.actuarial.severity.pareto.method import GUIDELINE, PHRASINGS, ROUND, SUBLIMITED
from task_packs.tasks.kit.names import insurer
from task_packs.tasks.kit.rounding import Floats, half_up
from task_packs.tasks.kit.tables import number, plain, table, text
from task_packs.tasks.kit.wording import pick

_CAUSES = np.array([*SUBLIMITED, "Fire", "Wind and hail"])
_OCCUPANCIES = np.array(["Apartments", "Hotel", "Manufacturing", "Office", "Retail", "School", "Warehouse"])


def simulate(scenario: Scenario, rng: np.random.Generator, prose: np.random.Generator) -> Case:
    tier, latest = scenario.tier, int(rng.integers(2023, 2026))
    span, count = (1, int(rng.integers(28, 41))) if tier == 1 else (8, int(rng.integers(150, 400)))
    threshold, alpha = pick(rng, (250_000, 300_000, 400_000, 500_000)), rng.uniform(1.25, 1.9)
    changes = rng.normal(rng.uniform(1.035, 1.065), 0.008, span - 1)
    index = half_up(np.append(1, changes.cumprod())[::-1], 3)
    # Even the oldest year's reporting threshold, indexed, is below the threshold of the fit.
    reported_from = threshold if tier == 1 else (threshold / index[0] - 1) // 25_000 * 25_000
    at = np.sort(rng.choice(span, count, p=index**-alpha / (index**-alpha).sum()))
    catastrophe = rng.random(count) < rng.uniform(0.1, 0.18)
    # A storm's losses are heavier-tailed than the rest.
    loss = reported_from * np.minimum(rng.random(count) ** (-1 / np.where(catastrophe, alpha / 2, alpha)), 90)
    deductible = rng.choice([25_000, 50_000, 100_000], count, p=[0.3, 0.4, 0.3]) * float(tier > 1)
    cause = np.where(
        catastrophe, rng.choice([2, 4, 4, 4], count), rng.choice(5, count, p=[0.35, 0.15, 0.08, 0.34, 0.08])
    )
    payment = np.ceil(loss) - deductible

    def limits_near(share_reaching: float, *shape: int) -> Floats:
        typical = threshold * share_reaching ** (-1 / alpha) / index.mean()
        return np.asarray(np.ceil(typical * rng.lognormal(0, 0.35, shape) / ROUND) * ROUND, float)

    limit = limits_near(0.12, count) * np.where(catastrophe, 3, 1)
    policies = [f"CP-{n}" for n in (100_000 + rng.choice(900_000, count, replace=False)).tolist()]
    schedule: list[Exhibit] = []
    if tier == 3:
        # No policy limit is reached, so that a reading of the loss list alone sees no censoring.
        limit = (np.maximum(payment, 2 * limit) // 2_500_000 + rng.integers(1, 5, count)) * 2_500_000
        sublimits = np.where(rng.random((count, 3)) < 0.8, limits_near(0.36, count, 3), np.nan)
        own = np.arange(count), np.minimum(cause, 2)
        stopped = (cause < 3) & (payment >= sublimits[own])
        payment = np.where(stopped, sublimits[own], payment)
        if scenario.variant == "decoy":
            sublimits[own] += stopped * ROUND * rng.integers(1, 4, count)
        order = np.argsort(policies)
        schedule.append(
            table(
                "schedule",
                "Policy schedule",
                text("policy", "Policy", sorted(policies)),
                text("occupancy", "Occupancy", rng.choice(_OCCUPANCIES, count).tolist()),
                number("limit", "Policy limit", limit[order]),
                *(
                    number(column, f"{name} sublimit", np.minimum(sublimits[order, n], limit[order]))
                    for n, (name, column) in enumerate(SUBLIMITED.items())
                ),
                note="Dollars for each loss, after the deductible. An empty cell means no sublimit.",
            )
        )
    years = np.arange(latest - span + 1, latest + 1)
    codes = (years[at] % 100 * 100 + rng.choice([14, 27, 41], count)).tolist()
    numbers = int(rng.integers(10_000, 50_000)) + rng.integers(5, 90, count).cumsum()
    listing = table(
        "losses",
        "Large losses",
        text("claim", "Claim", (f"P{n}" for n in numbers.tolist())),
        plain("year", "Accident year", years[at]),
        text("policy", "Policy", policies),
        text("cause", "Cause", _CAUSES[cause].tolist()),
        text(
            "code",
            "Catastrophe code",
            (c if cat else None for c, cat in zip(codes, catastrophe, strict=True)),
        ),
        number("limit", "Policy limit", limit),
        number("deductible", "Deductible", deductible),
        number("payment", "Payment", np.minimum(payment, limit)),
        note=f"Settled losses of over ${reported_from:,.0f} from the ground up, at June 30, {latest + 1}. "
        "Dollars of the accident year, gross of reinsurance, without adjustment expense.",
    )
    costs = table(
        "index",
        "Cost index",
        plain("year", "Accident year", years),
        number("factor", f"Factor to {latest} costs", index, 3),
        note="From a construction cost index.",
    )
    bottom = pick(rng, [each for each in (500_000, 750_000, 1_000_000, 1_500_000) if each >= 2 * threshold])
    guideline = GUIDELINE.exhibit(threshold=threshold, bottom=bottom, top=bottom * pick(rng, (2, 2, 4, 5)))
    exhibits: list[Exhibit] = [guideline, listing, costs]
    if tier > 1:
        exhibits += [*schedule, Prose("notes", "Claims notes", PHRASINGS.memo(prose, ["settlements"]))]
    setting = (
        f"An analyst at {insurer(prose)} has fitted a severity curve to its large commercial property "
        "losses, and used it to cost a layer."
    )
    note = f"The layer cost is for each claim above the threshold, from the ground up, at {latest} costs."
    return Case(setting, tuple(exhibits), "Commercial property", note)
