"""The errors, scenarios and form."""

from task_packs.model.forms import Figure, Tolerance
from task_packs.tasks.actuarial.frame.figures import Fields
from task_packs.tasks.actuarial.frame.parts import Error, Scenario
from task_packs.tasks.actuarial.frame.task import CheckTask
from task_packs.tasks.actuarial.ratemaking.deductibles import method, simulation
from task_packs.tasks.actuarial.ratemaking.deductibles.method import Book

_BANDED = ("large_claims_not_reduced", "ground_up_denominator")
_LISTED = (*_BANDED, "higher_deductibles_included", "trend_omitted")
_GROUND_UP = (*_LISTED, "deductible_added_twice")
_FIELDS = tuple(
    Figure(id=field, label=label, decimals=3, tolerance=Tolerance(absolute=0.002))
    for field, label in (("ler", "Loss elimination ratio"), ("relativity", "Deductible relativity"))
)


class Deductibles(CheckTask[Book]):
    id = "PRC-06"
    title = "Loss elimination ratio and deductible relativity"
    area = "Ratemaking"
    minutes = {1: 6, 2: 13, 3: 18}  # noqa: RUF012
    errors = (
        Error(
            "large_claims_not_reduced",
            "Large claims not reduced",
            "Only losses at or below the new deductible are eliminated; larger ones stay net of the base.",
            "the ratio with nothing eliminated from losses above the new deductible",
        ),
        Error(
            "ground_up_denominator",
            "Ground-up denominator",
            "The amount eliminated is divided by trended ground-up losses, not by losses net of the base.",
            "the ratio to ground-up losses",
        ),
        Error(
            "higher_deductibles_included",
            "Higher deductibles included",
            "The claims of every policy are used, whatever its deductible.",
            "the ratio on the claims of all policies",
        ),
        Error(
            "trend_omitted",
            "Trend omitted",
            "The right policies are used, but their losses are not trended.",
            "the ratio on untrended losses",
        ),
        Error(
            "net_read_as_ground_up",
            "Net read as ground-up",
            "Amounts that are net of the policy's deductible are used without adding it back.",
            "the ratio with net payments taken for ground-up losses",
        ),
        Error(
            "deductible_added_twice",
            "Deductible added twice",
            "The policy's deductible is added to amounts that are already ground-up.",
            "the ratio with the deductible added to ground-up losses",
        ),
    )
    scenarios = (
        Scenario(1, _BANDED),
        Scenario(2, _GROUND_UP),
        Scenario(
            3, (*_LISTED, "net_read_as_ground_up"), "amounts_net", "Amounts net of the deductible", "trap"
        ),
        Scenario(3, _GROUND_UP, "closed_unpaid", "Small losses closed without payment", "decoy"),
    )
    direct = "net_read_as_ground_up"
    overcorrection = "deductible_added_twice"
    presented_title = "Presented relativity"

    simulate = staticmethod(simulation.simulate)
    read = staticmethod(method.read)
    condition = staticmethod(method.condition)
    reconcile = staticmethod(method.reconcile)
    method = staticmethod(method.eliminate)

    def fields(self, data: Book) -> Fields:
        return _FIELDS

    def symptom(self, data: Book) -> float:
        return float((data.amounts < data.deductibles).mean())


TASKS = (Deductibles(),)
