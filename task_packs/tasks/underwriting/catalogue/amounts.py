"""Scenarios: limits and deductibles."""

from functools import partial

from task_packs.tasks.underwriting.applicants.facts import Facts, power_units
from task_packs.tasks.underwriting.book import rules
from task_packs.tasks.underwriting.catalogue.common import (
    AUTO,
    CYBER,
    PROPERTY,
    Tiers,
    just_under,
    near_miss,
    only_seems,
    referred,
    units,
)
from task_packs.tasks.underwriting.decisions.work import Work
from task_packs.tasks.underwriting.items.scenario import Holds, Scenario


def _quoted(*exceptions: str, trait: Holds = lambda work, facts: True) -> Holds:
    return lambda work, facts: (
        work.decision == "quote" and work.exceptions == [*exceptions] and trait(work, facts)
    )


def _out(lines: rules.Codes) -> Scenario:
    return Scenario(
        "out", "The line is out of appetite", 10, lambda w, f: w.decision == "out" and w.conditions, lines
    )


def _heaviest(facts: Facts) -> int:
    return max((line.pounds for line in facts["vehicles"] if line.are_power_units), default=0)


_FLAT = ("GL", "AUTO", "WC", "CYBER")
_at_the_weight = partial(near_miss, "at_the_weight", "A truck at exactly the weight limit", lines=AUTO)

LIMITS: Tiers = {
    1: (Scenario("standard", "Standard limits", 100, _quoted(trait=lambda w, f: not w.conditions), _FLAT),),
    2: (
        Scenario(
            "contractor", "A contractor's liability limits", 8, _quoted("6.7"), ("GL",), rules.CONTRACTORS
        ),
        Scenario(
            "higher_liability",
            "A lessor or a larger professional firm",
            11,
            _quoted("6.8"),
            ("GL",),
            ("531", *rules.PROFESSIONS),
        ),
        Scenario("heavy", "A trucker or a heavy vehicle", 7, _quoted("6.10"), AUTO),
        Scenario("middling", "The middle auto limit", 10, _quoted("6.11"), AUTO),
        Scenario("higher_employers", "Higher employers liability", 11, _quoted("6.12"), ("WC",)),
        Scenario("higher_cyber", "The higher cyber limit", 10, _quoted("6.13"), CYBER),
        near_miss(
            "revenue_under",
            "A professional firm just under the revenue line",
            9,
            _quoted(trait=lambda w, f: just_under(f["revenue"], rules.PROFESSION_REVENUE)),
            ("GL",),
            rules.PROFESSIONS,
            staff=5,
        ),
        near_miss(
            "payroll_under",
            "Payroll just under the line",
            9,
            _quoted(trait=lambda w, f: just_under(f["payroll"], rules.HIGHER_EMPLOYERS_PAYROLL)),
            ("WC",),
            staff=14,
        ),
        near_miss(
            "records_under",
            "Records just under the line",
            7,
            _quoted(trait=lambda w, f: just_under(f["records"], rules.MANY_RECORDS)),
            CYBER,
            staff=10,
        ),
        near_miss(
            "units_under",
            "Three power units",
            8,
            _quoted(trait=lambda w, f: units(f) == rules.MIDDLE_AUTO_UNITS - 1),
            AUTO,
            staff=4,
        ),
        _out(_FLAT),
    ),
    3: (
        Scenario(
            "competing",
            "Two auto exceptions fit",
            15,
            _quoted("6.10", "6.11"),
            AUTO,
            ("23", "42", "45", "48", "49", "56"),
        ),
        Scenario("income", "Business income at the standard share", 12, _quoted(), PROPERTY),
        Scenario(
            "food_income",
            "Business income for food service",
            10,
            _quoted("6.9"),
            PROPERTY,
            rules.FOOD_SERVICE,
        ),
        Scenario(
            "lessor_income",
            "Business income for a lessor",
            10,
            lambda w, f: w.decision == "quote",
            PROPERTY,
            rules.COHORT.classes,
        ),
        _at_the_weight(
            12,
            _quoted("6.11", trait=lambda w, f: _heaviest(f) == rules.HEAVY_POUNDS),
            classes=("23", "42", "5617"),
        ),
        near_miss(
            "seems_four",
            "Four vehicles, but not four power units",
            11,
            _quoted(trait=lambda w, f: only_seems(f, rules.MIDDLE_AUTO_UNITS)),
            AUTO,
            ("3", "53", "5617"),
            loose_count=True,
        ),
        near_miss(
            "not_food_or_rent",
            "Food or real estate, but not the class that 6.9 names",
            10,
            _quoted(),
            PROPERTY,
            ("311811", "445", "5312", "5313"),
        ),
        _out(PROPERTY),
        referred(),
    ),
}

