"""The errors, scenarios and gates."""

from collections.abc import Iterator

import numpy as np

from task_packs.model.forms import Grid, Tolerance
from task_packs.model.keys import Margin
from task_packs.model.places import Evidence
from task_packs.tasks.actuarial.accounts.credibility.method import (
    Group,
    loss_costs,
    read,
    variance_components,
)
from task_packs.tasks.actuarial.accounts.credibility.simulation import simulate
from task_packs.tasks.actuarial.frame.fairness import SIGNAL
from task_packs.tasks.actuarial.frame.figures import Fields
from task_packs.tasks.actuarial.frame.parts import Condition, Error, Figures, Scenario, at_least
from task_packs.tasks.actuarial.frame.task import CheckTask
from task_packs.tasks.kit.tables import cells_at

_GIVEN = ("k_inverted", "exposure_weighted_complement")
_ESTIMATED = (*_GIVEN, "years_as_weights", "vhm_uncorrected", "claim_free_years_dropped")


class GroupCredibility(CheckTask[Group]):
    id = "UW-02"
    title = "Credibility-weighted loss costs for a group of accounts"
    area = "Account pricing"
    minutes = {1: 8, 2: 20, 3: 25}  # noqa: RUF012
    errors = (
        Error(
            "years_as_weights",
            "Years as weights",
            "Each year has a weight of 1 in place of its exposure, in the means, variances and credibility.",
            "plain Bühlmann, with each year weighted equally",
        ),
        Error(
            "vhm_uncorrected",
            "VHM not corrected",
            "The EPV term is not subtracted when the VHM is estimated.",
            "the loss costs with no EPV term in the VHM",
        ),
        Error(
            "k_inverted",
            "K inverted",
            "K is taken as VHM over EPV.",
            "the loss costs with K upside down",
        ),
        Error(
            "exposure_weighted_complement",
            "Exposure-weighted complement",
            "The complement is the exposure-weighted mean, not the credibility-weighted one.",
            "the loss costs with the exposure-weighted mean as complement",
        ),
        Error(
            "uninsured_years_as_zero",
            "Uninsured years as zero",
            "Years in which an account was not insured in the programme count as claim-free.",
            "the loss costs with uninsured years counted as claim-free",
        ),
        Error(
            "claim_free_years_dropped",
            "Claim-free years dropped",
            "Every year with no loss is left out, even where the account was insured.",
            "the loss costs with every claim-free year left out",
        ),
    )
    scenarios = (
        Scenario(1, _GIVEN),
        Scenario(2, _ESTIMATED),
        Scenario(
            3,
            (*_ESTIMATED, "uninsured_years_as_zero"),
            "insured_elsewhere",
            "Zeros from uninsured years",
            "trap",
        ),
        Scenario(3, _ESTIMATED, "cover_in_force", "Zeros from claim-free years", "decoy"),
    )
    direct = "uninsured_years_as_zero"
    overcorrection = "claim_free_years_dropped"
    presented_title = "Presented loss costs"
    row_title = "Account"

    simulate = staticmethod(simulate)
    read = staticmethod(read)
    method = staticmethod(loss_costs)

    def fields(self, data: Group) -> Fields:
        return (
            Grid(
                id="loss_cost",
                label="Loss cost",
                rows=data.accounts,
                columns=("Loss cost",),
                unit="$",
                decimals=0,
                tolerance=Tolerance(0.005, 1),
            ),
        )

    def condition(self, data: Group) -> Condition | None:
        note = data.elsewhere or data.in_force
        if note is None:
            return None
        rows, columns = np.nonzero(data.cells(note))
        zeros = cells_at("losses", rows[:1], *(data.years[at] for at in columns))
        evidence = Evidence("notes", quote=note.quote), zeros
        said = f"{note.blanks['account']} shows exposure and no loss for two years"
        if data.elsewhere:
            return Condition("insured_elsewhere", f"{said}, when it was insured elsewhere.", evidence)
        return Condition("cover_in_force", f"{said}; it was insured here, so they count.", evidence)

    def reconcile(self, data: Group) -> Iterator[str]:
        if data.losses[data.cells(data.elsewhere or data.in_force)].any():
            yield "The years that the notes single out have losses."

    def symptom(self, data: Group) -> float:
        """The losses that the two empty years would have had at the group's mean."""
        empty = data.exposure[data.cells(data.elsewhere or data.in_force)].sum()
        return float(empty * data.losses.sum() / data.exposure.sum())

    def gates(self, data: Group, scenario: Scenario) -> Iterator[Margin]:
        if data.given:
            return
        experience = data.losses / data.exposure, ~data.cells(data.elsewhere) * data.exposure
        spread, vhm = (variance_components(*experience, corrected=each)[1] for each in (False, True))
        times = spread / (spread - vhm)
        said = f"The accounts' means vary {times:.1f} times as much as chance would give; 2.5 is required."
        yield at_least(SIGNAL, said, times, 2.5)

    def plausible(self, data: Group, figures: Figures) -> bool:
        costs = np.asarray(figures["loss_cost"])
        return bool(1000 < costs.min() < costs.max() / 1.1 and costs.max() < 9999)


TASKS = (GroupCredibility(),)
