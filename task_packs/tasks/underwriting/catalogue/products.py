"""Scenarios: other products."""

from functools import partial

from task_packs.tasks.underwriting.applicants.facts import Facts
from task_packs.tasks.underwriting.book import rules
from task_packs.tasks.underwriting.catalogue.common import (
    Tiers,
    near_miss,
    only_seems,
    referred,
)
from task_packs.tasks.underwriting.decisions.work import Work
from task_packs.tasks.underwriting.items.scenario import Holds, Scenario


def _offering(others: int | None, trait: Holds = lambda work, facts: True) -> Holds:
    """With so many conditions besides Q-BOP."""
    return lambda work, facts: (
        others in (None, len(work.conditions.keys() - {"Q-BOP"})) and trait(work, facts)
    )


def _seeming_exposure(work: Work, facts: Facts) -> bool:
    few_records = rules.LEAST_RECORDS / 2 <= facts["records"] < rules.LEAST_RECORDS
    return (few_records and facts["online_payments"] == "no") or only_seems(facts, 1)


def _offers(work: Work, line: str) -> bool:
    return line in work.answers[0]["lines"]


def _outside_funds(work: Work, facts: Facts) -> bool:
    return work.state not in rules.FUND_STATES


_in_fund_state = partial(Scenario, states=rules.FUND_STATES)
_UNFILED = tuple(state for state in rules.FUND_STATES if state not in rules.STOP_GAP_STATES)

PRODUCTS: Tiers = {
    1: (Scenario("plain", "No condition but Q-BOP", 100, _offering(0, _outside_funds)),),
    2: (
        Scenario(
            "condition_met",
            "One more condition, which is met",
            27,
            _offering(1, lambda w, f: _outside_funds(w, f) and all(w.conditions.values())),
        ),
        Scenario(
            "condition_failed",
            "One more condition, which fails",
            40,
            _offering(1, lambda w, f: _outside_funds(w, f) and not all(w.conditions.values())),
        ),
        near_miss(
            "no_exposure",
            "Something that looks like an exposure",
            33,
            _offering(1, lambda w, f: _outside_funds(w, f) and _seeming_exposure(w, f)),
        ),
    ),
    3: (
        _in_fund_state(
            "fund_swap_failure",
            "Fund state, a BOP and a failing line",
            32,
            lambda w, f: _offers(w, "BOP") and w.declined,
        ),
        _in_fund_state(
            "fund_failure",
            "Fund state and a failing condition",
            25,
            lambda w, f: not all(w.conditions.values()),
        ),
        near_miss(
            "unfiled",
            "A fund state with no stop-gap",
            20,
            lambda w, f: f["owners"] and (_offers(w, "BOP") or w.declined),
            states=_UNFILED,
        ),
        near_miss(
            "owners_only",
            "Stop-gap state, but only owners on the payroll",
            13,
            lambda w, f: not f["owners"],
            states=rules.STOP_GAP_STATES,
        ),
        referred(),
    ),
}