_DEDUCTED = ("GL", "PROP", "BOP", "AUTO", "CYBER")
_in_fleet_class = partial(Scenario, lines=AUTO, classes=rules.FLEET_CLASSES, staff=8)
_exposed_to_wind = partial(Scenario, lines=PROPERTY, states=(*rules.HAIL_STATES, *rules.WIND.states))


def _leases_decide(work: Work, facts: Facts) -> bool:
    return power_units(line for line in facts["vehicles"] if not line.months) < rules.FLEET_UNITS


DEDUCTIBLES: Tiers = {
    1: (
        Scenario(
            "standard",
            "Standard deductibles",
            100,
            _quoted(trait=lambda w, f: w.conditions.keys() <= {"Q-BOP"}),
            _DEDUCTED,
        ),
    ),
    2: (
        Scenario(
            "damage", "Work on other people's property", 13, _quoted("7.6"), ("GL",), rules.DAMAGE_CLASSES
        ),
        Scenario(
            "apartments",
            "Apartments",
            4,
            lambda w, f: w.exceptions[:1] == ["7.7"] and "7.9" not in w.exceptions,
            ("PROP",),
            (rules.APARTMENTS,),
        ),
        Scenario("large_values", "A larger property schedule", 13, _quoted("7.8"), PROPERTY, staff=8),
        _in_fleet_class("fleet", "A fleet", 14, _quoted("7.10")),
        Scenario("weaker_cyber", "A weaker cyber risk", 13, _quoted("7.11"), CYBER),
        _in_fleet_class(
            "market_fleet",
            "Five or six power units",
            13,
            _quoted(trait=lambda w, f: units(f) >= 5),
            near_miss=True,
        ),
        near_miss(
            "other_class",
            "Enough vehicles, in a class with no fleet rule",
            12,
            _quoted(trait=lambda w, f: units(f) >= rules.FLEET_UNITS),
            AUTO,
            staff=18,
        ),
        near_miss(
            "values_under",
            "Values just under the line",
            8,
            _quoted(trait=lambda w, f: just_under(sum(f["values"]), rules.LARGE_VALUES)),
            PROPERTY,
            staff=8,
        ),
        _out(("GL", "AUTO", "AUTO", "AUTO", "CYBER", "PROP")),
    ),
    3: (
        _in_fleet_class(
            "leased_fleet",
            "Leased vehicles make it a fleet",
            18,
            _quoted("7.10", trait=_leases_decide),
            loose_count=True,
        ),
        _exposed_to_wind("wind", "Wind and hail in dollars", 17, _quoted("7.9")),
        _exposed_to_wind(
            "wind_and_more",
            "Wind and hail beside another exception",
            12,
            lambda w, f: w.exceptions[-1:] == ["7.9"] and len(w.exceptions) > 1,
            staff=5,
        ),
        _in_fleet_class(
            "seems_a_fleet",
            "Trailers and rentals do not make a fleet",
            22,
            _quoted(trait=lambda w, f: only_seems(f, rules.FLEET_UNITS)),
            near_miss=True,
            loose_count=True,
        ),
        _exposed_to_wind("tenant", "A tenant in a wind or hail state", 11, _quoted(), near_miss=True),
        _out(_DEDUCTED),
        referred(_DEDUCTED),
    ),
}
