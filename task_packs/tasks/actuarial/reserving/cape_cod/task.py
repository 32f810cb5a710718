"""The errors, scenarios and form."""

from task_packs.model.forms import Figure, Tolerance
from task_packs.tasks.actuarial.frame.figures import Fields
from task_packs.tasks.actuarial.frame.parts import Error, Figures, Scenario
from task_packs.tasks.actuarial.frame.task import CheckTask
from task_packs.tasks.actuarial.reserving.cape_cod import method, simulation
from task_packs.tasks.actuarial.reserving.cape_cod.method import Book

_UNTRENDED = ("premium_not_used_up", "premium_not_on_level", "paid_pattern_on_reported")
_TRENDED = (*_UNTRENDED, "losses_not_trended", "elr_not_detrended")


class CapeCod(CheckTask[Book]):
    id = "RSV-04"
    title = "Cape Cod ultimate"
    area = "Reserving"
    minutes = {1: 8, 2: 14, 3: 20}  # noqa: RUF012
    errors = (
        Error(
            "premium_not_used_up",
            "Premium not used up",
            "The expected loss ratio is taken on full on-level premium, not on used-up premium.",
            "the estimate with full premium in place of used-up premium",
        ),
        Error(
            "premium_not_on_level",
            "Premium not on level",
            "Earned premium is used throughout without the on-level factors.",
            "the estimate without on-level factors",
        ),
        Error(
            "losses_not_trended",
            "Losses not trended",
            "Every trend factor is taken as 1.",
            "the estimate with no loss trend",
        ),
        Error(
            "elr_not_detrended",
            "Loss ratio not detrended",
            "The expected loss ratio is applied to every year without dividing by that year's trend factor.",
            "the estimate with the loss ratio left at the latest year's level",
        ),
        Error(
            "paid_pattern_on_reported",
            "Paid pattern on reported losses",
            "The paid factors to ultimate are used throughout in place of the reported ones.",
            "the estimate with paid development factors on reported losses",
        ),
        Error(
            "basis_mismatch",
            "Reinsurance bases differ",
            "Premium that is net of reinsurance is set against gross losses.",
            "the estimate with net premium against gross losses",
        ),
    )
    scenarios = (
        Scenario(1, _UNTRENDED),
        Scenario(2, _TRENDED),
        Scenario(3, (*_TRENDED, "basis_mismatch"), "premium_net", "Premium net of a quota share", "trap"),
        Scenario(3, _TRENDED, "experience_worsened", "Treaty in place, but all amounts gross", "decoy"),
    )
    direct = "basis_mismatch"
    overcorrection = "gross_premium_grossed_up"
    overcorrection_gives = "the estimate with premium grossed up that was already gross"

    simulate = staticmethod(simulation.simulate)
    read = staticmethod(method.read)
    condition = staticmethod(method.condition)
    reconcile = staticmethod(method.reconcile)
    method = staticmethod(method.estimate)

    def fields(self, data: Book) -> Fields:
        return (
            Figure(
                id="elr", label="Expected loss ratio", unit="%", decimals=1, tolerance=Tolerance(absolute=0.2)
            ),
            Figure(id="ibnr", label="Total IBNR", unit="$000", decimals=0, tolerance=Tolerance(0.005, 1)),
        )

    def plausible(self, data: Book, figures: Figures) -> bool:
        return bool(figures["elr"] < 99.9)

    def symptom(self, data: Book) -> float:
        ratios = data.reported * data.reported_cdf / data.premium
        return float(ratios[-2:].mean() / ratios[:-3].mean())


TASKS = (CapeCod(),)
