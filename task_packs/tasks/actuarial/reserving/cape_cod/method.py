"""Puts premium on the losses' basis, and estimates the loss ratio and IBNR."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from task_packs.model.places import Evidence
from task_packs.tasks.actuarial.frame.parts import Condition, Figures, Run
from task_packs.tasks.kit.rounding import Floats
from task_packs.tasks.kit.tables import Papers, cells_at, number, percent, table, text
from task_packs.tasks.kit.wording import Guideline, Phrasings, Statement

GUIDELINE = Guideline("RSV-04")
PHRASINGS = Phrasings("RSV-04")


@dataclass(frozen=True)
class Book:
    years: tuple[str, ...]
    premium: Floats
    on_level: Floats
    reported: Floats
    paid: Floats
    reported_cdf: Floats
    paid_cdf: Floats
    trend: float
    cession: Floats
    ceded_premium: Floats
    net: Statement | None = None
    """The footnote that puts premium net of the quota share."""
    gross: Statement | None = None


def read(papers: Papers) -> Book:
    names = ("premium", "on_level", "reported", "paid", "reported_cdf", "paid_cdf")
    premium, on_level, reported, paid, reported_cdf, paid_cdf = (
        papers.figures("experience", n) for n in names
    )
    ceded, notes = "cessions" in papers, papers.prose("notes")
    return Book(
        papers.labels("experience", "year"),
        premium,
        on_level,
        reported,
        paid,
        reported_cdf,
        paid_cdf,
        trend=GUIDELINE.parameters(papers.prose("guideline"))["trend"],
        cession=papers.figures("cessions", "share") if ceded else 0 * premium,
        ceded_premium=papers.figures("cessions", "premium") if ceded else 0 * premium,
        net=PHRASINGS.stated(notes, "premium_net"),
        gross=PHRASINGS.stated(notes, "premium_gross"),
    )


def estimate(data: Book, run: Run) -> Figures:
    grossed = (data.net and "basis_mismatch" not in run) or "gross_premium_grossed_up" in run
    gross = run.rounded(data.premium / (1 - data.cession), 0) if grossed else data.premium
    premium = gross if "premium_not_on_level" in run else run.rounded(gross * data.on_level, 0)
    rate = 0 if "losses_not_trended" in run else data.trend
    trend = run.rounded((1 + rate) ** np.arange(len(premium))[::-1].astype(float))
    cdf = data.paid_cdf if "paid_pattern_on_reported" in run else data.reported_cdf
    used_up = premium if "premium_not_used_up" in run else run.rounded(premium / cdf, 0)
    trended = run.rounded(data.reported * trend, 0)
    elr = run.rounded(float(trended.sum() / used_up.sum()), 4)
    by_year = elr / (np.ones_like(trend) if "elr_not_detrended" in run else trend)
    unreported = run.rounded(1 - 1 / cdf, 4)
    ibnr = run.rounded(by_year * premium * unreported, 0)
    if run.shown:
        years = text("year", "Accident year", data.years)
        run.step(
            "Premium for the treaty years is net, so it is divided by one minus the share ceded."
            if grossed
            else "Premium is taken as gross, as it stands.",
            table(
                "premium",
                "Premium",
                years,
                number("shown", "As shown", data.premium),
                number("gross", "Gross", gross),
                number("factor", "On-level factor used", premium / gross, 3),
                number("on_level", "On level", premium),
            ),
            [GUIDELINE.at("Reinsurance basis")],
        )
        run.step(
            f"Losses of {trended.sum():,.0f} over premium of {used_up.sum():,.0f} give an expected loss "
            f"ratio of {elr:.2%}.",
            table(
                "elr",
                "Expected loss ratio",
                years,
                number("reported", "Reported", data.reported),
                number("trend", "Trend factor", trend, 3),
                number("trended", "Trended", trended),
                number("cdf", "Factor to ultimate", cdf, 3),
                number("used_up", "Premium in the ratio", used_up),
            ),
            [GUIDELINE.at("Expected loss ratio")],
        )
        run.step(
            f"Loss ratio times premium times the unreported share gives IBNR of {ibnr.sum():,.0f}.",
            table(
                "ibnr",
                "IBNR",
                years,
                percent("elr", "Loss ratio", by_year, 2),
                percent("unreported", "Unreported", unreported, 2),
                number("ibnr", "IBNR", ibnr),
                number("ultimate", "Ultimate", data.reported + ibnr),
            ),
            [GUIDELINE.at("IBNR")],
        )
    return {"elr": 100 * elr, "ibnr": float(ibnr.sum())}


def condition(data: Book) -> Condition | None:
    footnote = data.net or data.gross
    if footnote is None:
        return None
    rows = np.flatnonzero(data.cession)
    evidence = Evidence("notes", quote=footnote.quote), cells_at("cessions", rows, "share", "premium")
    jump = f"Loss ratios jump from {data.years[rows[0]]}, when a {data.cession[-1]:.0%} quota share began"
    if data.net:
        return Condition(
            "premium_net", f"{jump}, because premium is net of it and losses are gross.", evidence
        )
    return Condition(
        "experience_worsened", f"{jump}, but both columns are gross: the jump is real.", evidence
    )


def reconcile(data: Book) -> Iterator[str]:
    if (data.paid > data.reported).any():
        yield "Paid losses exceed reported losses."
    gross = data.premium + (data.ceded_premium if data.net else 0)
    if np.abs(gross * data.cession - data.ceded_premium).max() > 1:
        yield "Ceded premium is not the stated share of gross premium."
