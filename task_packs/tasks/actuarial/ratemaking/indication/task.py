"""The errors, scenarios and form."""

import numpy as np

from task_packs.model.forms import Figure, Tolerance
from task_packs.tasks.actuarial.frame.figures import Fields
from task_packs.tasks.actuarial.frame.parts import Error, Figures, Scenario
from task_packs.tasks.actuarial.frame.task import CheckTask
from task_packs.tasks.actuarial.ratemaking.indication import method, simulation
from task_packs.tasks.actuarial.ratemaking.indication.method import Book

_ANY = (
    "premium_not_on_level",
    "losses_trended_to_effective_date",
    "ulae_omitted",
    "fixed_expense_as_variable",
)
_FIELDS = tuple(
    Figure(id=field, label=label, unit="%", decimals=1, tolerance=Tolerance(absolute=0.2))
    for field, label in (("loss_ratio", "Projected loss ratio"), ("change", "Credibility-weighted change"))
)


class Indication(CheckTask[Book]):
    id = "PRC-04"
    title = "Overall rate indication by the loss ratio method"
    area = "Ratemaking"
    minutes = {1: 12, 2: 22, 3: 28}  # noqa: RUF012
    errors = (
        Error(
            "premium_not_on_level",
            "Premium not on level",
            "Earned premium is trended without the on-level factors.",
            "the indication without on-level factors",
        ),
        Error(
            "losses_trended_to_effective_date",
            "Losses trended to the effective date",
            "The loss trend stops at the effective date, short of the average accident date.",
            "the indication with losses trended only to the effective date",
        ),
        Error(
            "ulae_omitted",
            "ULAE omitted",
            "The ULAE load is not applied.",
            "the indication with no ULAE load",
        ),
        Error(
            "fixed_expense_as_variable",
            "Fixed expense as variable",
            "The fixed expense ratio is taken off the divisor, not added to the loss ratio.",
            "the indication with all expenses treated as variable",
        ),
        Error(
            "catastrophes_counted_twice",
            "Catastrophes counted twice",
            "Catastrophe losses are left in the experience, and the load is applied as well.",
            "the indication with catastrophe losses left in under the load",
        ),
        Error(
            "catastrophes_removed_twice",
            "Catastrophes removed twice",
            "The listed catastrophe losses are taken out of losses that already exclude them.",
            "the indication with catastrophe losses taken out a second time",
        ),
    )
    scenarios = (
        Scenario(1, _ANY),
        Scenario(2, _ANY),
        Scenario(
            3,
            (*_ANY, "catastrophes_counted_twice"),
            "catastrophes_included",
            "Losses include catastrophes",
            "trap",
        ),
        Scenario(
            3,
            (*_ANY, "catastrophes_removed_twice"),
            "catastrophes_excluded",
            "A poor year, with catastrophes already out",
            "decoy",
        ),
    )
    direct = "catastrophes_counted_twice"
    overcorrection = "catastrophes_removed_twice"
    readings = {"days": "Counting in days"}  # noqa: RUF012
    presented_title = "Presented indication"

    simulate = staticmethod(simulation.simulate)
    read = staticmethod(method.read)
    condition = staticmethod(method.condition)
    reconcile = staticmethod(method.reconcile)
    method = staticmethod(method.indicate)

    def fields(self, data: Book) -> Fields:
        return _FIELDS

    def plausible(self, data: Book, figures: Figures) -> bool:
        return bool(figures["loss_ratio"] < 99.9)

    def symptom(self, data: Book) -> float:
        return float(data.loss_ratios.max() / np.median(data.loss_ratios))


TASKS = (Indication(),)
