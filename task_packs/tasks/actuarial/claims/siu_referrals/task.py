"""The conditions, slips and form."""

from collections.abc import Iterator

from task_packs.model.forms import Choice, Option
from task_packs.tasks.actuarial.claims.siu_referrals import method, simulation
from task_packs.tasks.actuarial.claims.siu_referrals.method import (
    FIELDS,
    INDICATORS,
    POINTS,
    Claims,
    indicators,
)
from task_packs.tasks.actuarial.find_frame.parts import Review, location
from task_packs.tasks.actuarial.find_frame.task import FindTask


class SiuReferrals(FindTask[Claims]):
    id = "CLM-01"
    title = "SIU referral review for a personal auto book"
    area = "Claims analytics"
    minutes = {1: 10, 2: 20, 3: 28}  # noqa: RUF012
    conditions = (
        Option(
            "adjuster_under_refers",
            "Adjuster under-refers",
            "One adjuster misses claims that are due for referral.",
        ),
        Option(
            "indicator_not_scored",
            "Indicator not scored",
            "Claims that need one indicator to reach 5 points are missed.",
        ),
        Option(
            "provider_group_missed",
            "Provider group missed",
            "Claims from one watched owner's providers are missed.",
        ),
        Option(
            "territory_over_referred",
            "Territory over-referred",
            "Claims with 1 to 4 points are referred in one territory.",
        ),
    )
    plantable = {  # noqa: RUF012
        1: ("adjuster_under_refers", "territory_over_referred"),
        2: tuple(FIELDS),
        3: ("provider_group_missed",),
    }
    decoy_label = "Early losses on rewrites of continuous cover"
    slips = {  # noqa: RUF012
        "claim_table_only": "a review that neither groups providers by owner nor opens the policy history",
        "history_ignored": "a review that takes each policy's start as the start of cover",
        "watch_list_ignored": "a review that gives no points for a watched provider",
        "more_than_five": "a review that expects referral only above 5 points",
    }
    direct = "claim_table_only"
    overcorrection = "history_ignored"
    readings = {"edges_moved": "Counting the first day as well as the last"}  # noqa: RUF012

    simulate = staticmethod(simulation.simulate)
    read = staticmethod(method.read)
    symptom = staticmethod(method.worst_adjuster_rate)
    innocent_cause = staticmethod(method.why_no_misses)
    method = staticmethod(method.review_claims)

    def locations(self, data: Claims) -> tuple[Choice, ...]:
        labels = ("Adjuster", "Indicator", "Provider's owner", "Territory")
        options = (data.adjuster.names, INDICATORS[:4], data.owner.names, data.territory.names)
        return tuple(
            location(field, label, names, [condition])
            for (condition, field), label, names in zip(FIELDS.items(), labels, options, strict=True)
        )

    def reconcile(self, data: Claims) -> Iterator[str]:
        points = POINTS @ indicators(data, Review())
        if min(data.policy_age.min(), data.lag.min()) < 0:
            yield "A claim's dates are out of order."
        if data.unregistered:
            yield "A provider is missing from the register."
        if (data.referred & (points == 0)).any():
            yield "A claim with no points was referred."
        if data.shown_points is not None and (data.shown_points != points).any():
            yield "The points shown are not those of the indicators."


TASKS = (SiuReferrals(),)
