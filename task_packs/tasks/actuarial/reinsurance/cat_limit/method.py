"""The occurrence exceedance curve of an event table, and the limit that it calls for."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from task_packs.tasks.actuarial.frame.parts import Figures, Run
from task_packs.tasks.kit.rounding import Floats
from task_packs.tasks.kit.tables import Papers, number, percent, table, text
from task_packs.tasks.kit.wording import Guideline, Phrasings, Statement

GUIDELINE = Guideline("REI-01")
PHRASINGS = Phrasings("REI-01")
STEP = 5
"""Limits are bought in multiples of this many million."""


@dataclass(frozen=True)
class Events:
    """Largest first. Money is in millions."""

    names: NDArray[np.str_]
    peril: NDArray[np.str_]
    rate: Floats
    loss: Floats
    period: float
    retention: float
    growth: float
    lae: float
    surge: float
    surge_on: Statement | None = None
    surge_off: Statement | None = None
    last_year: float | None = None

    @property
    def modelled_pml(self) -> float:
        return float(self.loss[pml_event(self.rate, 1 / self.period)])


def read(papers: Papers) -> Events:
    terms, statement = GUIDELINE.parameters(papers.prose("guideline")), papers.prose("appetite")
    appetite, last_year = PHRASINGS.stated(statement, "appetite"), PHRASINGS.stated(statement, "last_year")
    assert appetite
    loss = papers.figures("events", "loss") / 1000
    order = np.argsort(-loss, kind="stable")
    return Events(
        names=np.array(papers.labels("events", "event"))[order],
        peril=np.array(papers.labels("events", "peril"))[order],
        rate=papers.figures("events", "rate")[order],
        loss=loss[order],
        period=appetite.blanks["period"],
        retention=appetite.blanks["retention"],
        growth=float(papers.figures("plan", "planned")[-1] / papers.figures("plan", "modelled")[-1]),
        lae=terms["lae"],
        surge=terms["surge"],
        surge_on=PHRASINGS.stated(papers.prose("settings"), "surge_on"),
        surge_off=PHRASINGS.stated(papers.prose("settings"), "surge_off"),
        last_year=last_year.blanks["loss"] if last_year else None,
    )


def pml_event(rates: Floats, chance: float, *, as_chances: bool = False) -> int:
    """Of events in falling order of loss, the last that is exceeded with at most this chance a year."""
    allowed = chance if as_chances else -math.log1p(-chance)
    return min(int(rates.cumsum().searchsorted(allowed + 1e-12)), len(rates) - 1)


def limit_to_buy(data: Events, run: Run) -> Figures:
    surged = "surge_omitted" not in run if data.surge_off else "surge_counted_twice" in run
    loads = {
        "Growth": 1.0 if "growth_omitted" in run else run.rounded(data.growth, 4),
        "Adjustment expense": data.lae,
        "Demand surge": data.surge if surged else 1.0,
    }
    load = run.rounded(math.prod(loads.values()))
    added, largest = "peril_pmls_added" in run, "largest_peril_only" in run
    pools = [np.arange(len(data.loss))]
    if added or largest:
        pools = [np.flatnonzero(data.peril == peril) for peril in np.unique(data.peril)]
    # Rounded to four places, a chance a little over the limit looks to be on it.
    chance = 1 / data.period + 0.00005 * run.rounds
    places = [pml_event(data.rate[pool], chance, as_chances="rate_as_chance" in run) for pool in pools]
    losses = [float(data.loss[pool[at]]) for pool, at in zip(pools, places, strict=True)]
    modelled = max(losses) if largest else sum(losses)
    pml, retention = modelled * load, 0 if "retention_not_deducted" in run else data.retention
    limit = math.ceil(round((pml - retention) / STEP, 9)) * STEP
    if run.shown:
        run.step(
            f"Each event's loss is multiplied by {load:.4f}.",
            table(
                "loads",
                "Loads",
                text("load", "Load", loads),
                number("factor", "Factor", list(loads.values()), 4),
            ),
            map(GUIDELINE.at, ("Growth and expense", "Demand surge")),
        )
        for pool, at in zip(pools, places, strict=True):
            _show_curve(data, run, pool, at, load)
        taken = "" if len(pools) == 1 else "Taking the largest peril, " if largest else "Adding the perils, "
        run.step(
            f"{taken + 'the' if taken else 'The'} PML is ${pml:,.1f} million. Less ${retention:,.1f} million "
            f"retained, that is ${pml - retention:,.1f} million, which rounds up to ${limit:,} million.",
            evidence=[GUIDELINE.at("Limit")],
        )
    return {"pml": pml, "limit": float(limit)}


def _show_curve(data: Events, run: Run, pool: NDArray[np.intp], at: int, load: float) -> None:
    near = slice(max(at - 3, 0), at + 3)
    rows, above = pool[near], (data.rate[pool].cumsum() - data.rate[pool])[near]
    run.step(
        f"Among {len(pool)} events, {data.names[pool[at]]} is the smallest that is exceeded with a "
        f"chance of at most {1 / data.period:.2%} a year.",
        table(
            "curve",
            "Events near the return period",
            text("event", "Event", data.names[rows]),
            text("peril", "Peril", data.peril[rows]),
            number("loss", "Modelled loss, $m", data.loss[rows], 1),
            number("loaded", "Loaded loss, $m", data.loss[rows] * load, 1),
            number("above", "Rate of larger events", above, 6),
            percent("chance", "Chance of a larger event", -np.expm1(-above), 4),
        ),
        map(GUIDELINE.at, ("Exceedance", "PML")),
    )
