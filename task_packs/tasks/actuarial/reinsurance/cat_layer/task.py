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
from task_packs.tasks.actuarial.reinsurance.cat_layer.method import Layer, expected_ceded, read
from task_packs.tasks.actuarial.reinsurance.cat_layer.simulation import simulate

_SMALL = ("empty_years_dropped", "terms_on_annual_total")
_FULL = (*_SMALL, "annual_cap_ignored", "placed_share_ignored")


class CatastropheLayer(CheckTask[Layer]):
    id = "CAT-01"
    title = "Expected loss to a catastrophe layer"
    area = "Catastrophe, capital and reinsurance"
    minutes = {1: 7, 2: 13, 3: 18}  # noqa: RUF012
    errors = (
        Error(
            "empty_years_dropped",
            "Empty years dropped",
            "The average is over only those years that have a row in the table.",
            "the average over years that have an event",
        ),
        Error(
            "terms_on_annual_total",
            "Terms on the annual total",
            "The retention and the limit are applied once to each year's total, not to each event.",
            "the layer applied to each year's total",
        ),
        Error(
            "annual_cap_ignored",
            "Annual cap ignored",
            "The layer pays for every event in a year, however few reinstatements it has.",
            "the layer with unlimited reinstatements",
        ),
        Error(
            "placed_share_ignored",
            "Placed share ignored",
            "The loss is for the whole layer, not for the share that is placed.",
            "the loss to the whole layer",
        ),
        Error(
            "inuring_cover_ignored",
            "Inuring cover ignored",
            "Recoveries from a quota share that applies before the layer are not deducted.",
            "the layer on losses before the inuring quota share",
        ),
        Error(
            "non_inuring_cover_deducted",
            "Non-inuring cover deducted",
            "Recoveries from a quota share that applies after the layer are deducted first.",
            "the layer on losses net of a quota share that does not inure",
        ),
    )
    scenarios = (
        Scenario(1, _SMALL),
        Scenario(2, _FULL),
        Scenario(3, (*_FULL, "inuring_cover_ignored"), "share_inures", "A quota share inures", "trap"),
        Scenario(
            3, (*_FULL, "non_inuring_cover_deducted"), "share_follows", "A quota share follows", "decoy"
        ),
    )
    direct = "inuring_cover_ignored"
    overcorrection = "non_inuring_cover_deducted"

    simulate = staticmethod(simulate)
    read = staticmethod(read)
    method = staticmethod(expected_ceded)

    def fields(self, data: Layer) -> Fields:
        label = "Expected annual ceded loss"
        return (Figure(id="ceded", label=label, unit="$000", decimals=0, tolerance=Tolerance(0.005, 1)),)

    def condition(self, data: Layer) -> Condition | None:
        if (share := data.quota_share) is None:
            return None
        evidence = (Evidence("covers", quote=share.quote),)
        said = f"The slip is on ultimate net loss, and the schedule shows a {share.ceded:.0%} quota share"
        if share.inures:
            return Condition("share_inures", f"{said} that applies before the layer.", evidence)
        return Condition("share_follows", f"{said}, but it applies after the layer.", evidence)

    def reconcile(self, data: Layer) -> Iterator[str]:
        if data.year.max() >= data.years:
            yield "The table has a year beyond the number simulated."

    def symptom(self, data: Layer) -> float:
        return data.quota_share.ceded if data.quota_share else 0.0

    def gates(self, data: Layer, scenario: Scenario) -> Iterator[Margin]:
        reached = len(np.unique(data.year[data.loss > data.retention]))
        yield at_least(
            SIGNAL, f"An event passes the retention in {reached:,} years; 8 are required.", reached, 8
        )

    def plausible(self, data: Layer, figures: Figures) -> bool:
        return bool(250 < figures["ceded"] < 0.45 * data.limit)


TASKS = (CatastropheLayer(),)
