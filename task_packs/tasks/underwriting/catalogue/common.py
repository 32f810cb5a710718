"""What the catalogues share."""

from functools import partial

from task_packs.tasks.underwriting.applicants.facts import Facts, everything_with_wheels, power_units
from task_packs.tasks.underwriting.book import rules
from task_packs.tasks.underwriting.decisions.conditions import NEAR
from task_packs.tasks.underwriting.items.scenario import ANY_LINE, Scenario

Tiers = dict[int, tuple[Scenario, ...]]

near_miss = partial(Scenario, near_miss=True)

PROPERTY = ("PROP", "BOP")
AUTO, CYBER = ("AUTO",), ("CYBER",)


def referred(lines: rules.Codes = ANY_LINE) -> Scenario:
    classes = tuple(code for scope in rules.CONDITIONS.values() for code in scope.classes)
    label = "A deciding fact cannot be had"
    return Scenario("missing_fact", label, 10, lambda w, f: w.conditions, lines, classes, refer=True)


def units(facts: Facts) -> int:
    return power_units(facts["vehicles"])


def only_seems(facts: Facts, fewest: int) -> bool:
    return units(facts) < fewest <= everything_with_wheels(facts["vehicles"])


def just_under(figure: int, limit: int) -> bool:
    return NEAR * limit <= figure <= limit
