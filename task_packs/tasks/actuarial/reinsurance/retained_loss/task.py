"""The errors, scenarios and gates."""

from collections.abc import Iterator

import numpy as np

from task_packs.model.forms import Figure, Tolerance
from task_packs.model.keys import Margin
from task_packs.model.places import Evidence
from task_packs.tasks.actuarial.frame.fairness import SIGNAL
from task_packs.tasks.actuarial.frame.figures import Fields
from task_packs.tasks.actuarial.frame.parts import Condition, Error, Figures, Scenario, at_least
from task_packs.tasks.actuarial.frame.task import CheckTask
from task_packs.tasks.actuarial.reinsurance.layers import by_year
from task_packs.tasks.actuarial.reinsurance.retained_loss.method import Years, read, tail_measures, tail_years
from task_packs.tasks.actuarial.reinsurance.retained_loss.simulation import simulate

_SMALL = ("gross_not_retained", "ranked_by_gross", "component_measures_added")
_FULL = (*_SMALL, "covers_in_wrong_order")


class RetainedLoss(CheckTask[Years]):
    id = "CAP-01"
    title = "VaR and TVaR of retained aggregate loss"
    area = "Catastrophe, capital and reinsurance"
    minutes = {1: 8, 2: 18, 3: 24}  # noqa: RUF012
    errors = (
        Error(
            "gross_not_retained",
            "Gross, not retained",
            "The measures are of gross loss, with no recovery from any cover.",
            "the measures of gross loss",
        ),
        Error(
            "covers_in_wrong_order",
            "Covers in the wrong order",
            "The stop loss recovery is measured on gross loss, and both recoveries are then deducted.",
            "the measures with the stop loss applied to gross loss",
        ),
        Error(
            "annual_limit_ignored",
            "Annual limit ignored",
            "The per-claim cover pays for every claim, although its reinstatements are limited.",
            "the measures with unlimited reinstatements",
        ),
        Error(
            "annual_limit_misapplied",
            "Annual limit misapplied",
            "Per-claim recoveries stop at the reinstatements that the wording counts, although more follow.",
            "the measures with an annual limit that the cover does not have",
        ),
        Error(
            "ranked_by_gross",
            "Ranked by gross",
            "Years are sorted by gross loss, and the retained losses are read off in that order.",
            "the retained losses of the worst gross years",
        ),
        Error(
            "component_measures_added",
            "Component measures added",
            "Attritional losses and net large claims are sorted separately and added rank by rank, before "
            "any stop loss.",
            "the sum of separate measures of attritional and large losses",
        ),
    )
    scenarios = (
        Scenario(1, _SMALL),
        Scenario(2, _FULL),
        Scenario(3, (*_FULL, "annual_limit_ignored"), "cover_exhausted", "Reinstatements run out", "trap"),
        Scenario(
            3, (*_FULL, "annual_limit_misapplied"), "cover_unlimited", "Unlimited reinstatements", "decoy"
        ),
    )
    direct = "annual_limit_ignored"
    overcorrection = "annual_limit_misapplied"

    simulate = staticmethod(simulate)
    read = staticmethod(read)
    method = staticmethod(tail_measures)

    def fields(self, data: Years) -> Fields:
        return tuple(
            Figure(id=label.lower(), label=label, unit="$000", decimals=0, tolerance=Tolerance(0.005, 1))
            for label in ("VaR", "TVaR")
        )

    def condition(self, data: Years) -> Condition | None:
        if (clause := data.limited or data.unlimited) is None:
            return None
        evidence = (Evidence("wording", quote=clause.quote),)
        years = (data.in_layer > data.annual_limit).sum()
        said = f"In {years} years the per-claim cover is asked for over ${round(data.annual_limit) * 1000:,}"
        if data.limited:
            return Condition(
                "cover_exhausted", f"{said}, where the wording ends its reinstatements.", evidence
            )
        return Condition("cover_unlimited", f"{said}, but the wording reinstates it without limit.", evidence)

    def reconcile(self, data: Years) -> Iterator[str]:
        if data.claim_year.max() >= len(data.attritional):
            yield "A large claim falls in a year that was not simulated."
        if round(data.level * len(data.attritional), 6) % 1:
            yield "The level does not fall on a whole year."

    def symptom(self, data: Years) -> float:
        return float((data.in_layer > data.annual_limit).mean())

    def gates(self, data: Years, scenario: Scenario) -> Iterator[Margin]:
        if cover := data.stop_loss:
            recovered = np.minimum(data.in_layer, data.annual_limit if data.limited else np.inf)
            subject = data.attritional + by_year(data.claim_year, data.claims, len(recovered)) - recovered
            above = subject[tail_years(subject, data.level)] - cover.retention
            inside = int(((above > 0) & (above < cover.limit)).sum())
            said = f"{inside} tail years fall inside the stop loss without exhausting it; 2 are required."
            yield at_least(SIGNAL, said, inside, 2)

    def plausible(self, data: Years, figures: Figures) -> bool:
        """A sixth digit would mark the measures of gross loss."""
        return bool(data.attritional.mean() < figures["var"] < figures["tvar"] < 99_999)


TASKS = (RetainedLoss(),)
