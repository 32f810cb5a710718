"""A capital model's output for one book, and its reinsurance programme."""

import numpy as np

from task_packs.model.exhibits import Exhibit, Prose
from task_packs.tasks.actuarial.frame.parts import Case, Scenario
from task_packs.tasks.actuarial.reinsurance.layers import by_year, in_layer
from task_packs.tasks.actuarial.reinsurance.retained_loss.method import GUIDELINE, PHRASINGS, TIMES
from task_packs.tasks.kit.names import insurer
from task_packs.tasks.kit.rounding import half_up
from task_packs.tasks.kit.tables import number, percent, plain, table, text
from task_packs.tasks.kit.wording import pick

_LINES = ("Commercial property", "General liability", "Commercial auto liability", "Inland marine")


def simulate(scenario: Scenario, rng: np.random.Generator, prose: np.random.Generator) -> Case:
    tier, company, line = scenario.tier, insurer(prose), pick(prose, _LINES)
    years, level = (
        (200, 0.95) if tier == 1 else pick(rng, ((1000, 0.99), (1000, 0.99), (1000, 0.995), (2000, 0.995)))
    )
    retention = pick(rng, (1000, 1250, 1500, 2000))
    # An annual limit of 12 to 14 retentions is passed in some tail years and not in others.
    width, reinstatements = pick(rng, ((4, 2), (4, 2), (3, 3), (7, 1)))
    limit, threshold = retention * width, retention * 0.8
    mean, spread = max(retention * rng.uniform(13, 20), rng.uniform(20_000, 24_000)), rng.uniform(0.08, 0.12)
    # One shock moves both kinds of loss, and overdisperses the count of large claims.
    shock, frequency = rng.normal(size=years), rng.uniform(3, 4) if years <= 1000 else rng.uniform(2.5, 3)
    attritional = half_up(mean * np.exp(spread * (0.1 * shock + rng.normal(size=years))))
    year = np.repeat(np.arange(years), rng.poisson(frequency * np.exp(0.35 * shock - 0.06)))
    policy_limit = half_up((retention + limit) * rng.uniform(1, 1.25) + 499, -3)
    claims = half_up(
        np.minimum(threshold * (1 + rng.pareto(rng.uniform(1.3, 1.55), len(year))), policy_limit)
    )
    covers: list[tuple[str, str, float, float, float]] = [
        ("Per-claim excess", "Each claim", retention, limit, 1.0)
    ]
    if tier > 1:
        subject = attritional + by_year(year, claims - in_layer(claims, retention, limit), years)
        # Attaching near the VaR leaves tail years on both sides of the stop loss's retention.
        attachment = half_up(float(np.quantile(subject, level)) * rng.uniform(0.95, 1.01) / 500) * 500
        depth = half_up(subject.mean() * rng.uniform(0.2, 0.5), -3)
        covers.append(
            ("Aggregate stop loss", "The year", attachment, depth, int(rng.integers(10, 15)) * 0.05)
        )
    names, bases, retentions, limits, shares = zip(*covers, strict=True)
    plan_year, rank = int(rng.integers(2024, 2028)), round(years * level)
    note = f"$000 for accident year {plan_year}, at ultimate, undiscounted, with ALAE."
    reinstated = "For conditions, see the wording." if tier == 3 else "Reinstatements are free and unlimited."
    exhibits: list[Exhibit] = [
        GUIDELINE.exhibit(years=years, level=level, rank=rank, tail=years - rank),
        table(
            "programme",
            "Programme summary",
            text("cover", "Cover", names),
            text("basis", "Applies to", bases),
            number("limit", "Limit, $000", limits),
            number("retention", "Retention, $000", retentions),
            percent("placed", "Placed", shares, 0),
            note=f"Limits are in excess of retentions. {reinstated}",
        ),
        table(
            "attritional",
            "Attritional loss",
            plain("year", "Year", np.arange(years) + 1),
            number("loss", "Loss, $000", attritional),
            note=f"{note} All claims under ${threshold * 1000:,.0f}, gross of reinsurance.",
        ),
        table(
            "claims",
            "Large claims",
            plain("year", "Year", year + 1),
            number("loss", "Claim, $000", claims),
            note=f"{note} Gross of reinsurance, and within the largest policy limit of "
            f"${policy_limit * 1000:,.0f}. A year with no large claim has no row.",
        ),
    ]
    if tier == 3:
        fact = "limited" if scenario.variant == "trap" else "unlimited"
        clause = PHRASINGS.say(prose, fact, times=TIMES[reinstatements - 1])
        exhibits.append(
            _wording(prose, clause, line=line.lower(), retention=retention * 1000, limit=limit * 1000)
        )
    setting = (
        f"An analyst at {company} has measured the VaR and TVaR of the loss that it retains on its "
        f"{line.lower()} book."
    )
    return Case(setting, tuple(exhibits), line, f"{note} Net of reinsurance, at {level:.1%}.")


def _wording(prose: np.random.Generator, clause: str, **blanks: object) -> Prose:
    others = PHRASINGS.several(prose, "boilerplate", int(prose.integers(5, 10)))
    others.insert(int(prose.integers(1, len(others))), f"**Reinstatement.** {clause}")
    articles = [*(article.format(**blanks) for article in PHRASINGS.facts["articles"]), *others]
    numbered = "\n".join(f"{at}. {article}" for at, article in enumerate(articles, 1))
    return Prose(
        "wording", "Treaty wording", f"Extracts from the per-claim excess of loss contract.\n\n{numbered}"
    )
