"""The conditions, slips and form."""

from collections.abc import Iterator

import numpy as np

from task_packs.model.forms import Answer, Choice, Option
from task_packs.tasks.actuarial.find_frame.parts import location
from task_packs.tasks.actuarial.find_frame.task import FindTask
from task_packs.tasks.actuarial.ratemaking.segmentation import method, simulation
from task_packs.tasks.actuarial.ratemaking.segmentation.method import Cells


class Segmentation(FindTask[Cells]):
    id = "PRC-07"
    title = "Frequency segmentation review for a personal auto plan"
    area = "Ratemaking"
    minutes = {1: 8, 2: 20, 3: 28}  # noqa: RUF012
    conditions = (
        Option("factor_misstated", "Factor misstated", "One level of a rated variable has the wrong factor."),
        Option(
            "variable_omitted", "Variable omitted", "One level of an unrated variable departs from the plan."
        ),
        Option(
            "interaction_missed",
            "Interaction missed",
            "A pair of levels departs from the product of its factors.",
        ),
        Option(
            "exposure_misrecorded",
            "Exposure misrecorded",
            "One level's exposure is in policy terms, not car-years.",
        ),
    )
    plantable = {  # noqa: RUF012
        1: ("factor_misstated",),
        2: tuple(condition.id for condition in conditions),
        3: simulation.BEHIND_A_PROXY,
    }
    decoy_label = "High ratio in a thin segment"
    slips = {  # noqa: RUF012
        "worst_one_way": "blaming the worst ratio in the one-way report",
        "pairs_untested": "a review of single levels only",
        "not_rebalanced": "a review that does not rebalance expected claims",
        "sources_ignored": "a review that does not read the exposure sources",
    }
    direct = overcorrection = "worst_one_way"

    simulate = staticmethod(simulation.simulate)
    read = staticmethod(method.read)
    symptom = staticmethod(method.worst_ratio)
    innocent_cause = staticmethod(method.why_no_misfit)
    method = staticmethod(method.review_plan)

    def locations(self, data: Cells) -> tuple[Choice, ...]:
        return (
            location("level", "Variable and level", data.levels, self.conditions),
            location("second_level", "Second variable and level", data.levels, ["interaction_missed"]),
        )

    def alternatives(self, answer: Answer) -> tuple[Answer, ...]:
        if "second_level" not in answer:
            return ()
        return (answer | {"level": answer["second_level"], "second_level": answer["level"]},)

    def reconcile(self, data: Cells) -> Iterator[str]:
        rated = len(data.factors)
        factors = np.append(data.factors, np.ones(len(data.levels) - rated))
        planned = data.exposure * data.base * factors[data.codes].prod(axis=0)
        if np.abs(planned - data.expected).max() > 0.0051:
            yield "Expected claims are not exposure times the plan's frequency."
        if (data.claims[:rated] != data.reported).any():
            yield "The one-way report does not foot to the cells."


TASKS = (Segmentation(),)
