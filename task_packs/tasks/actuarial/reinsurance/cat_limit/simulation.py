"""A vendor's event table for a property book, and the papers that go with it."""

import numpy as np

from task_packs.model.exhibits import Prose, Table
from task_packs.tasks.actuarial.frame.parts import Case, Scenario
from task_packs.tasks.actuarial.reinsurance.cat_limit.method import GUIDELINE, PHRASINGS, pml_event
from task_packs.tasks.kit.names import insurer
from task_packs.tasks.kit.rounding import Floats, half_up
from task_packs.tasks.kit.tables import number, plain, table, text
from task_packs.tasks.kit.wording import pick

# The annual rate of the events that a table would list, and how steeply losses rise as they grow rarer.
_PERILS = {
    "Hurricane": (0.4, 2.0),
    "Earthquake": (0.12, 2.3),
    "Severe storm": (0.9, 1.4),
    "Wildfire": (0.3, 1.8),
}
_BOOKS = (
    ("Hurricane", "Earthquake"),
    ("Earthquake", "Wildfire"),
    ("Hurricane", "Severe storm"),
    ("Hurricane", "Earthquake", "Severe storm"),
    ("Earthquake", "Wildfire", "Severe storm"),
)
_SEGMENTS = {
    "Homeowners": 10,
    "Dwelling fire": 2,
    "Condominium": 1.5,
    "Businessowners": 4,
    "Commercial package": 5,
}
_PERIODS = np.array([25, 50, 100, 200, 250, 500])
_GRID = 1024


def simulate(scenario: Scenario, rng: np.random.Generator, prose: np.random.Generator) -> Case:
    tier, company, year = scenario.tier, insurer(prose), int(rng.integers(2024, 2028))
    perils = pick(rng, _BOOKS)[: 1 if tier == 1 else None]
    count = int(rng.integers(20, 31) if tier == 1 else rng.integers(200, 600) // len(perils) + 1)
    period, modelled = pick(rng, (100, 200, 250)), rng.uniform(200, 420)
    rates, losses = np.array([_events(rng, *_PERILS[peril], count) for peril in perils]).transpose(1, 0, 2)
    falling = np.argsort(-losses, axis=None)
    deciding = falling[pml_event(rates.flat[falling], 1 / period)]
    losses = half_up(losses * modelled / losses.flat[deciding], 3)
    # So that the next event down is not within rounding of the return period.
    rates.flat[deciding] += 0.00007
    surge = half_up(rng.uniform(1.1, 1.2), 2)
    lae = 1.0 if tier == 1 else half_up(rng.uniform(1.04, 1.1), 2)
    retention = half_up(modelled * rng.uniform(0.08, 0.17) / 2.5) * 2.5

    said = [PHRASINGS.say(prose, "appetite", period=period, retention=retention)]
    if tier == 3:
        # The drop is as large whether demand surge or the new version lies behind it.
        said.append(PHRASINGS.say(prose, "last_year", loss=modelled * surge * rng.uniform(1, 1.04)))
    principles = PHRASINGS.several(prose, "principles", int(prose.integers(3, 6)))
    facts = ["surge_off" if scenario.variant == "trap" else "surge_on", *["update"] * (tier == 3)]
    order = np.concatenate([at * count + rng.permutation(count) for at in range(len(perils))])
    exhibits = (
        GUIDELINE.exhibit(lae=lae, surge=surge),
        Prose("appetite", "Risk appetite", f"{' '.join(said)}\n\n{' '.join(principles)}"),
        table(
            "events",
            "Event table",
            plain(
                "event",
                "Event",
                int(rng.integers(10, 80)) * 10_000 + rng.integers(1, 300, len(order)).cumsum(),
            ),
            text("peril", "Peril", np.repeat(perils, count).tolist()),
            number("rate", "Annual rate", rates.flat[order], 6),
            number("loss", "Loss, $000", losses.flat[order] * 1000),
            note=f"On exposures at June 30, {year - 1}. Before catastrophe cover, without LAE.",
        ),
        _vendor_summary(perils, rates, losses),
        _exposure_plan(rng, modelled, year, grows=tier > 1),
        Prose("settings", "Model settings", PHRASINGS.memo(prose, facts, year=year)),
    )
    setting = (
        f"An analyst at {company} has worked out its probable maximum loss for {year}, and the limit of "
        "catastrophe reinsurance to buy."
    )
    return Case(setting, exhibits, "Property", f"For treaty year {year}, for one event, with every load.")


def _events(rng: np.random.Generator, total: float, steepness: float, count: int) -> tuple[Floats, Floats]:
    """Rates and losses, largest loss first. As in a vendor's catalogue, rare events are sampled densely."""
    curve = np.geomspace(2e-4, total, count + 1)
    rates = np.maximum(half_up(np.diff(curve) * rng.lognormal(-0.06, 0.35, count), 6), 1e-6)
    at_rate, at_200 = (np.log1p(0.08 / rate) ** steepness for rate in (curve[1:], 0.005))
    losses = (at_rate / at_200 + 0.01) * rng.uniform(0.7, 1) * rng.lognormal(0, 0.04, count)
    return rates, -np.sort(-losses)


def _vendor_summary(perils: tuple[str, ...], rates: Floats, losses: Floats) -> Table:
    columns = []
    for at, (peril, rate, loss) in enumerate(zip(perils, rates, losses, strict=True)):
        occurrence = loss[[pml_event(rate, 1 / period) for period in _PERIODS]]
        # The year's total is compound Poisson, which a Fourier transform gives on a grid.
        step = 3 * loss[0] / _GRID
        spread = np.bincount(np.ceil(loss / step).astype(int), rate, _GRID)
        below = np.fft.irfft(np.exp(np.fft.rfft(spread) - rate.sum())).cumsum()
        aggregate = np.searchsorted(below, 1 - 1 / _PERIODS) * step
        columns += [
            number(f"occurrence_{at}", f"{peril}, occurrence", occurrence, 1),
            number(f"aggregate_{at}", f"{peril}, aggregate", aggregate, 1),
        ]
    note = "$ million, for each peril alone, as modelled and with no loads."
    return table("summary", "Vendor summary", plain("period", "Return period", _PERIODS), *columns, note=note)


def _exposure_plan(rng: np.random.Generator, pml: float, year: int, *, grows: bool) -> Table:
    modelled = half_up(pml * rng.uniform(90, 220) * rng.dirichlet(np.array(list(_SEGMENTS.values())) * 4))
    planned = half_up(modelled * (1 + grows * rng.normal(rng.uniform(0.06, 0.14), 0.015, len(modelled))))
    return table(
        "plan",
        "Exposure plan",
        text("segment", "Segment", [*_SEGMENTS, "Total"]),
        number("modelled", "Modelled", np.append(modelled, modelled.sum())),
        number("planned", f"Planned for {year}", np.append(planned, planned.sum())),
        note=f"Insured value, $ million. The modelled values are those in force at June 30, {year - 1}.",
    )
