"""The conditions, slips and form."""

from collections.abc import Iterator

from task_packs.model.forms import Choice, Option
from task_packs.tasks.actuarial.find_frame.parts import location
from task_packs.tasks.actuarial.find_frame.task import FindTask
from task_packs.tasks.actuarial.reserving.pattern_diagnosis import method, simulation
from task_packs.tasks.actuarial.reserving.pattern_diagnosis.method import (
    CASE,
    CLAIM,
    INFLATION,
    LARGE,
    MIX,
    RECENT,
    SPEED,
    Book,
)
from task_packs.tasks.actuarial.reserving.pattern_diagnosis.simulation import claim_ages, mix_years

_ALL = (CASE, SPEED, INFLATION, LARGE, MIX)


class PatternDiagnosis(FindTask[Book]):
    id = "RSV-02"
    title = "Development pattern diagnosis"
    area = "Reserving"
    minutes = {1: 8, 2: 15, 3: 22}  # noqa: RUF012
    conditions = (
        Option(
            CASE,
            "Case adequacy change",
            "Average case steps on a diagonal; paid severity and closure rates do not.",
        ),
        Option(
            SPEED,
            "Settlement speed change",
            "Closure rates and paid link ratios step together on a diagonal.",
        ),
        Option(
            INFLATION, "Calendar inflation", "Paid severity and average case step together on a diagonal."
        ),
        Option(LARGE, "Large claim", "One cell jumps, and one listed claim explains it."),
        Option(
            MIX, "Mix shift", "From one accident year on, the class mix and the early link ratios differ."
        ),
    )
    plantable = {1: _ALL, 2: _ALL, 3: (INFLATION, INFLATION, CASE)}  # noqa: RUF012
    plain_at_tier_3 = (CASE,)
    decoy_label = "Posting error, reversed after the year end"
    slips = {  # noqa: RUF012
        "reported_only": "reading the reported triangle and average case alone",
        "corrections_kept": "a diagnosis that leaves a posting error in the triangle",
        "trend_ignored": "comparing diagonals without the severity trend",
        "any_mix_move": "blaming any move in class mix, whatever the links do",
    }
    direct = "reported_only"
    overcorrection = "corrections_kept"

    simulate = staticmethod(simulation.simulate)
    read = staticmethod(method.read)
    symptom = staticmethod(method.reported_jump)
    innocent_cause = staticmethod(method.why_no_change)
    method = staticmethod(method.diagnose)

    def locations(self, data: Book) -> tuple[Choice, ...]:
        years = data.years
        return (
            location(
                "calendar_year", "First affected calendar year", years[-RECENT:], (CASE, SPEED, INFLATION)
            ),
            location("accident_year", "Accident year", years[:-1], [LARGE]),
            location("age", "Age in months", (12 * at + 12 for at in claim_ages(len(years))), [LARGE]),
            location(
                "first_year",
                "First affected accident year",
                (years[at] for at in mix_years(len(years))),
                [MIX],
            ),
        )

    def reconcile(self, data: Book) -> Iterator[str]:
        yield from data.corrected().faults()
        if sum(movement.amount for movement in data.movements if movement.kind != CLAIM):
            yield "A posting error and its reversal do not cancel."


TASKS = (PatternDiagnosis(),)
