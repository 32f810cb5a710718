"""Simulated years, taken through the reinsurance programme and ranked."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from task_packs.tasks.actuarial.frame.parts import Figures, Run
from task_packs.tasks.actuarial.reinsurance.layers import by_year, in_layer
from task_packs.tasks.kit.rounding import Floats
from task_packs.tasks.kit.tables import Papers, number, plain, table
from task_packs.tasks.kit.wording import Guideline, Phrasings, Statement

GUIDELINE = Guideline("CAP-01")
PHRASINGS = Phrasings("CAP-01")
TIMES = ("once", "twice", "three times")


@dataclass(frozen=True)
class Cover:
    retention: float
    limit: float
    placed: float

    def recovery(self, losses: Floats) -> Floats:
        return in_layer(losses, self.retention, self.limit) * self.placed


@dataclass(frozen=True)
class Years:
    """Money is in thousands."""

    level: float
    attritional: Floats
    claim_year: NDArray[np.intp]
    """Counted from 0."""
    claims: Floats
    per_claim: Cover
    stop_loss: Cover | None = None
    limited: Statement | None = None
    unlimited: Statement | None = None

    @property
    def annual_limit(self) -> float:
        """What the reinstatements that the wording counts come to, whether or not more follow."""
        clause = self.limited or self.unlimited
        return self.per_claim.limit * (2 + TIMES.index(clause.blanks["times"])) if clause else np.inf

    @property
    def in_layer(self) -> Floats:
        """Each year's recoveries from the per-claim cover, before any annual limit."""
        return by_year(self.claim_year, self.per_claim.recovery(self.claims), len(self.attritional))


def read(papers: Papers) -> Years:
    terms = zip(
        *(papers.figures("programme", name).tolist() for name in ("retention", "limit", "placed")),
        strict=True,
    )
    per_claim, *stop_loss = (Cover(*each) for each in terms)
    return Years(
        GUIDELINE.parameters(papers.prose("guideline"))["level"],
        papers.figures("attritional", "loss"),
        papers.figures("claims", "year").astype(np.intp) - 1,
        papers.figures("claims", "loss"),
        per_claim,
        stop_loss[0] if stop_loss else None,
        PHRASINGS.stated(papers.prose("wording"), "limited"),
        PHRASINGS.stated(papers.prose("wording"), "unlimited"),
    )


def tail_years(losses: Floats, level: float) -> NDArray[np.intp]:
    """The first year whose rank reaches the level, which gives the VaR, and then each worse one."""
    rank = int(np.ceil(round(level * len(losses), 9)))
    tail = np.flatnonzero(losses >= np.partition(losses, rank - 1)[rank - 1])
    return tail[np.argsort(losses[tail], kind="stable")][rank - 1 - len(losses) :]


def tail_measures(data: Years, run: Run) -> Figures:
    reinsured, apart = "gross_not_retained" not in run, "component_measures_added" in run
    capped = "annual_limit_ignored" not in run if data.limited else "annual_limit_misapplied" in run
    cap = data.annual_limit if capped else np.inf
    attritional, large = data.attritional, by_year(data.claim_year, data.claims, len(data.attritional))
    recovered = np.minimum(data.in_layer, cap) * reinsured
    if apart:
        # Adding the measures is the same as pairing the two kinds of loss rank by rank.
        order = np.argsort(large - recovered, kind="stable")
        attritional, large, recovered = np.sort(attritional), large[order], recovered[order]
    gross = attritional + large
    subject, stopped = gross - recovered, np.zeros(len(gross))
    if data.stop_loss and reinsured:
        stopped = run.rounded(
            data.stop_loss.recovery(gross if "covers_in_wrong_order" in run else subject), 0
        )
    retained = subject - stopped
    tail = tail_years(gross if "ranked_by_gross" in run else retained, data.level)
    var, tvar = float(retained[tail[0]]), float(retained[tail[1:]].mean())
    if run.shown:
        if not reinsured:
            run.step("No recoveries are taken.")
        elif cap < np.inf:
            said = f"Per-claim recoveries stop at ${round(cap) * 1000:,} a year"
            run.step(
                f"{said}, which cuts {(data.in_layer > cap).sum()} years.",
                evidence=[GUIDELINE.at("Per-claim cover")],
            )
        else:
            run.step("Per-claim recoveries have no annual limit.", evidence=[GUIDELINE.at("Per-claim cover")])
        worst = tail[::-1]
        run.step(
            ("Attritional and large losses are ranked apart, and paired by rank. " if apart else "")
            + f"Ranked by {'gross' if 'ranked_by_gross' in run else 'retained'} loss, the last row gives a "
            f"VaR of ${round(var) * 1000:,}. The {len(tail) - 1} rows above it average "
            f"${round(tvar) * 1000:,}, the TVaR.",
            table(
                "tail",
                "The worst years",
                plain("rank", "Rank", len(gross) - np.arange(len(tail))),
                *([] if apart else [plain("year", "Year", worst + 1)]),
                number("attritional", "Attritional", attritional[worst]),
                number("large", "Large claims", large[worst]),
                number("recovered", "Per-claim recovery", recovered[worst]),
                number("subject", "Subject loss", subject[worst]),
                *([number("stopped", "Stop loss recovery", stopped[worst])] if data.stop_loss else []),
                number("retained", "Retained", retained[worst]),
                note="$000",
            ),
            map(GUIDELINE.at, ("Subject loss", "Stop loss", "VaR", "TVaR")),
        )
    return {"var": var, "tvar": tvar}
