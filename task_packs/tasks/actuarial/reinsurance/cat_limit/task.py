"""The errors, scenarios and gates."""

from collections.abc import Iterator
from types import MappingProxyType

from task_packs.model.forms import Figure, Tolerance
from task_packs.model.keys import Margin
from task_packs.model.places import Evidence
from task_packs.tasks.actuarial.frame.fairness import SIGNAL
from task_packs.tasks.actuarial.frame.figures import Fields
from task_packs.tasks.actuarial.frame.parts import Condition, Error, Figures, Run, Scenario, at_least
from task_packs.tasks.actuarial.frame.task import CheckTask
from task_packs.tasks.actuarial.reinsurance.cat_limit.method import STEP, Events, limit_to_buy, read
from task_packs.tasks.actuarial.reinsurance.cat_limit.simulation import simulate

_POOLED = ("peril_pmls_added", "largest_peril_only", "retention_not_deducted", "growth_omitted")
_CLEAR_OF_STEP = 0.25


class CatastropheLimit(CheckTask[Events]):
    id = "REI-01"
    title = "Catastrophe reinsurance limit to buy"
    area = "Catastrophe, capital and reinsurance"
    minutes = {1: 7, 2: 15, 3: 20}  # noqa: RUF012
    errors = (
        Error(
            "peril_pmls_added",
            "Perils' PMLs added",
            "A PML is found for each peril alone, and these are added.",
            "the sum of the perils' own PMLs",
        ),
        Error(
            "largest_peril_only",
            "Largest peril only",
            "A PML is found for each peril alone, and the largest is used.",
            "the PML of the largest peril alone",
        ),
        Error(
            "retention_not_deducted",
            "Retention not deducted",
            "The limit is the whole PML, rounded up.",
            "the limit with no retention taken off",
        ),
        Error(
            "growth_omitted",
            "Growth omitted",
            "Losses are not scaled to the planned insured value.",
            "the PML with no growth",
        ),
        Error(
            "surge_omitted",
            "Demand surge omitted",
            "The demand surge factor is left out, although the model's losses do not include surge.",
            "the PML with no demand surge",
        ),
        Error(
            "surge_counted_twice",
            "Demand surge counted twice",
            "The demand surge factor is applied, although the model's losses already include surge.",
            "the PML with demand surge counted twice",
        ),
    )
    scenarios = (
        Scenario(1, ("retention_not_deducted", "surge_counted_twice")),
        Scenario(2, (*_POOLED, "surge_counted_twice")),
        Scenario(3, (*_POOLED, "surge_omitted"), "surge_off", "Demand surge switched off", "trap"),
        Scenario(3, (*_POOLED, "surge_counted_twice"), "model_update", "A new model version", "decoy"),
    )
    direct = "surge_omitted"
    overcorrection = "surge_counted_twice"
    readings = MappingProxyType({"rate_as_chance": "Taking the summed rate as the chance"})

    simulate = staticmethod(simulate)
    read = staticmethod(read)
    method = staticmethod(limit_to_buy)

    def fields(self, data: Events) -> Fields:
        # Limits move in steps, so this is as good as exact, and it lets a miss be counted in tolerances.
        return (
            Figure(id="pml", label="PML", unit="$m", decimals=1, tolerance=Tolerance(0.002, 0.1)),
            Figure(id="limit", label="Limit", unit="$m", decimals=0, tolerance=Tolerance(absolute=0.1)),
        )

    def condition(self, data: Events) -> Condition | None:
        setting = data.surge_off or data.surge_on
        if data.last_year is None or setting is None:
            return None
        evidence = (Evidence("settings", quote=setting.quote),)
        said = f"The modelled loss is {self.symptom(data):.0%} below last year's"
        if data.surge_off:
            return Condition(
                "surge_off", f"{said}, and the settings show demand surge switched off.", evidence
            )
        return Condition(
            "model_update", f"{said} on a new model version; demand surge is included.", evidence
        )

    def reconcile(self, data: Events) -> Iterator[str]:
        if bool(data.surge_on) == bool(data.surge_off):
            yield "The settings do not say whether demand surge is included."
        if data.rate[0] * data.period >= 1:
            yield "The event table does not reach the return period."

    def symptom(self, data: Events) -> float:
        return 1 - data.modelled_pml / data.last_year if data.last_year else 0.0

    def gates(self, data: Events, scenario: Scenario) -> Iterator[Margin]:
        gap = _from_step(data, limit_to_buy(data, Run()))
        said = f"The unrounded limit is ${gap:.2f}m from a ${STEP}m step; ${_CLEAR_OF_STEP}m is required."
        yield at_least(SIGNAL, said, gap, _CLEAR_OF_STEP)

    def plausible(self, data: Events, figures: Figures) -> bool:
        """Wrong figures keep clear of a step too, or being near one would show them to be wrong."""
        sized = figures["limit"] >= 100 and figures["pml"] < 995
        return bool(sized and _from_step(data, figures) >= _CLEAR_OF_STEP)


def _from_step(data: Events, figures: Figures) -> float:
    past = float(figures["pml"] - data.retention) % STEP
    return min(past, STEP - past)


TASKS = (CatastropheLimit(),)
