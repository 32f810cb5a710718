"""A quota share's loss-sensitive terms, applied scenario by scenario."""

from dataclasses import dataclass

import numpy as np

from task_packs.tasks.actuarial.frame.parts import Figures, Run
from task_packs.tasks.actuarial.reinsurance.layers import in_layer
from task_packs.tasks.kit.rounding import Floats
from task_packs.tasks.kit.tables import Papers, percent, table
from task_packs.tasks.kit.wording import Guideline, Phrasings, Statement

GUIDELINE = Guideline("REI-02")
PHRASINGS = Phrasings("REI-02")


@dataclass(frozen=True)
class Treaty:
    year: int
    ceded_premium: float
    """In thousands."""
    loss_ratio: Floats
    probability: Floats
    slide_at: Floats
    """Rising loss ratios."""
    slide: Floats
    cap: float = np.inf
    corridor: Statement | None = None
    amendment: Statement | None = None

    @property
    def amended(self) -> bool:
        return self.amendment is not None and self.amendment.blanks["year"] <= self.year


def read(papers: Papers) -> Treaty:
    slip, corridor, cap = (
        PHRASINGS.stated(papers.prose("slip"), fact) for fact in ("slip", "corridor", "cap")
    )
    assert slip
    return Treaty(
        year=int(papers.figures("premium", "year")[-1]),
        ceded_premium=float(papers.figures("premium", "premium")[-1] * slip.blanks["cession"]),
        loss_ratio=papers.figures("scenarios", "loss_ratio"),
        probability=papers.figures("scenarios", "probability"),
        slide_at=papers.figures("slide", "loss_ratio"),
        slide=papers.figures("slide", "commission"),
        cap=cap.blanks["cap"] if cap else np.inf,
        corridor=corridor,
        amendment=PHRASINGS.stated(papers.prose("endorsements"), "amendment"),
    )


def expected_cost(data: Treaty, run: Run) -> Figures:
    amended = "endorsement_missed" not in run if data.amended else "endorsement_applied_early" in run
    corridor = None if "corridor_ignored" in run else (amended and data.amendment) or data.corridor
    gross, weights = data.loss_ratio, data.probability
    if "terms_at_mean_loss_ratio" in run:
        gross, weights = np.array([gross @ weights]), np.ones(1)
    kept, said = np.zeros(len(gross)), "No corridor is applied."
    if corridor:
        share, bottom, top = (corridor.blanks[name] for name in ("share", "bottom", "top"))
        kept = share * in_layer(gross, bottom, top - bottom)
        source = "endorsement" if corridor is data.amendment else "slip"
        said = (
            f"The corridor is the {source}'s: the company keeps {share:.0%} from {bottom:.1%} to {top:.1%}."
        )
    reinsurers = run.rounded(np.minimum(gross - kept, np.inf if "cap_ignored" in run else data.cap), 4)
    commission = np.interp(reinsurers, data.slide_at, data.slide)
    if "slide_not_bounded" in run:
        slopes = np.diff(data.slide) / np.diff(data.slide_at)
        commission += slopes[0] * np.minimum(reinsurers - data.slide_at[0], 0)
        commission += slopes[-1] * np.maximum(reinsurers - data.slide_at[-1], 0)
    commission = run.rounded(commission, 4)
    rate, loss_ratio = (run.rounded(float(each @ weights), 4) for each in (commission, reinsurers))
    cost = data.ceded_premium * (1 - rate - loss_ratio)
    if run.shown:
        run.step(said, evidence=[GUIDELINE.at("Terms in force")])
        run.step(
            f"Expected commission is {rate:.2%} and the reinsurer's loss ratio {loss_ratio:.2%}.",
            table(
                "terms",
                "The terms in each scenario",
                percent("gross", "Gross loss ratio", gross),
                percent("probability", "Probability", weights),
                percent("kept", "Kept in the corridor", kept, 2),
                percent("reinsurers", "Reinsurer's loss ratio", reinsurers, 2),
                percent("commission", "Commission", commission, 2),
            ),
            map(GUIDELINE.at, ("Corridor", "Cap", "Commission")),
        )
        run.step(
            f"That leaves the reinsurer {1 - rate - loss_ratio:.2%} of ceded premium of "
            f"${round(data.ceded_premium) * 1000:,}: a cost of ${round(cost) * 1000:,}.",
            evidence=[GUIDELINE.at("Cost")],
        )
    return {"commission": rate * 100, "cost": cost}
