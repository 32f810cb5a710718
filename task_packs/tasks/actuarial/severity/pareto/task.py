"""The errors, scenarios and gates."""

from collections.abc import Iterator

import numpy as np

from task_packs.model.forms import Figure, Tolerance
from task_packs.model.keys import Margin
from task_packs.model.places import Evidence
from task_packs.tasks.actuarial.frame.fairness import SIGNAL
from task_packs.tasks.actuarial.frame.figures import Fields
from task_packs.tasks.actuarial.frame.parts import Condition, Error, Figures, Run, Scenario, at_least
from task_packs.tasks.actuarial.frame.task import CheckTask
from task_packs.tasks.actuarial.severity.pareto.method import (
    LargeLosses,
    fit_curve,
    read,
)
from task_packs.tasks.actuarial.severity.pareto.simulation import simulate
from task_packs.tasks.kit.tables import cells_at

_CENSORING = ("censoring_ignored", "censored_claims_dropped")
_DATA = ("catastrophes_included", "deductible_not_added", "losses_not_indexed")


class SeverityCurve(CheckTask[LargeLosses]):
    id = "SEV-02"
    title = "Severity curve for a commercial property book"
    area = "Severity"
    minutes = {1: 8, 2: 16, 3: 22}  # noqa: RUF012
    errors = (
        Error(
            "censoring_ignored",
            "Censoring ignored",
            "Payments that reached their applicable limit are treated as complete losses.",
            "the fit with capped payments treated as complete",
        ),
        Error(
            "censored_claims_dropped",
            "Censored claims dropped",
            "Payments that reached their applicable limit are left out of the fit altogether.",
            "the fit without the capped claims",
        ),
        Error(
            "deductible_not_added",
            "Deductible not added",
            "Payments are used as ground-up losses, without adding the deductible back.",
            "the fit on payments net of deductibles",
        ),
        Error(
            "losses_not_indexed",
            "Losses not indexed",
            "Losses are left at the cost level of their own year.",
            "the fit on losses that are not indexed",
        ),
        Error(
            "catastrophes_included",
            "Catastrophes included",
            "Claims with a catastrophe code stay in the fit.",
            "the fit with catastrophe claims left in",
        ),
        Error(
            "full_losses_treated_as_censored",
            "Full losses treated as censored",
            "Payments at a multiple of $250,000 are treated as censored, though below their limits.",
            "the fit with round settlements treated as censored",
        ),
    )
    scenarios = (
        Scenario(1, (*_CENSORING, "catastrophes_included")),
        Scenario(2, (*_CENSORING, *_DATA)),
        Scenario(3, (*_CENSORING, *_DATA), "sublimits_bind", "Payments stopped at sublimits", "trap"),
        Scenario(
            3, (*_DATA, "full_losses_treated_as_censored"), "agreed_settlements", "Round settlements", "decoy"
        ),
    )
    direct = "censoring_ignored"
    overcorrection = "full_losses_treated_as_censored"

    simulate = staticmethod(simulate)
    read = staticmethod(read)
    method = staticmethod(fit_curve)

    def fields(self, data: LargeLosses) -> Fields:
        return (
            Figure(id="alpha", label="Alpha", decimals=3, tolerance=Tolerance(absolute=0.005)),
            Figure(id="layer", label="Layer cost", unit="$", decimals=0, tolerance=Tolerance(0.01, 1)),
        )

    def condition(self, data: LargeLosses) -> Condition | None:
        if data.sublimit_cells is None:
            return None
        rows = np.flatnonzero(data.clustered)
        sublimits = Evidence("schedule", tuple(data.sublimit_cells[row] for row in rows))
        evidence = sublimits, cells_at("losses", rows, "payment")
        said = f"{len(rows)} payments in the fit are round amounts below the policy limit"
        if (data.payment == data.limit)[rows].any():
            return Condition("sublimits_bind", f"{said}: each equals the sublimit for its cause.", evidence)
        return Condition("agreed_settlements", f"{said}, and below any sublimit for their cause.", evidence)

    def reconcile(self, data: LargeLosses) -> Iterator[str]:
        if (data.payment > data.limit).any():
            yield "A payment exceeds its applicable limit."
        if len(set((data.payment == data.limit)[data.clustered])) > 1:
            yield "Some round payments are at a sublimit and some are not."

    def symptom(self, data: LargeLosses) -> float:
        return float(data.clustered.mean())

    def gates(self, data: LargeLosses, scenario: Scenario) -> Iterator[Margin]:
        if scenario.variant:
            count = int(data.clustered.sum())
            yield at_least(
                SIGNAL, f"{count} payments in the fit are round amounts; 8 are required.", count, 8
            )

    def plausible(self, data: LargeLosses, figures: Figures) -> bool:
        """A layer cost with more or fewer digits than the key's would say which way the error went."""
        right, shown = (len(f"{each['layer']:.0f}") for each in (fit_curve(data, Run()), figures))
        return bool(1.05 < figures["alpha"] < 2.8) and right == shown


TASKS = (SeverityCurve(),)
