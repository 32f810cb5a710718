"""Layer costs from claims that may be capped at policy limits."""

from dataclasses import dataclass

import numpy as np

from task_packs.tasks.actuarial.frame.parts import Figures, Run
from task_packs.tasks.kit.rounding import Floats
from task_packs.tasks.kit.tables import Papers, number, table, text
from task_packs.tasks.kit.wording import Guideline, Phrasings, Statement

GUIDELINE = Guideline("SEV-01")
PHRASINGS = Phrasings("SEV-01")
LIMITS = np.array([100_000.0, 250_000, 500_000, 1_000_000, 2_000_000])
FIGURES = ("claims", "indemnity", "alae")


@dataclass(frozen=True)
class Bands:
    """A row for each size band of each policy limit. A limit or a top that is absent is infinite."""

    limits: Floats
    """Those at which severities are wanted."""
    policy_limit: Floats
    top: Floats
    claims: Floats
    indemnity: Floats
    alae: Floats
    capped: Statement | None = None
    uncapped: Statement | None = None
    pooled: Floats | None = None
    """Claims, indemnity and ALAE by band, where all policies are also shown together."""


def read(papers: Papers) -> Bands:
    source, notes = "by_limit" if "by_limit" in papers else "sizes", papers.prose("dictionary")
    top = np.nan_to_num(papers.figures(source, "top"), nan=np.inf)
    highest = GUIDELINE.parameters(papers.prose("guideline"))["top"]
    claims, indemnity, alae = (papers.figures(source, name) for name in FIGURES)
    both = source == "by_limit" and "sizes" in papers
    return Bands(
        LIMITS[highest >= LIMITS],
        papers.figures(source, "limit") if source == "by_limit" else np.full(len(top), np.inf),
        top,
        claims,
        indemnity,
        alae,
        PHRASINGS.stated(notes, "capped"),
        PHRASINGS.stated(notes, "uncapped"),
        np.array([papers.figures("sizes", name) for name in FIGURES]) if both else None,
    )


def limited_severities(data: Bands, run: Run) -> Figures:
    tops = data.limits[:, None]
    bottoms = np.vstack([[0], tops[:-1]])
    censored = "censoring_ignored" not in run if data.capped else "uncapped_data_excluded" in run
    used = data.policy_limit >= tops * censored
    entering, above = used & (data.top > bottoms), used & (data.top > tops)
    within = ((data.indemnity - data.claims * bottoms) * (entering & ~above)).sum(axis=1)
    through = above @ data.claims * (tops - bottoms)[:, 0] * ("claims_above_limit_dropped" not in run)
    within[0] += used[0] @ data.alae * ("alae_included" in run)
    claims = (entering if "layer_not_weighted" in run else used) @ data.claims
    layers = run.rounded((within + through) / claims, 0)
    severities = layers.cumsum()
    factor = float(severities[-1] / severities[0])
    if run.shown:
        names = [f"${low:,.0f} to ${high:,.0f}" for low, high in zip(bottoms.flat, tops.flat, strict=True)]
        run.step(
            "Each layer uses only the policies whose limit reaches its top."
            if censored
            else "Every claim is used for every layer.",
            table(
                "layers",
                "Cost of each layer",
                text("layer", "Layer", names),
                number("within", "From claims that end in it, $", within),
                number("through", "From claims that pass through it, $", through),
                number("claims", "Claims", claims),
                number("cost", "Cost per claim, $", layers),
                number("severity", "Running sum, $", severities),
            ),
            map(GUIDELINE.at, ("Claims to use", "Layer cost")),
        )
        run.step(
            f"The top factor is {severities[-1]:,.0f} over {severities[0]:,.0f}, or {factor:.3f}.",
            evidence=[GUIDELINE.at("Limit factor")],
        )
    return {"severity": severities, "factor": factor}
