"""The errors, scenarios and form."""

import numpy as np

from task_packs.model.forms import Grid, Tolerance
from task_packs.tasks.actuarial.frame.figures import Fields
from task_packs.tasks.actuarial.frame.parts import Error, Figures, Scenario
from task_packs.tasks.actuarial.frame.task import CheckTask
from task_packs.tasks.actuarial.reserving.claim_triangles import method, simulation
from task_packs.tasks.actuarial.reserving.claim_triangles.method import Ledger
from task_packs.tasks.kit.triangles import ages

_PLAIN = ("report_year_origin", "age_from_accident_date", "reserves_not_carried")
_FULL = (*_PLAIN, "recoveries_ignored")


class ClaimTriangles(CheckTask[Ledger]):
    id = "RSV-05"
    title = "Annual loss triangles from a claim table"
    area = "Reserving"
    minutes = {1: 12, 2: 22, 3: 30}  # noqa: RUF012
    errors = (
        Error(
            "report_year_origin",
            "Report year as origin",
            "Claims are grouped by, and aged from, the year in which they were reported.",
            "the triangles by report year",
        ),
        Error(
            "age_from_accident_date",
            "Age from the accident date",
            "Ages end on the anniversaries of each accident, not at year ends. The cut-off still applies.",
            "the triangles aged by anniversaries of the accident",
        ),
        Error(
            "reserves_not_carried",
            "Reserves not carried forward",
            "A claim has a case reserve at a year end only if a balance was posted during that year.",
            "the triangles without the reserves that were last posted in an earlier year",
        ),
        Error(
            "recoveries_ignored",
            "Recoveries ignored",
            "Salvage and subrogation are left out.",
            "the triangles before salvage and subrogation",
        ),
        Error(
            "duplicates_counted",
            "Duplicates counted",
            "A payment shown under both numbers of one claim is counted twice.",
            "the triangles with converted payments counted twice",
        ),
        Error(
            "valid_payments_dropped",
            "Valid payments dropped",
            "Of two payments on different claims with the same dates, type and amount, one is dropped.",
            "the triangles with real payments dropped as duplicates",
        ),
    )
    scenarios = (
        Scenario(1, _PLAIN),
        Scenario(2, _FULL),
        Scenario(
            3, (*_FULL, "duplicates_counted"), "loaded_twice", "Converted payments loaded twice", "trap"
        ),
        Scenario(
            3, (*_FULL, "valid_payments_dropped"), "scheduled_fees", "Equal fees on distinct claims", "decoy"
        ),
    )
    direct = "duplicates_counted"
    overcorrection = "valid_payments_dropped"

    simulate = staticmethod(simulation.simulate)
    read = staticmethod(method.read)
    condition = staticmethod(method.condition)
    reconcile = staticmethod(method.reconcile)
    method = staticmethod(method.build)

    def fields(self, data: Ledger) -> Fields:
        return tuple(
            Grid(
                id=measure,
                label=f"{measure.capitalize()} losses",
                rows=tuple(map(str, data.years)),
                columns=tuple(map(str, ages(len(data.years)))),
                triangular=True,
                unit="$000",
                decimals=0,
                tolerance=Tolerance(absolute=1),
            )
            for measure in ("paid", "reported")
        )

    def plausible(self, data: Ledger, figures: Figures) -> bool:
        return bool(np.nanmin(figures["paid"]) >= 1)

    def symptom(self, data: Ledger) -> float:
        return data.repeated_share


TASKS = (ClaimTriangles(),)
