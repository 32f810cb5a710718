"""A fleet's submission and its quote."""

import numpy as np
from numpy.typing import NDArray

from task_packs.model.exhibits import Exhibit, Prose, Table
from task_packs.tasks.actuarial.accounts.adequacy.method import GUIDELINE, PHRASINGS
from task_packs.tasks.actuarial.frame.parts import Case, Scenario
from task_packs.tasks.kit.names import insurer, places
from task_packs.tasks.kit.rounding import Floats, half_up
from task_packs.tasks.kit.tables import date, number, percent, plain, table, text
from task_packs.tasks.kit.wording import pick

_YEARS = 5
_TRADES = ("Freight", "Haulage", "Distribution", "Building Supply", "Foods", "Logistics", "Beverage")
_CAUSES = ("Rear-end", "Lane change", "Intersection", "Backing", "Sideswipe", "Pedestrian", "Load shift")


def simulate(scenario: Scenario, rng: np.random.Generator, prose: np.random.Generator) -> Case:
    tier, year, month = scenario.tier, int(rng.integers(2024, 2027)), pick(rng, (1, 4, 7, 10))
    names = places(prose, 1 + (1 if tier == 1 else int(rng.integers(3, 6))))
    insured, depots = f"{names[0]} {pick(prose, _TRADES)}", names[1:]
    # The five experience years, the expiring year and the quoted one.
    years = np.arange(year - _YEARS - 1, year + 1)
    starts = np.array([f"{each}-{month:02d}-01" for each in years], "datetime64[D]")
    valued = (starts[-1].astype("datetime64[M]") - 3).astype("datetime64[D]") - 1
    fleet = _fleet(rng, tier, len(depots))
    trend, rate = half_up(rng.uniform(0.05, 0.09), 3), rng.uniform(2500, 3500 if tier == 1 else 7000)
    cap = 250_000 if tier == 1 else pick(rng, (100_000, 100_000, 150_000, 200_000, 250_000))
    cdf = half_up(np.exp(np.log(rng.uniform(1.4, 1.9)) * rng.uniform(0.45, 0.58) ** np.arange(5)[::-1]), 3)
    used_up = fleet[:_YEARS] / cdf[:, None]
    worst, hazard = int(rng.integers(len(depots))), np.ones(len(depots))
    hazard[worst] = rng.uniform(3, 3.5) if tier == 3 else 1
    # The manual rate lies between the experience with the worst location and that without it.
    total = rate * (used_up.sum() * (used_up * hazard).sum()) ** 0.5
    at, where, trended = _claims(rng, tier, used_up * hazard, total, cap)
    occurred = starts[at] + rng.integers(0, 365, len(at))
    incurred = trended / (1 + trend) ** (year - years[at])
    run = _loss_run(rng, occurred, years[at], np.array(depots)[where], incurred, cdf[at], valued)

    projected, status = fleet[-1].copy(), ["Operating"] * len(depots)
    if tier == 3:
        changed = starts[-2].astype("datetime64[M]") + int(rng.integers(1, 8))
        sold = scenario.variant == "trap"
        remark = PHRASINGS.say(prose, "sold" if sold else "kept", month=f"{changed.item():%B %Y}")
        status[worst], projected[worst] = remark, 0 if sold else projected[worst]
    terms = {"trend": trend} | _terms(rng, cap, rate, used_up.sum(), projected.sum())
    # The underwriter quoted off the manual rate, with a schedule credit or debit.
    manual = terms["manual"] * terms["limit_factor"] * terms["lae"] / 0.73
    quoted = half_up(manual * projected.sum() * rng.uniform(0.85, 1.2), -2)
    exhibits: list[Exhibit] = [
        GUIDELINE.exhibit(**terms),
        table(
            "quote",
            "Quote",
            date("effective", "Effective", starts[-1:]),
            number("limit", "Limit, $", [1_000_000]),
            percent("commission", "Commission", [pick(rng, (0.1, 0.125, 0.15, 0.175))]),
            number("premium", "Quoted premium, $", [quoted]),
            note=f"{insured}: auto liability for twelve months, with no deductible.",
        ),
        run,
        _exposure(years, starts, depots, fleet),
        _development(tier, years, cdf, valued),
        table(
            "schedule",
            "Location schedule",
            text("location", "Location", depots),
            number("vehicles", "Projected vehicles", projected),
            text("status", "Status", status),
            note=f"From the signed application for the term that begins on {starts[-1]}.",
        ),
    ]
    if tier > 1:
        facts = ["growth", *(["restructured"] if tier == 3 else [])]
        letter = PHRASINGS.memo(prose, facts, insured=insured, depot=depots[worst])
        exhibits.append(Prose("letter", "Broker's letter", letter))
    setting = (
        f"An analyst at {insurer(prose)} has worked out the technical premium for the auto liability "
        f"renewal of {insured}, and how the quote compares with it."
    )
    note = f"For the term that begins on {starts[-1]}, at the $1,000,000 limit. Gross of reinsurance."
    return Case(setting, tuple(exhibits), "Commercial auto liability", note)


