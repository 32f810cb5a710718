"""A layer's terms, applied to a year-event table."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from task_packs.tasks.actuarial.frame.parts import Figures, Run
from task_packs.tasks.actuarial.reinsurance.layers import by_year, in_layer
from task_packs.tasks.kit.rounding import Floats
from task_packs.tasks.kit.tables import Papers, number, plain, table, text
from task_packs.tasks.kit.wording import Guideline, Phrasings

GUIDELINE = Guideline("CAT-01")
PHRASINGS = Phrasings("CAT-01")
REINSTATEMENTS = ("None", "One, at 100% additional premium, pro rata as to amount")
_YEARS_SHOWN = 15


@dataclass(frozen=True)
class QuotaShare:
    ceded: float
    inures: bool
    quote: str = ""
    """The schedule's sentence on when it applies."""


@dataclass(frozen=True)
class Layer:
    """Money is in thousands."""

    years: int
    year: NDArray[np.intp]
    """Of each event, counted from 0."""
    loss: Floats
    retention: float
    limit: float
    reinstatements: int
    placed: float
    quota_share: QuotaShare | None = None


def read(papers: Papers) -> Layer:
    slip, model = PHRASINGS.stated(papers.prose("slip"), "slip"), papers.prose("model")
    years, quota_share = PHRASINGS.stated(model, "years"), None
    assert slip and years
    share, inures, follows = (
        PHRASINGS.stated(papers.prose("covers"), fact) for fact in ("quota_share", "inures", "follows")
    )
    if share and (basis := inures or follows):
        quota_share = QuotaShare(share.blanks["ceded"], basis is inures, basis.quote)
    return Layer(
        years=int(years.blanks["count"]),
        year=papers.figures("events", "year").astype(np.intp) - 1,
        loss=papers.figures("events", "loss"),
        retention=slip.blanks["retention"] / 1000,
        limit=slip.blanks["limit"] / 1000,
        reinstatements=REINSTATEMENTS.index(slip.blanks["reinstatements"]),
        placed=slip.blanks["placed"],
        quota_share=quota_share,
    )


def expected_ceded(data: Layer, run: Run) -> Figures:
    share, inuring = data.quota_share, 0.0
    if share and (
        "inuring_cover_ignored" not in run if share.inures else "non_inuring_cover_deducted" in run
    ):
        inuring = share.ceded
    subject, together = run.rounded(data.loss * (1 - inuring), 0), "terms_on_annual_total" in run
    if together:
        uncapped = in_layer(by_year(data.year, subject, data.years), data.retention, data.limit)
    else:
        uncapped = by_year(data.year, in_layer(subject, data.retention, data.limit), data.years)
    cap = np.inf if "annual_cap_ignored" in run else data.limit * (1 + data.reinstatements)
    annual = np.minimum(uncapped, cap)
    years = np.count_nonzero(np.bincount(data.year)) if "empty_years_dropped" in run else data.years
    whole = run.rounded(float(annual.sum() / years), 0)
    placed = 1.0 if "placed_share_ignored" in run else data.placed
    if run.shown:
        run.step(
            f"The quota share takes {inuring:.1%} of each event first."
            if inuring
            else "Nothing is taken off the events before the layer applies.",
            evidence=[GUIDELINE.at("Inuring covers")],
        )
        worst = np.argsort(-uncapped, kind="stable")[: min(_YEARS_SHOWN, np.count_nonzero(uncapped))]
        run.step(
            f"The terms are applied to each {'year’s total' if together else 'event'}. The layer is reached "
            f"in {np.count_nonzero(annual):,} years; the annual cap cuts {(uncapped > cap).sum()} of them.",
            table(
                "worst",
                "Worst years for the layer",
                plain("year", "Year", worst + 1),
                number("events", "Events", np.bincount(data.year)[worst]),
                number("subject", "Subject loss", by_year(data.year, subject, data.years)[worst]),
                number("uncapped", "In the layer", uncapped[worst]),
                number("annual", "After the annual cap", annual[worst]),
                note="$000",
            ),
            map(GUIDELINE.at, ("Layer loss", "Annual cap")),
        )
        lines = {
            "In the layer, all years": uncapped.sum(),
            "After the annual cap": annual.sum(),
            f"Averaged over {years:,} years": whole,
            f"At a share of {placed:.1%}": whole * placed,
        }
        run.step(
            f"The expected annual ceded loss is ${round(whole * placed) * 1000:,}.",
            table(
                "average",
                "Expected ceded loss",
                text("step", "Step", lines),
                number("amount", "Amount, $000", list(lines.values())),
            ),
            map(GUIDELINE.at, ("Average", "Placed share")),
        )
    return {"ceded": whole * placed}
