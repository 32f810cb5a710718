"""Liability claims, grouped by size and policy limit."""

import numpy as np
from numpy.typing import NDArray

from task_packs.model.exhibits import Exhibit, Prose, Table
from task_packs.tasks.actuarial.frame.parts import Case, Scenario
from task_packs.tasks.actuarial.severity.limited_severity.method import FIGURES, GUIDELINE, LIMITS, PHRASINGS
from task_packs.tasks.kit.names import insurer
from task_packs.tasks.kit.rounding import Floats, half_up
from task_packs.tasks.kit.tables import number, table
from task_packs.tasks.kit.wording import pick

_OTHER_EDGES = (
    (25, 50),
    (10, 25, 50),
    (5, 10, 25, 50, 150),
    (10, 25, 50, 75, 150, 200),
    (5, 10, 25, 50, 75, 150, 350),
    (2.5, 5, 10, 25, 50, 75, 150, 200, 300, 400),
)
"""Ways to band claims between the standard limits, in thousands."""
_LINES = ("Commercial auto liability", "Premises liability", "Products liability")


def simulate(scenario: Scenario, rng: np.random.Generator, prose: np.random.Generator) -> Case:
    tier, company, line = scenario.tier, insurer(prose), pick(prose, _LINES)
    limits = LIMITS[: 3 if tier == 1 or (tier == 2 and rng.random() < 0.3) else 4]
    count, year = int(rng.integers(5_000, 20_000)), int(rng.integers(2023, 2026))
    sizes = np.ceil(rng.lognormal(np.log(rng.uniform(14_000, 30_000)), rng.uniform(1.5, 1.8), count))
    if tier == 3:
        # Some claims near a round amount settle for just that, whatever their policy's limit.
        nearest = LIMITS[np.searchsorted(np.sqrt(LIMITS[:-1] * LIMITS[1:]), sizes)]
        sizes = np.where((abs(sizes / nearest - 1) < 0.1) & (rng.random(count) < 0.25), nearest, sizes)
    alae = sizes**0.7 * rng.uniform(2.2, 5) * rng.exponential(1, count)
    written = LIMITS[: len(limits) + (tier == 3)]
    low = rng.uniform(0.3, 0.6)
    shares = np.append(low * rng.dirichlet([9, 9]), (1 - low) * rng.dirichlet([6, 14, 4][: len(written) - 2]))
    policy = rng.choice(len(written), count, p=shares)
    sizes = np.minimum(sizes, written[policy] if tier > 1 else 5e6)
    if scenario.variant == "decoy":
        # The same amounts on other policies: the pooled table is a trap's, but nothing was capped.
        policy = np.sort(policy)[np.argsort(np.argsort(np.log(sizes) + rng.normal(0, 25, count)))]
    inner = 1000 * np.array(pick(rng, _OTHER_EDGES[:2] if tier == 1 else _OTHER_EDGES))
    # At tier 3 each round amount has a band to itself.
    tops = np.unique([*limits, *inner, *(limits - 1 if tier == 3 else ()), *[np.inf] * (tier != 2)])
    band = np.searchsorted(tops, sizes)
    note = f"Accident years {year - 4} to {year}, at ultimate and at {year + 2} cost level. Gross dollars."
    exhibits: list[Exhibit] = [GUIDELINE.exhibit(top=limits[-1])]
    cell, shape = policy * len(tops) + band, (len(written), len(tops))
    sums = half_up(np.array([np.bincount(cell, w, shape[0] * shape[1]) for w in (None, sizes, alae)]))
    if tier != 2:
        pooled = sums.reshape(3, *shape).sum(axis=1)
        basis = " Amounts are from the ground up, before any policy limit." if tier == 1 else ""
        exhibits.append(_by_size("sizes", "Claims by size", tops, np.arange(len(tops)), pooled, note + basis))
    if tier > 1:
        policies, bands = np.divmod(np.arange(sums.shape[1]), len(tops))
        rows = (tops[bands] <= written[policies]) | (tier == 3)
        limit = written[policies[rows]]
        exhibits.append(
            _by_size("by_limit", "By policy limit", tops, bands[rows], sums[:, rows], note, limit)
        )
        basis = "uncapped" if scenario.variant == "decoy" else "capped"
        exhibits.append(Prose("dictionary", "Data dictionary", PHRASINGS.memo(prose, [basis])))
    setting = (
        f"An analyst at {company} has worked out limited average severities, and the increased limit factor "
        f"at the highest of them, for its {line.lower()} book."
    )
    return Case(setting, tuple(exhibits), line, note)


def _by_size(
    table_id: str,
    title: str,
    tops: Floats,
    bands: NDArray[np.int_],
    sums: Floats,
    note: str,
    policy_limits: Floats | None = None,
) -> Table:
    return table(
        table_id,
        title,
        *([] if policy_limits is None else [number("limit", "Policy limit", policy_limits)]),
        number("bottom", "Size from", np.append(0, tops[:-1])[bands] + 1),
        number("top", "Size to", np.where(np.isinf(tops), np.nan, tops)[bands]),
        *map(number, FIGURES, ("Claims", "Indemnity", "ALAE"), sums),
        note=f"{note} Size is indemnity, and a band includes both of its ends.",
    )
