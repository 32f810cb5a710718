"""The errors, scenarios and gates."""

from collections.abc import Iterator

import numpy as np

from task_packs.model.forms import Figure, Tolerance
from task_packs.model.places import Evidence
from task_packs.tasks.actuarial.frame.figures import Fields
from task_packs.tasks.actuarial.frame.parts import Condition, Error, Figures, Run, Scenario
from task_packs.tasks.actuarial.frame.task import CheckTask
from task_packs.tasks.actuarial.reinsurance.quota_share.method import Treaty, expected_cost, read
from task_packs.tasks.actuarial.reinsurance.quota_share.simulation import simulate
from task_packs.tasks.kit.rounding import half_up

_SLIDE = ("terms_at_mean_loss_ratio", "slide_not_bounded")
_FULL = (*_SLIDE, "corridor_ignored", "cap_ignored")


class QuotaShareCost(CheckTask[Treaty]):
    id = "REI-02"
    title = "Expected cost of a quota share"
    area = "Catastrophe, capital and reinsurance"
    minutes = {1: 8, 2: 15, 3: 20}  # noqa: RUF012
    errors = (
        Error(
            "terms_at_mean_loss_ratio",
            "Terms at the mean loss ratio",
            "The terms are applied once, to the expected gross loss ratio, not to each scenario.",
            "the terms applied to the mean loss ratio",
        ),
        Error(
            "slide_not_bounded",
            "Slide not bounded",
            "Commission goes on sliding beyond the first and last points, at the nearest slope.",
            "the commission with no minimum or maximum",
        ),
        Error(
            "corridor_ignored",
            "Corridor ignored",
            "No loss corridor is applied.",
            "the cost with no loss corridor",
        ),
        Error(
            "cap_ignored",
            "Cap ignored",
            "The reinsurer's loss ratio is not capped.",
            "the cost with no loss ratio cap",
        ),
        Error(
            "endorsement_missed",
            "Endorsement missed",
            "The slip's terms are used, although an endorsement changes them for this treaty year.",
            "the cost on the slip's terms before the endorsement",
        ),
        Error(
            "endorsement_applied_early",
            "Endorsement applied early",
            "An endorsement's terms are used, although they start in a later treaty year.",
            "the cost on the next treaty year's terms",
        ),
    )
    scenarios = (
        Scenario(1, _SLIDE),
        Scenario(2, _FULL),
        Scenario(3, (*_FULL, "endorsement_missed"), "corridor_amended", "Corridor changed this year", "trap"),
        Scenario(
            3, (*_FULL, "endorsement_applied_early"), "amended_later", "Corridor changes next year", "decoy"
        ),
    )
    direct = "endorsement_missed"
    overcorrection = "endorsement_applied_early"

    simulate = staticmethod(simulate)
    read = staticmethod(read)
    method = staticmethod(expected_cost)

    def fields(self, data: Treaty) -> Fields:
        # The cost can be near zero, so its tolerance is a share of ceded premium.
        of_premium = Tolerance(absolute=half_up(data.ceded_premium * 0.0005))
        points = Tolerance(absolute=0.05)
        return (
            Figure(id="commission", label="Expected commission", unit="%", decimals=2, tolerance=points),
            Figure(id="cost", label="Expected cost", unit="$000", decimals=0, tolerance=of_premium),
        )

    def condition(self, data: Treaty) -> Condition | None:
        if data.amendment is None:
            return None
        evidence = (Evidence("endorsements", quote=data.amendment.quote),)
        said = f"An endorsement changes the corridor from {data.amendment.blanks['year']:.0f}"
        if data.amended:
            return Condition("corridor_amended", f"{said}, the treaty year being costed.", evidence)
        return Condition("amended_later", f"{said}, a year after the one being costed.", evidence)

    def reconcile(self, data: Treaty) -> Iterator[str]:
        if abs(data.probability.sum() - 1) > 1e-9:
            yield "The probabilities do not sum to 1."
        if (np.diff(data.slide_at) <= 0).any() or (np.diff(data.slide) >= 0).any():
            yield "The commission does not fall as the loss ratio rises."

    def symptom(self, data: Treaty) -> float:
        """What the endorsement is worth, as a share of ceded premium."""
        other_year = expected_cost(data, Run.of(self.direct, self.overcorrection))
        return abs(float(other_year["cost"] - expected_cost(data, Run())["cost"])) / data.ceded_premium

    def plausible(self, data: Treaty, figures: Figures) -> bool:
        return bool(figures["cost"] > 0 and data.slide[-1] < figures["commission"] / 100 < data.slide[0])


TASKS = (QuotaShareCost(),)
