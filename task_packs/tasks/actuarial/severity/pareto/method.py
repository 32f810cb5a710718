"""Maximum likelihood on truncated and censored losses."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from task_packs.tasks.actuarial.frame.parts import Figures, Run
from task_packs.tasks.kit.rounding import Floats
from task_packs.tasks.kit.tables import Papers, number, table, text
from task_packs.tasks.kit.wording import Guideline, Phrasings

GUIDELINE = Guideline("SEV-02")
PHRASINGS = Phrasings("SEV-02")
ROUND = 250_000
SUBLIMITED = {"Water damage": "water", "Equipment breakdown": "equipment", "Flood": "flood"}


@dataclass(frozen=True)
class LargeLosses:
    terms: dict[str, Any]
    """The guideline's threshold and layer."""
    claims: tuple[str, ...]
    payment: Floats
    deductible: Floats
    index: Floats
    catastrophe: NDArray[np.bool_]
    policy_limit: Floats
    limit: Floats
    """The policy limit, or the sublimit for the claim's cause where there is one."""
    sublimit_cells: list[tuple[int, str]] | None = None
    """Each claim's place in the policy schedule, where the item has one."""

    @property
    def clustered(self) -> NDArray[np.bool_]:
        """Round payments below the policy limit, on claims that enter the fit."""
        large = (self.payment + self.deductible) * self.index > self.terms["threshold"]
        return np.asarray(
            large & ~self.catastrophe & (self.payment % ROUND == 0) & (self.payment < self.policy_limit)
        )


def read(papers: Papers) -> LargeLosses:
    years = np.searchsorted(papers.figures("index", "year"), papers.figures("losses", "year"))
    limit = policy_limit = papers.figures("losses", "limit")
    cells = None
    if "schedule" in papers:
        rows = {policy: row for row, policy in enumerate(papers.labels("schedule", "policy"))}
        claims = zip(papers.labels("losses", "policy"), papers.labels("losses", "cause"), strict=True)
        cells = [(rows[policy], SUBLIMITED.get(cause, "limit")) for policy, cause in claims]
        columns = {name: papers.table("schedule").column(name) for name in ("limit", *SUBLIMITED.values())}
        limit = np.fmin(limit, np.array([columns[name][row] for row, name in cells], float))
    return LargeLosses(
        GUIDELINE.parameters(papers.prose("guideline")),
        papers.labels("losses", "claim"),
        papers.figures("losses", "payment"),
        papers.figures("losses", "deductible"),
        papers.figures("index", "factor")[years],
        np.array(papers.labels("losses", "code")) != "",
        policy_limit,
        limit,
        cells,
    )


def fit_curve(data: LargeLosses, run: Run) -> Figures:
    threshold, bottom, top = (data.terms[name] for name in ("threshold", "bottom", "top"))
    ground_up = data.payment + (0 if "deductible_not_added" in run else data.deductible)
    indexed = run.rounded(ground_up * (1 if "losses_not_indexed" in run else data.index), 0)
    censored = (data.payment == data.limit) & ("censoring_ignored" not in run)
    if "full_losses_treated_as_censored" in run:
        censored |= data.payment % ROUND == 0
    ordinary = ~data.catastrophe | ("catastrophes_included" in run)
    kept = ordinary & (indexed > threshold) & ~(censored & ("censored_claims_dropped" in run))
    logs, complete = run.rounded(np.log(indexed[kept] / threshold), 4), int((kept & ~censored).sum())
    alpha = run.rounded(complete / float(logs.sum()))
    reach = (threshold / bottom) ** (alpha - 1) - (threshold / top) ** (alpha - 1)
    layer = threshold * (reach / (alpha - 1) if alpha != 1 else np.log(top / bottom))
    if run.shown:
        run.step(
            f"Of {len(kept)} claims, {(~ordinary).sum()} are dropped as catastrophes. {kept.sum()} are kept "
            f"above ${threshold:,.0f}, of which {kept.sum() - complete} are censored.",
            table(
                "kept",
                "Claims in the fit",
                text("claim", "Claim", np.array(data.claims)[kept].tolist()),
                number("payment", "Payment", data.payment[kept]),
                number("limit", "Applicable limit", data.limit[kept]),
                number("indexed", "Amount fitted", indexed[kept]),
                text("censored", "Censored", np.where(censored[kept], "Yes", "No").tolist()),
                number("log", "ln(amount / threshold)", logs, 4),
            ),
            map(GUIDELINE.at, ("Ground-up amounts", "Censoring")),
        )
        run.step(
            f"Alpha is {complete} uncensored claims over a sum of logarithms of {logs.sum():.4f}, or "
            f"{alpha:.4f}. The layer from ${bottom:,.0f} to ${top:,.0f} then costs ${layer:,.0f} a claim.",
            evidence=map(GUIDELINE.at, ("Fit", "Layer cost")),
        )
    return {"alpha": alpha, "layer": float(layer)}
