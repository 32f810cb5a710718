"""The errors, scenarios and form."""

from task_packs.model.forms import Grid, Tolerance
from task_packs.tasks.actuarial.frame.figures import Fields
from task_packs.tasks.actuarial.frame.parts import Error, Scenario
from task_packs.tasks.actuarial.frame.task import CheckTask
from task_packs.tasks.actuarial.ratemaking.on_level import method, simulation
from task_packs.tasks.actuarial.ratemaking.on_level.method import Book

_ANY = ("written_basis_weights", "wrong_policy_term", "changes_added", "latest_change_omitted")


class OnLevel(CheckTask[Book]):
    id = "PRC-02"
    title = "On-level earned premium"
    area = "Ratemaking"
    minutes = {1: 7, 2: 14, 3: 18}  # noqa: RUF012
    errors = (
        Error(
            "written_basis_weights",
            "Written-basis weights",
            "Every change is applied to all premium earned from its effective date.",
            "the premium with every change taking effect at once",
        ),
        Error(
            "wrong_policy_term",
            "Wrong policy term",
            "Six-month policies are treated as annual, or annual ones as six-month.",
            "the premium for the other policy term",
        ),
        Error(
            "changes_added",
            "Changes added",
            "Each rate level is 1 plus the sum of its changes, with no compounding.",
            "the premium with the changes added, not compounded",
        ),
        Error(
            "latest_change_omitted",
            "Latest change omitted",
            "The last change in the log is left out altogether.",
            "the premium without the latest change",
        ),
        Error(
            "in_force_change_as_renewal",
            "In-force change at renewal",
            "A change that applied to policies in force is treated as applying at renewal.",
            "the premium with the mid-term change applied at renewal",
        ),
    )
    scenarios = (
        Scenario(1, _ANY),
        Scenario(2, _ANY),
        Scenario(
            3,
            (*_ANY, "in_force_change_as_renewal"),
            "applied_in_force",
            "Law change applied mid-term",
            "trap",
        ),
        Scenario(3, _ANY, "applied_at_renewal", "Law change applied at renewal", "decoy"),
    )
    direct = "in_force_change_as_renewal"
    overcorrection = "law_as_in_force"
    overcorrection_gives = "the premium with the change of law applied mid-term, though it was not"
    readings = {"days": "Counting in days"}  # noqa: RUF012
    presented_title = "Presented premium"
    row_title = "Calendar year"
    totalled = True

    simulate = staticmethod(simulation.simulate)
    read = staticmethod(method.read)
    condition = staticmethod(method.condition)
    reconcile = staticmethod(method.reconcile)
    method = staticmethod(method.on_level)

    def fields(self, data: Book) -> Fields:
        premium = Grid(
            id="premium",
            label="On-level earned premium",
            rows=tuple(f"{year:.0f}" for year in data.years),
            columns=("Premium",),
            unit="$000",
            decimals=0,
            tolerance=Tolerance(0.001, 1),
        )
        return (premium,)

    def symptom(self, data: Book) -> float:
        return float(abs(data.changes[data.by_law]).sum())


TASKS = (OnLevel(),)
