"""Experience rating of one account."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from task_packs.tasks.actuarial.frame.parts import Figures, Run
from task_packs.tasks.kit.rounding import Floats
from task_packs.tasks.kit.tables import Papers, number, plain, table, text
from task_packs.tasks.kit.wording import Guideline, Phrasings, Statement

GUIDELINE = Guideline("UW-01")
PHRASINGS = Phrasings("UW-01")


@dataclass(frozen=True)
class Account:
    terms: dict[str, Any]
    """The guideline's parameters."""
    years: Floats
    vehicles: Floats
    """A row for each experience year and then the expiring one; a column for each location."""
    cdf: Floats
    claim_year: NDArray[np.intp]
    claim_location: NDArray[np.intp]
    incurred: Floats
    paid_and_reserved: Floats
    locations: tuple[str, ...]
    projected: Floats
    sold: NDArray[np.bool_]
    quoted_year: int
    quoted: float
    commission: float
    restructured: Statement | None

    @property
    def named(self) -> int:
        """The location that the broker calls restructured."""
        assert self.restructured
        return self.locations.index(self.restructured.blanks["depot"])


def read(papers: Papers) -> Account:
    locations, years = papers.labels("schedule", "location"), papers.figures("development", "year")
    return Account(
        terms=GUIDELINE.parameters(papers.prose("guideline")),
        years=years,
        vehicles=np.column_stack(
            [papers.figures("exposure", f"location_{n}") for n in range(len(locations))]
        ),
        cdf=papers.figures("development", "capped"),
        claim_year=np.searchsorted(years, papers.figures("losses", "year")),
        claim_location=np.array([locations.index(name) for name in papers.labels("losses", "location")]),
        incurred=papers.figures("losses", "incurred"),
        paid_and_reserved=papers.figures("losses", "paid") + papers.figures("losses", "reserve"),
        locations=locations,
        projected=papers.figures("schedule", "vehicles"),
        sold=np.array([status.startswith("Sold") for status in papers.labels("schedule", "status")]),
        quoted_year=int(papers.labels("quote", "effective")[0][:4]),
        quoted=float(papers.figures("quote", "premium")[0]),
        commission=float(papers.figures("quote", "commission")[0]),
        restructured=PHRASINGS.stated(papers.prose("letter"), "restructured"),
    )


def price_account(data: Account, run: Run) -> Figures:
    terms, cap = data.terms, data.terms["cap"]
    kept = ~data.sold | ("sold_operation_kept" in run)
    if "continuing_operation_removed" in run and data.restructured:
        kept[data.named] = False
    trend = run.rounded((1 + terms["trend"]) ** (data.quoted_year - data.years))
    if "capped_before_trend" in run:
        capped = np.minimum(data.incurred, cap) * trend[data.claim_year]
    else:
        capped = np.minimum(data.incurred * trend[data.claim_year], cap)
    losses = np.bincount(data.claim_year, capped * kept[data.claim_location], len(data.years))
    vehicles = data.vehicles @ kept
    cdf = np.ones_like(data.cdf) if "losses_undeveloped" in run else data.cdf
    used_up = run.rounded(vehicles[:-1] / cdf, 1)
    exposure = float(used_up.sum())
    experience = run.rounded(float(losses.sum()) / exposure, 0)
    z = run.rounded(exposure / (exposure + terms["k"]), 4)
    rate = run.rounded(z * experience + (1 - z) * terms["manual"], 0)
    fleet = vehicles[-1] if "expiring_exposure_used" in run else data.projected.sum()
    loss = rate * fleet * terms["limit_factor"]
    cost, load = loss * terms["lae"] + terms["fixed"], data.commission + terms["variable"] + terms["profit"]
    premium = float(cost * (1 + load) if "expenses_as_markup" in run else cost / (1 - load))
    if run.shown:
        left_out = " and ".join(np.array(data.locations)[~kept])
        run.step(
            (
                f"{left_out} is left out, losses and vehicles alike. "
                if left_out
                else "Every location counts. "
            )
            + f"Capped losses of ${losses.sum():,.0f} over {exposure:,.1f} used-up vehicle-years give an "
            f"experience rate of ${experience:,.0f}.",
            table(
                "experience",
                "Experience rate",
                plain("year", "Policy year", data.years),
                number("trend", "Trend factor", trend, 3),
                number("losses", "Trended and capped losses, $", losses),
                number("vehicles", "Vehicles", vehicles[:-1]),
                number("cdf", "Factor to ultimate", cdf, 3),
                number("used_up", "Used-up vehicles", used_up, 1),
            ),
            map(GUIDELINE.at, ("Operations", "Trend and cap", "Experience rate")),
        )
        run.step(
            f"Credibility is {z:.4f}. Blended with the manual ${terms['manual']:,.0f}, the rate is "
            f"${rate:,.0f} a vehicle.",
            evidence=[GUIDELINE.at("Credibility")],
        )
        lines = {
            f"Capped loss on {fleet:,.0f} vehicles": rate * fleet,
            f"At the policy limit, × {terms['limit_factor']:.2f}": loss,
            f"With adjustment expense, × {terms['lae']:.2f}": loss * terms["lae"],
            "With fixed expense": cost,
            f"With commission, variable expense and profit of {load:.1%}": premium,
        }
        run.step(
            f"The technical premium is ${premium:,.0f}; the quote is {data.quoted / premium:.3f} of it.",
            table(
                "premium",
                "Technical premium",
                text("step", "Step", lines),
                number("amount", "Amount, $", list(lines.values())),
            ),
            [GUIDELINE.at("Technical premium")],
        )
    return {"premium": premium, "adequacy": data.quoted / premium}