def _fleet(rng: np.random.Generator, tier: int, depots: int) -> Floats:
    """Vehicles by year and location, through to the quoted term."""
    if tier == 1:
        return np.full((_YEARS + 2, 1), float(rng.integers(40, 56)))
    growth = np.append(
        rng.normal(rng.uniform(1.01, 1.06), 0.02, _YEARS + 1), rng.uniform(1.04, 1.2)
    ).cumprod()
    today = rng.uniform(80, 330) * rng.dirichlet(np.full(depots, 14))
    return half_up(np.outer(growth / growth[-2], today) * rng.normal(1, 0.015, (_YEARS + 2, depots)))


def _terms(
    rng: np.random.Generator, cap: float, rate: float, used_up: float, vehicles: float
) -> dict[str, float]:
    """The guideline's parameters, sized to the account."""
    z = rng.uniform(0.38, 0.75)
    return {
        "cap": cap,
        "k": half_up(used_up * (1 - z) / z, -1),
        "manual": half_up(rate * rng.uniform(0.8, 1.15), -1),
        "limit_factor": half_up((1_000_000 / cap) ** rng.uniform(0.2, 0.27), 2),
        "lae": half_up(rng.uniform(1.06, 1.16), 2),
        "fixed": half_up(vehicles * rng.uniform(120, 300), -3),
        "variable": half_up(rng.uniform(0.04, 0.08), 3),
        "profit": half_up(rng.uniform(0.04, 0.08), 2),
    }


def _exposure(
    years: NDArray[np.int_], starts: NDArray[np.datetime64], depots: list[str], fleet: Floats
) -> Table:
    return table(
        "exposure",
        "Exposure history",
        plain("year", "Policy year", years[:-1]),
        date("start", "Began", starts[:-1]),
        *(number(f"location_{n}", name, fleet[:-1, n]) for n, name in enumerate(depots)),
        number("total", "Total", fleet[:-1].sum(axis=1)),
        note=f"Vehicles at each location when the year began. {years[-2]} is the expiring year.",
    )


def _development(tier: int, years: NDArray[np.int_], cdf: Floats, valued: np.datetime64) -> Table:
    return table(
        "development",
        "Development",
        plain("year", "Policy year", years[:_YEARS]),
        plain("age", "Age, months", 12 * (years[-1] - years[:_YEARS]) - 3),
        *([number("unlimited", "Factor, total limits", cdf**1.3, 3)] if tier > 1 else []),
        number("capped", "Factor, capped losses", cdf, 3),
        note=f"Factors to ultimate for incurred indemnity at {valued}.",
    )


def _claims(
    rng: np.random.Generator, tier: int, weights: Floats, total: float, cap: float
) -> tuple[NDArray[np.intp], NDArray[np.intp], Floats]:
    """Each claim's year, location and trended amount. `total` is about what they come to, capped."""
    count = int(rng.integers(10, 16) if tier == 1 else np.clip(total / cap * rng.uniform(3, 4.5), 40, 120))
    by_location = weights.sum(axis=0).cumsum() / weights.sum()
    location = np.searchsorted(by_location, (np.arange(count) + rng.random(count)) / count)
    year = rng.choice(len(weights), count, p=weights.sum(axis=1) / weights.sum())
    # Each location gets a spread of sizes, so that large claims remain whichever one is left out.
    place = np.arange(count) - np.searchsorted(location, location) + rng.random(count)
    sizes = np.empty(count)
    sizes[np.argsort(place / np.bincount(location)[location])] = np.sort(
        rng.lognormal(0, 0.7 if tier == 1 else 1.45, count)
    )
    for _ in range(3):
        sizes *= total / np.minimum(sizes, cap).sum()
    # Tier 1 keeps clear of the cap, and no claim passes the policy limit.
    most = rng.uniform(0.55, 0.75, count) * cap if tier == 1 else rng.uniform(700_000, 1_000_000, count)
    return year, location, np.minimum(sizes, most)


def _loss_run(
    rng: np.random.Generator,
    occurred: NDArray[np.datetime64],
    years: NDArray[np.int_],
    locations: NDArray[np.str_],
    incurred: Floats,
    cdf: Floats,
    valued: np.datetime64,
) -> Table:
    count, order = len(years), np.argsort(occurred, kind="stable")
    still_open = (rng.random(count) < 1.5 * (1 - 1 / cdf) + incurred / 2e6) & (incurred > 5000)
    reserve = half_up(incurred * rng.uniform(0.5, 0.9, count), -3) * still_open
    paid = half_up(incurred) - reserve
    numbers = int(rng.integers(100_000, 800_000)) + rng.integers(40, 900, count).cumsum()
    return table(
        "losses",
        "Loss run",
        text("claim", "Claim", (f"AL-{each}" for each in numbers.tolist())),
        date("occurred", "Date of loss", occurred[order]),
        plain("year", "Policy year", years[order]),
        text("location", "Location", locations[order].tolist()),
        text("cause", "Cause", (_CAUSES[at] for at in rng.integers(len(_CAUSES), size=count))),
        text("status", "Status", np.where(still_open, "Open", "Closed")[order].tolist()),
        number("paid", "Paid", paid[order]),
        number("reserve", "Reserve", reserve[order]),
        number("incurred", "Incurred", (paid + reserve)[order]),
        note=f"Indemnity in dollars at {valued}, from the ground up and gross of reinsurance, without ALAE.",
    )
