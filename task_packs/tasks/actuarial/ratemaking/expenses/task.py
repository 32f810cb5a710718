"""The errors, scenarios and form."""

from task_packs.model.forms import Figure, Tolerance
from task_packs.tasks.actuarial.frame.figures import Fields
from task_packs.tasks.actuarial.frame.parts import Error, Figures, Scenario
from task_packs.tasks.actuarial.frame.task import CheckTask
from task_packs.tasks.actuarial.ratemaking.expenses import method, simulation
from task_packs.tasks.actuarial.ratemaking.expenses.method import Book

_LEVEL = ("profit_omitted", "lae_in_expenses", "general_all_fixed")
_GROWING = (*_LEVEL, "premium_bases_swapped")
# The variable expense ratio is not among them: beside it, an omitted profit would show at a glance.
_LABELS = {
    "fixed": "Fixed expense ratio",
    "variable_plr": "Variable permissible loss ratio",
    "total_plr": "Total permissible loss ratio",
}
_FIELDS = tuple(
    Figure(id=field, label=label, unit="%", decimals=2, tolerance=Tolerance(absolute=0.1))
    for field, label in _LABELS.items()
)


class Expenses(CheckTask[Book]):
    id = "PRC-05"
    title = "Permissible loss ratio and expense provision"
    area = "Ratemaking"
    minutes = {1: 6, 2: 10, 3: 14}  # noqa: RUF012
    errors = (
        Error(
            "premium_bases_swapped",
            "Premium bases swapped",
            "Earned premium is used wherever the guideline says written, and written where it says earned.",
            "the provisions with written and earned premium swapped",
        ),
        Error(
            "profit_omitted",
            "Profit omitted",
            "The profit provision is left out of both permissible loss ratios.",
            "the permissible loss ratios with no profit provision",
        ),
        Error(
            "lae_in_expenses",
            "Adjustment expense included",
            "Loss adjustment expense, over countrywide earned premium, is counted as a variable expense.",
            "the provisions with loss adjustment expense counted in",
        ),
        Error(
            "general_all_fixed",
            "General expense all fixed",
            "General expense is treated as wholly fixed, whatever its fixed share.",
            "the provisions with general expense wholly fixed",
        ),
        Error(
            "one_off_included",
            "One-off item included",
            "An item that will not recur is left in the expenses.",
            "the provisions with the non-recurring charge left in",
        ),
        Error(
            "recurring_cost_removed",
            "Recurring cost removed",
            "A cost that will continue is taken out as if it would not recur.",
            "the provisions with the continuing charge taken out",
        ),
    )
    scenarios = (
        Scenario(1, _LEVEL),
        Scenario(2, _GROWING),
        Scenario(3, (*_GROWING, "one_off_included"), "one_off_charge", "A finished system write-off", "trap"),
        Scenario(
            3, (*_GROWING, "recurring_cost_removed"), "recurring_charge", "A continuing system cost", "decoy"
        ),
    )
    direct = "one_off_included"
    overcorrection = "recurring_cost_removed"
    presented_title = "Presented provisions"

    simulate = staticmethod(simulation.simulate)
    read = staticmethod(method.read)
    condition = staticmethod(method.condition)
    reconcile = staticmethod(method.reconcile)
    method = staticmethod(method.provide)

    def fields(self, data: Book) -> Fields:
        return _FIELDS

    def plausible(self, data: Book, figures: Figures) -> bool:
        # Were right ones often under 10%, a second digit would mark the errors that add to it.
        return bool(figures["fixed"] >= 10)

    def symptom(self, data: Book) -> float:
        return float(data.general_ratios[-1] - data.general_ratios[:-1].mean())


TASKS = (Expenses(),)
