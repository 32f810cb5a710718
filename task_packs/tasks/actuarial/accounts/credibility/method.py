"""Bühlmann-Straub credibility."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from task_packs.tasks.actuarial.frame.parts import Figures, Run
from task_packs.tasks.kit.rounding import Floats
from task_packs.tasks.kit.tables import Papers, number, table, text
from task_packs.tasks.kit.wording import Guideline, Phrasings, Statement

GUIDELINE = Guideline("UW-02")
PHRASINGS = Phrasings("UW-02")


@dataclass(frozen=True)
class Group:
    accounts: tuple[str, ...]
    years: tuple[str, ...]
    exposure: Floats
    losses: Floats
    given: tuple[float, float] | None = None
    """The EPV and VHM, where the item supplies them."""
    elsewhere: Statement | None = None
    in_force: Statement | None = None

    def cells(self, note: Statement | None) -> NDArray[np.bool_]:
        """The two account-years that a note speaks of."""
        found = np.zeros(self.losses.shape, bool)
        if note:
            years = [self.years.index(f"{note.blanks[end]:.0f}") for end in ("first", "second")]
            found[self.accounts.index(note.blanks["account"]), years] = True
        return found


def variance_components(costs: Floats, weights: Floats, *, corrected: bool = True) -> tuple[float, float]:
    """The EPV and VHM of costs by account and year. A year with no weight is omitted."""
    sizes = weights.sum(axis=1)
    means, total = (weights * costs).sum(axis=1) / sizes, sizes.sum()
    epv = (weights * (costs - means[:, None]) ** 2).sum() / (np.count_nonzero(weights) - len(sizes))
    between = sizes @ (means - sizes @ means / total) ** 2 - (len(sizes) - 1) * epv * corrected
    return float(epv), float(between / (total - sizes @ sizes / total))


def read(papers: Papers) -> Group:
    years = tuple(column.id for column in papers.table("losses").columns[1:])
    exposure, losses = (
        np.column_stack([papers.figures(name, year) for year in years]) for name in ("exposure", "losses")
    )
    given = None
    if "variances" in papers:
        given = float(papers.figures("variances", "epv")[0]), float(papers.figures("variances", "vhm")[0])
    notes = (PHRASINGS.stated(papers.prose("notes"), fact) for fact in ("elsewhere", "in_force"))
    return Group(papers.labels("losses", "account"), years, exposure, losses, given, *notes)


def loss_costs(data: Group, run: Run) -> Figures:
    omitted = data.cells(None if "uninsured_years_as_zero" in run else data.elsewhere)
    if "claim_free_years_dropped" in run:
        omitted = data.losses == 0
    weights = np.where(omitted, 0.0, 1.0 if "years_as_weights" in run else data.exposure)
    costs = run.rounded(data.losses / data.exposure, 0)
    sizes = weights.sum(axis=1)
    means = run.rounded((weights * costs).sum(axis=1) / sizes, 0)
    epv, vhm = data.given or variance_components(costs, weights, corrected="vhm_uncorrected" not in run)
    # An error can take the estimate below zero, where no account has any credibility.
    vhm = max(vhm, 1e-6)
    k = vhm / epv if "k_inverted" in run else epv / vhm
    z = run.rounded(sizes / (sizes + k), 4)
    complement = float(np.average(means, weights=sizes if "exposure_weighted_complement" in run else z))
    blended = z * means + (1 - z) * run.rounded(complement, 0)
    if run.shown:
        accounts = text("account", "Account", data.accounts)
        shown = np.where(omitted, np.nan, costs)
        run.step(
            f"Loss per vehicle-year, with {omitted.sum() or 'no'} account-years left out.",
            table(
                "costs",
                "Loss per vehicle-year",
                accounts,
                *(number(year, year, shown[:, at]) for at, year in enumerate(data.years)),
            ),
            [GUIDELINE.at("Years that count")],
        )
        run.step(
            f"The EPV is {epv:,.0f} and the VHM is {vhm:,.0f}, so K is {k:,.6g}.",
            evidence=map(GUIDELINE.at, ("Process variance", "Variance between accounts")),
        )
        run.step(
            f"Each account's mean is blended with a complement of ${complement:,.0f}.",
            table(
                "blend",
                "Loss costs",
                accounts,
                number("weight", "Weight", sizes),
                number("mean", "Account mean, $", means),
                number("z", "Credibility", z, 4),
                number("cost", "Loss cost, $", blended),
            ),
            map(GUIDELINE.at, ("Credibility", "Loss cost")),
        )
    return {"loss_cost": blended}
