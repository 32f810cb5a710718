"""The conditions, slips and form."""

from collections.abc import Iterator

import numpy as np

from task_packs.model.forms import Choice, Option
from task_packs.tasks.actuarial.find_frame.parts import location
from task_packs.tasks.actuarial.find_frame.task import FindTask
from task_packs.tasks.actuarial.reserving.method_review import method, simulation
from task_packs.tasks.actuarial.reserving.method_review.method import (
    IMMATURE,
    LARGE,
    MATURE,
    PAID,
    REPORTED,
    Study,
)


class MethodReview(FindTask[Study]):
    id = "RSV-01"
    title = "Reserving method review for a liability book"
    area = "Reserving"
    minutes = {1: 10, 2: 20, 3: 28}  # noqa: RUF012
    conditions = (
        Option(
            IMMATURE,
            "Chain ladder on an immature year",
            "The chain ladder is used where the factor is above 2.00.",
        ),
        Option(
            MATURE,
            "Bornhuetter-Ferguson on a mature year",
            "That method is used where the factor is 2.00 or less.",
        ),
        Option(
            REPORTED,
            "Reported basis after a case change",
            "Reported losses are used though case adequacy has risen.",
        ),
        Option(PAID, "Paid basis without cause", "Paid losses are used though case adequacy has not risen."),
        Option(LARGE, "Large claim developed", "A claim above 25% of its year is developed with the rest."),
    )
    plantable = {1: (IMMATURE, MATURE), 2: (IMMATURE, MATURE, REPORTED, PAID, LARGE), 3: (REPORTED,)}  # noqa: RUF012
    decoy_label = "High links from late-reported claims"
    slips = {  # noqa: RUF012
        "sheet_basis_accepted": "a review that checks the sheet against the factors but not the basis",
        "links_as_case_change": "taking high reported links for a rise in case adequacy",
        "trend_ignored": "a test of case adequacy without the severity trend",
        "claims_unchecked": "a review that develops large claims with the rest",
    }
    direct = "sheet_basis_accepted"
    overcorrection = "links_as_case_change"
    readings = {"ratio_of_sums": "Pooling the three ages before dividing"}  # noqa: RUF012

    simulate = staticmethod(simulation.simulate)
    read = staticmethod(method.read)
    innocent_cause = staticmethod(method.why_reported_stands)
    method = staticmethod(method.review_sheet)

    def locations(self, data: Study) -> tuple[Choice, ...]:
        return (
            location(
                "segment", "Segment", (sheet.segment.name for sheet in data.selections), self.conditions
            ),
            location("year", "Accident year", data.years, (IMMATURE, MATURE, LARGE)),
        )

    def reconcile(self, data: Study) -> Iterator[str]:
        for sheet in data.selections:
            segment = sheet.segment
            yield from segment.triangles.faults()
            either = [segment.ultimates(sheet.basis, sheet.by_bf, carved=carved) for carved in (True, False)]
            if np.abs(either - sheet.ultimates).min(axis=0).max() > 0.51:
                yield f"An ultimate for {segment.name} does not follow from its stated basis and method."

    def symptom(self, data: Study) -> float:
        return max(sheet.segment.link_excess for sheet in data.selections)


TASKS = (MethodReview(),)
