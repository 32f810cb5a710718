"""The conditions, slips and form."""

from collections.abc import Iterator

import numpy as np

from task_packs.model.forms import Choice, Option
from task_packs.tasks.actuarial.find_frame.parts import location
from task_packs.tasks.actuarial.find_frame.task import FindTask
from task_packs.tasks.actuarial.ratemaking.trend_review import method, simulation
from task_packs.tasks.actuarial.ratemaking.trend_review.method import (
    CATASTROPHE,
    COVERAGE,
    DEPARTURES,
    IMMATURE,
    MIX,
    SERIES,
    WRONG_WINDOW,
    Study,
    fit,
)


class TrendReview(FindTask[Study]):
    id = "PRC-03"
    title = "Loss trend selection review"
    area = "Ratemaking"
    minutes = {1: 8, 2: 15, 3: 22}  # noqa: RUF012
    # A step may be skipped harmlessly, as on every decoy, so each definition asks for a material error.
    conditions = tuple(
        Option(condition, label, f"A trend is materially wrong because {cause}.")
        for condition, label, cause in (
            (CATASTROPHE, "Catastrophe in the fit", "a listed catastrophe was left in"),
            (IMMATURE, "Immature quarters undeveloped", "recent quarters were not developed"),
            (COVERAGE, "Coverage change read as trend", "earlier quarters were not restated"),
            (MIX, "Mix shift read as trend", "the mix of segments was not held"),
            (WRONG_WINDOW, "Wrong window", "it is not fitted to the latest 12 quarters"),
        )
    )
    # A wrong window has few places, so it is dealt less often.
    plantable = {1: (CATASTROPHE, CATASTROPHE, WRONG_WINDOW), 2: tuple(DEPARTURES), 3: (MIX,)}  # noqa: RUF012
    decoy_label = "Drift between segments of equal cost"
    slips = {  # noqa: RUF012
        f"{MIX}_too": "a refit that does not hold the mix",
        f"{IMMATURE}_too": "a refit that does not develop recent quarters",
        f"{CATASTROPHE}_too": "a refit that leaves catastrophes in",
        f"{WRONG_WINDOW}_too": "a refit to whatever window the analyst chose",
        "any_drift": "blaming any drift in mix, whatever the segments cost",
    }
    direct = f"{MIX}_too"
    overcorrection = "any_drift"

    simulate = staticmethod(simulation.simulate)
    read = staticmethod(method.read)
    innocent_cause = staticmethod(method.why_real_trend)
    method = staticmethod(method.review_trends)

    def locations(self, data: Study) -> tuple[Choice, ...]:
        return (
            location("series", "Series", SERIES, self.conditions),
            location("quarter", "First affected quarter", data.experience.quarters, self.conditions),
        )

    def reconcile(self, data: Study) -> Iterator[str]:
        experience = data.experience
        if (experience.segments.sum(axis=0) != experience.exposure).any():
            yield "Segment exposures do not foot to the total."
        if (experience.catastrophes >= experience.reported).any():
            yield "A catastrophe exceeds its quarter."
        if np.abs(fit(data.used, data.window)[0] - data.selected).max() > 0.00051:
            yield "The selected trends are not those of the analyst's own series."

    def symptom(self, data: Study) -> float:
        return float(np.abs(data.selected).max())


TASKS = (TrendReview(),)
