"""The errors, scenarios and form."""

from task_packs.model.forms import Grid, Tolerance
from task_packs.tasks.actuarial.frame.figures import Fields
from task_packs.tasks.actuarial.frame.parts import Error, Scenario
from task_packs.tasks.actuarial.frame.task import CheckTask
from task_packs.tasks.actuarial.ratemaking.territories import method, simulation
from task_packs.tasks.actuarial.ratemaking.territories.method import Book

_WEIGHTING = ("linear_credibility", "complement_not_normalised", "not_rebased", "credibility_ignored")
_CAPPED = (*_WEIGHTING, "large_claims_uncapped")
_ALL = (*_CAPPED, "class_mix_ignored")


class Territories(CheckTask[Book]):
    id = "PRC-01"
    title = "Territory relativities from experience"
    area = "Ratemaking"
    minutes = {1: 10, 2: 16, 3: 22}  # noqa: RUF012
    errors = (
        Error(
            "class_mix_ignored",
            "Class mix ignored",
            "Car-years are used throughout in place of adjusted exposure.",
            "the relativities with no adjustment for class mix",
        ),
        Error(
            "large_claims_uncapped",
            "Large claims uncapped",
            "Claims above the cap are left in at their full amount.",
            "the relativities on uncapped losses",
        ),
        Error(
            "linear_credibility",
            "Linear credibility",
            "Credibility is claims over 1,082, up to 1, with no square root.",
            "the relativities with no square root in the credibility",
        ),
        Error(
            "complement_not_normalised",
            "Complement not normalised",
            "The complement is the current relativity as it stands, not divided by the mean.",
            "the relativities with the current ones, undivided, as the complement",
        ),
        Error(
            "not_rebased",
            "Not rebased",
            "The weighted relativities are not divided by the base territory's.",
            "the weighted relativities before rebasing",
        ),
        Error(
            "credibility_ignored",
            "Credibility ignored",
            "Every territory's own experience is given full weight.",
            "the relativities with full credibility everywhere",
        ),
    )
    scenarios = (
        Scenario(1, _WEIGHTING),
        Scenario(2, _ALL),
        Scenario(3, _ALL, "young_drivers", "Young drivers explain a territory's losses", "trap"),
        Scenario(3, _CAPPED, "territory_worse", "A territory is really underpriced", "decoy"),
    )
    direct = "class_mix_ignored"
    presented_title = "Presented relativities"
    row_title = "Territory"

    simulate = staticmethod(simulation.simulate)
    read = staticmethod(method.read)
    condition = staticmethod(method.condition)
    reconcile = staticmethod(method.reconcile)
    method = staticmethod(method.relativities)

    def fields(self, data: Book) -> Fields:
        # The base is left out: anything but 1.000 there would name the error at a glance.
        relativities = Grid(
            id="relativities",
            label="Relativity",
            rows=tuple(name for at, name in enumerate(data.territories) if at != data.base),
            columns=("Relativity",),
            decimals=3,
            tolerance=Tolerance(absolute=0.005),
        )
        return (relativities,)

    def symptom(self, data: Book) -> float:
        return float(data.above_current.max())


TASKS = (Territories(),)
