"""A book's loss ratio scenarios, and a quota share negotiated on them."""

import numpy as np

from task_packs.model.exhibits import Exhibit, Prose
from task_packs.tasks.actuarial.frame.parts import Case, Scenario
from task_packs.tasks.actuarial.reinsurance.quota_share.method import GUIDELINE, PHRASINGS
from task_packs.tasks.kit.names import insurer
from task_packs.tasks.kit.rounding import Floats, half_up
from task_packs.tasks.kit.tables import number, percent, plain, table, text
from task_packs.tasks.kit.wording import pick

_LINES = ("Homeowners", "Commercial property", "Commercial multi-peril", "Farmowners")


def simulate(scenario: Scenario, rng: np.random.Generator, prose: np.random.Generator) -> Case:
    tier, company, line, year = (
        scenario.tier,
        insurer(prose),
        pick(prose, _LINES),
        int(rng.integers(2024, 2028)),
    )
    mean = rng.uniform(0.58, 0.68)
    loss_ratios, probabilities = _scenarios(rng, 5 if tier == 1 else int(rng.integers(10, 21)), mean)
    # The scale is set about the expected loss ratio, where it leaves the reinsurer a margin.
    pivot = half_up(mean + rng.uniform(-0.03, 0.01), 2)
    provisional = half_up((1 - mean - rng.uniform(0.03, 0.07)) * 2, 2) / 2
    below, above = pick(rng, (0.06, 0.08, 0.1)), pick(rng, (0.06, 0.08, 0.1))
    # Two slopes at every tier: a single one, unbounded, gives the same as the terms at the mean.
    rise, fall = pick(rng, ((0.5, 0.75), (0.75, 0.5), (0.5, 1)))
    points = {
        "Maximum": (pivot - below, provisional + rise * below),
        "Provisional": (pivot, provisional),
        "Minimum": (pivot + above, provisional - fall * above),
    }
    cession = int(rng.integers(3, 11)) * 0.05
    slip = PHRASINGS.say(
        prose, "slip", company=company, line=line.lower(), cession=cession, provisional=provisional
    )
    clauses = PHRASINGS.several(prose, "conditions", int(prose.integers(2, 5)))
    corridor = _corridor(rng, pivot + above)
    if tier > 1:
        cap = np.clip(half_up(loss_ratios[-3] * rng.uniform(0.85, 1) * 20) / 20, 0.95, 1.3)
        clauses[:0] = PHRASINGS.say(prose, "corridor", **corridor), PHRASINGS.say(prose, "cap", cap=cap)
    premium = half_up(rng.uniform(60_000, 400_000) / rng.uniform(1.02, 1.1, 3).cumprod()[::-1], -2)
    basis = f"Treaty year {year}, at ultimate, with ALAE."
    exhibits: list[Exhibit] = [
        GUIDELINE.exhibit(),
        Prose("slip", "Treaty slip", slip + "\n\n".join(clauses)),
        table(
            "slide",
            "Sliding scale",
            text("point", "Commission", points),
            percent("loss_ratio", "Reinsurer's loss ratio", [at for at, _ in points.values()]),
            percent("commission", "Rate", [rate for _, rate in points.values()]),
            note="Part of the slip. Rates are of ceded premium.",
        ),
        table(
            "premium",
            "Subject premium",
            plain("year", "Treaty year", year + np.arange(-2, 1)),
            text("basis", "Basis", ("Actual", "Forecast", "Plan")),
            number("premium", "Subject premium, $000", premium),
            note="Earned premium of the whole book, before the cession.",
        ),
        table(
            "scenarios",
            "Loss ratio scenarios",
            plain("scenario", "Scenario", np.arange(len(loss_ratios)) + 1),
            percent("loss_ratio", "Gross loss ratio", loss_ratios),
            percent("probability", "Probability", probabilities),
            note=f"{basis} Before the quota share.",
        ),
    ]
    if tier > 1:
        years = np.sort(year + prose.integers(-2, 2, int(prose.integers(3, 6))))
        others = PHRASINGS.several(prose, "endorsements", len(years), year="{}")
        dated = [(int(start), other.format(start)) for start, other in zip(years, others, strict=True)]
        if scenario.variant:
            start, changed = year + (scenario.variant == "decoy"), _corridor(rng, pivot + above)
            dated.append((start, PHRASINGS.say(prose, "amendment", year=start, **changed)))
        listed = (f"**Endorsement {at}.** {said}" for at, (_, said) in enumerate(sorted(dated), 1))
        exhibits.append(
            Prose("endorsements", "Endorsements", "\n\n".join((*listed, "All other terms are unchanged.")))
        )
    setting = (
        f"An analyst at {company} has worked out the expected commission and the expected cost of its "
        f"{line.lower()} quota share for treaty year {year}."
    )
    return Case(setting, tuple(exhibits), line, f"{basis} Undiscounted; commission is of ceded premium.")


def _scenarios(rng: np.random.Generator, count: int, mean: float) -> tuple[Floats, Floats]:
    """Right-skewed, with probabilities in tenths of a point that sum to 1."""
    scores = np.linspace(-1.7, 2.3 if count == 5 else 2.9, count) + rng.uniform(-0.08, 0.08, count)
    weights = np.exp(-(scores**2) / 2) + 0.04
    thousandths = half_up(weights / weights.sum() * 1000)
    thousandths[np.argmax(thousandths)] += 1000 - thousandths.sum()
    ratios = np.exp(rng.uniform(0.13, 0.19) * scores + rng.uniform(0.045, 0.07) * np.maximum(scores, 0) ** 2)
    return half_up(ratios * mean * 1000 / (ratios @ thousandths), 3), thousandths / 1000


def _corridor(rng: np.random.Generator, near: float) -> dict[str, float]:
    bottom = near + int(rng.integers(-4, 7)) / 100
    return {
        "bottom": bottom,
        "top": bottom + int(rng.integers(5, 13)) / 100,
        "share": pick(rng, (0.5, 0.75, 1)),
    }
