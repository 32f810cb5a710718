"""Puts the usable claims on a trended ground-up basis, and measures what a higher deductible eliminates."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from task_packs.model.places import Evidence
from task_packs.tasks.actuarial.frame.parts import Condition, Figures, Run
from task_packs.tasks.kit.rounding import Floats
from task_packs.tasks.kit.tables import Papers, cells_at, number, table, text
from task_packs.tasks.kit.wording import Guideline, Phrasings, Statement

GUIDELINE = Guideline("PRC-06")
PHRASINGS = Phrasings("PRC-06")


@dataclass(frozen=True)
class Book:
    """A row is one claim, or a band of claims that lies wholly on one side of each deductible."""

    base: float
    target: float
    trend: float
    claims: Floats
    amounts: Floats
    deductibles: Floats
    net: Statement | None = None
    """The definition that puts amounts net of the policy's deductible."""
    ground_up: Statement | None = None


def read(papers: Papers) -> Book:
    amounts, dictionary = papers.figures("claims", "loss"), papers.prose("dictionary")
    banded = PHRASINGS.stated(dictionary, "band") is not None
    return Book(
        claims=papers.figures("claims", "claims") if banded else np.ones_like(amounts),
        amounts=amounts,
        deductibles=np.zeros_like(amounts) if banded else papers.figures("claims", "deductible"),
        net=PHRASINGS.stated(dictionary, "net"),
        ground_up=PHRASINGS.stated(dictionary, "ground_up"),
        **GUIDELINE.parameters(papers.prose("guideline")),
    )


def eliminate(data: Book, run: Run) -> Figures:
    used = (data.deductibles * data.trend <= data.base) | ("higher_deductibles_included" in run)
    adds = "net_read_as_ground_up" not in run if data.net else "deductible_added_twice" in run
    trend = 1 if "trend_omitted" in run else data.trend
    claims, ground_up = data.claims[used], (data.amounts + data.deductibles * adds)[used]
    losses = run.rounded(ground_up * trend, 0)
    at_base, at_target = (np.maximum(losses - claims * edge, 0) for edge in (data.base, data.target))
    if "large_claims_not_reduced" in run:
        at_target = np.where(at_target > 0, at_base, 0)
    eliminated = at_base.sum() - at_target.sum()
    whole = (losses if "ground_up_denominator" in run else at_base).sum()
    ratio = float(eliminated / whole)
    if run.shown:
        policies, policy = np.unique(data.deductibles, return_inverse=True)
        run.step(
            f"{claims.sum():,.0f} claims are used. "
            f"{'Each has its deductible added back' if adds else 'Their amounts are taken as ground-up'}, "
            f"and the trend factor applied is {trend:.3f}.",
            table(
                "policies",
                "Claims by policy deductible",
                number("deductible", "Deductible", policies),
                number("trended", "Trended", policies * data.trend),
                number("claims", "Claims", np.bincount(policy, data.claims)),
                number("amounts", "As recorded", np.bincount(policy, data.amounts)),
                number("used", "Claims used", np.bincount(policy, data.claims * used)),
                number("losses", "Trended losses used", np.bincount(policy[used], losses, len(policies))),
            ),
            [GUIDELINE.at("Usable policies"), GUIDELINE.at("Ground-up losses")],
        )
        size = np.searchsorted((data.base, data.target), losses / claims)
        sizes = (f"Up to ${data.base:,.0f}", f"Then up to ${data.target:,.0f}", f"Over ${data.target:,.0f}")
        run.step(
            f"The new deductible eliminates ${eliminated:,.0f} out of ${whole:,.0f}, a ratio of {ratio:.4f}.",
            table(
                "layers",
                "Losses by trended size",
                text("size", "Size", sizes),
                number("claims", "Claims", np.bincount(size, claims, 3)),
                number("losses", "Losses", np.bincount(size, losses, 3)),
                number("base", "Net of the base", np.bincount(size, at_base, 3)),
                number("target", "Net of the new", np.bincount(size, at_target, 3)),
            ),
            [GUIDELINE.at("Relativity")],
        )
    return {"ler": ratio, "relativity": 1 - ratio}


def condition(data: Book) -> Condition | None:
    definition = data.net or data.ground_up
    if definition is None:
        return None
    small = np.flatnonzero(data.amounts < data.deductibles)
    evidence = (
        Evidence("dictionary", quote=definition.quote),
        cells_at("claims", small[:5], "deductible", "loss"),
    )
    said = f"{len(small)} amounts are below the policy's deductible"
    if data.net:
        return Condition("amounts_net", f"{said}, because all are payments net of it.", evidence)
    return Condition("closed_unpaid", f"{said}: they are ground-up losses closed without payment.", evidence)


def reconcile(data: Book) -> Iterator[str]:
    if (data.amounts <= 0).any():
        yield "An amount is not positive."
    if not (data.net or data.ground_up) and (data.amounts <= data.deductibles).any():
        yield "A claim that did not exceed its deductible is listed."
