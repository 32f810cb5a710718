"""Simulates a state's personal auto liability claims by territory and driver class."""

import numpy as np

from task_packs.model.exhibits import Prose
from task_packs.tasks.actuarial.frame.parts import Case, Scenario
from task_packs.tasks.actuarial.ratemaking.territories.method import GUIDELINE
from task_packs.tasks.kit.names import insurer, places
from task_packs.tasks.kit.rounding import Floats, half_up
from task_packs.tasks.kit.tables import number, plain, table, text
from task_packs.tasks.kit.wording import Phrasings, pick
from task_packs.tasks.kit.years import recent_years

_PHRASINGS = Phrasings("PRC-01")
_CLASSES = ("Under 21", "21 to 24", "25 to 49", "50 to 69", "70 and over")
_RELATIVITIES = np.array([2.45, 1.7, 1.0, 0.84, 1.08])
_USUAL_MIX = np.array([0.06, 0.08, 0.45, 0.30, 0.11])
_CAMPUS_MIX = np.array([0.52, 0.36, 0.08, 0.03, 0.01])
_POLICY_LIMIT = 500_000


def simulate(scenario: Scenario, rng: np.random.Generator, prose: np.random.Generator) -> Case:
    tier = scenario.tier
    count, years = 4 if tier == 1 else 8, recent_years(rng, 3)
    base, odd, *_ = order = rng.permutation(count)
    exposure, cost = np.empty(count), rng.uniform(1.0, 1.32, count)
    exposure[order] = np.geomspace(rng.uniform(32_000, 56_000), rng.uniform(2_200, 4_000), count)
    exposure[order[1:]] = rng.permutation(exposure[order[1:]] * rng.uniform(0.9, 1.1, count - 1))
    # A base far from the statewide mean, so that skipping either division shows.
    cost[base] = pick(rng, (0.82, 1.5)) * rng.uniform(0.96, 1.04)
    relativities = half_up(_RELATIVITIES ** rng.uniform(0.9, 1.06, len(_CLASSES)), 2)
    mix, excess = _class_mixes(rng, tier, count, relativities), rng.uniform(1.25, 1.45)
    if scenario.variant == "trap":
        level = mix[odd] @ relativities
        mix[odd] += (_CAMPUS_MIX - mix[odd]) * (excess - 1) * level / (_CAMPUS_MIX @ relativities - level)
    elif scenario.variant == "decoy":
        cost[odd] *= excess
    by_class = half_up(exposure[:, None] * mix)
    exposure, adjusted = by_class.sum(axis=1), by_class @ relativities

    cap = pick(rng, (100_000, 150_000, 200_000, 250_000))
    claims = rng.poisson(adjusted * cost * rng.uniform(0.03, 0.045))
    where = np.repeat(np.arange(count), claims)
    sizes = rng.lognormal(np.log(4000 + cap / 75), 0.9 if tier == 1 else 1.25, len(where))
    sizes = half_up(
        np.minimum(sizes, _POLICY_LIMIT if tier > 1 else cap * rng.uniform(0.6, 0.95, len(where)))
    )
    largest = np.argpartition(-sizes, 60)[:60]
    listed = rng.permutation(largest[np.argsort(-sizes[largest])][: (sizes > cap).sum() + 5])
    pure = np.bincount(where, np.minimum(sizes, cap)) / exposure
    # Current relativities were fitted to earlier years, so they are near the experience but not on it.
    own = pure * exposure / adjusted
    current = own / own[base] * (1 + rng.choice((-1, 1), count) * rng.uniform(0.03, 0.11, count))
    current[base] = 1
    if tier == 3:
        current[odd] = pure[odd] / pure[base] / excess
    current = half_up(current, 2)

    company, names = insurer(prose), sorted(places(prose, count))
    period = f"Accident years {years[0]} to {years[-1]}"
    money = f"{period}, in dollars, developed and trended. Gross of reinsurance, including ALAE."
    territories = text("territory", "Territory", names)
    premium = adjusted * current * (pure @ exposure) / (adjusted @ current) / rng.uniform(0.58, 0.72)
    worst = names[int((pure / current).argmax())]
    exhibits = (
        GUIDELINE.exhibit(base=names[base], cap=cap),
        table(
            "experience",
            "Experience",
            territories,
            number("exposure", "Car-years", exposure),
            *([number("premium", "Premium at current rates", premium)] if tier > 1 else []),
            number("claims", "Claims", claims),
            number("losses", "Losses", np.bincount(where, sizes)),
            number("current", "Current relativity", current, 2),
            note=f"{money} Losses are not capped.",
        ),
        table(
            "class_mix",
            "Class mix",
            territories,
            *(number(f"class_{at}", name, by_class[:, at]) for at, name in enumerate(_CLASSES)),
            note=f"Earned car-years by age of principal driver. {period}.",
        ),
        table(
            "classes",
            "Class relativities",
            text("class", "Age of principal driver", _CLASSES),
            number("relativity", "Current relativity", relativities, 2),
            note="As now in force.",
        ),
        table(
            "large_claims",
            "Large claims",
            plain("claim", "Claim", 400_000 + rng.integers(1, 9_000, len(listed)).cumsum()),
            text("territory", "Territory", (names[at] for at in where[listed])),
            number("amount", "Amount", sizes[listed]),
            note=f"The largest claims, among them every one above the cap. {money}",
        ),
        Prose(
            "notes",
            "Pricing notes",
            _PHRASINGS.memo(prose, ("concern", "prepared"), company=company, territory=worst),
        ),
    )
    setting = f"An analyst at {company} has indicated territory relativities for personal auto liability."
    return Case(setting, exhibits, "Personal auto liability", f"The base territory is {names[base]}.")


def _class_mixes(rng: np.random.Generator, tier: int, count: int, relativities: Floats) -> Floats:
    usual = rng.dirichlet(600 * _USUAL_MIX)
    if tier == 1:
        return np.tile(usual, (count, 1))
    mixes = rng.dirichlet(130 * usual, count)
    if tier == 3:
        # Mixes differ but average to one class relativity, so that ignoring them is right on a decoy.
        lean = usual * (relativities - usual @ relativities)
        mixes -= np.outer((mixes - usual) @ relativities / (lean @ relativities), lean)
    return np.maximum(mixes, 0.005)
