"""G6 and G7: limits and deductibles."""

import math
from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

from task_packs.model.forms import Answer
from task_packs.tasks.underwriting.book import rules
from task_packs.tasks.underwriting.book.rules import Scope
from task_packs.tasks.underwriting.decisions.appetite import declines
from task_packs.tasks.underwriting.decisions.conditions import Test, sign_in
from task_packs.tasks.underwriting.decisions.work import Decide, Reads, Work

Amounts = Mapping[str, int]

EMPLOYERS_LIMITS = ("each_accident", "disease_policy", "disease_employee")
MARKET_FLEET = 5

LIMIT_READS: Reads = (
    (Scope(("GL",), rules.PROFESSIONS), ("revenue",)),
    (Scope(("PROP",)), ("values", "revenue")),
    (Scope(("AUTO",)), ("vehicles",)),
    (Scope(("WC",)), ("payroll",)),
    (Scope(("CYBER",)), ("records",)),
)
DEDUCTIBLE_READS: Reads = (
    (Scope(("PROP",)), ("values",)),
    (Scope(("AUTO",)), ("vehicles",)),
    (Scope(("CYBER",)), ("records", "sign_in")),
)


class Departure(NamedTuple):
    """An exception to a line's standard amounts."""

    paragraph: str
    amounts: Amounts
    grounds: Callable[[Work], Iterator[Test]]
    """Any one is enough. Those after the first that holds are not looked into."""


def _first_that_fits(work: Work, paragraph: str, standard: Amounts, *departures: Departure) -> Amounts:
    work.sources.turn_to(paragraph)
    fitting: list[Departure] = []
    for departure in departures:
        if work.overlooks(departure.paragraph):
            continue
        for holds, found in departure.grounds(work):
            outcome = "does not fit" if not holds else "fits too, but comes later" if fitting else "applies"
            work.note(f"The exception of {departure.paragraph} {outcome}: {found}.", departure.paragraph)
            if holds:
                fitting.append(departure)
                break
    work.exceptions += [departure.paragraph for departure in fitting]
    if len(fitting) > 1:
        work.note("Where several exceptions fit, the first wins.", f"{paragraph[0]}.1")
    if not fitting:
        work.note(f"No exception fits, so the standard of {paragraph} stands.", paragraph)
    return fitting[0].amounts if fitting else standard


def _in(classes: tuple[str, ...]) -> Callable[[Work], Iterator[Test]]:
    def grounds(work: Work) -> Iterator[Test]:
        if work.code.startswith(classes):
            yield True, f"it covers class {work.code}"

    return grounds


def _over(what: str, figure: int, limit: int, shown: str) -> Test:
    over = figure > limit
    return over, f"{what} {shown.format(figure)}, which is {'' if over else 'not '}over {shown.format(limit)}"


def _from(units: int, fewest: int) -> Test:
    return units >= fewest, f"the count of power units is {units}, and it starts at {fewest}"


def _higher_liability(work: Work) -> Iterator[Test]:
    yield from _in(rules.COHORT.classes)(work)
    if work.code.startswith(rules.PROFESSIONS):
        yield _over(
            "this professional firm's revenue is", work.fact("revenue"), rules.PROFESSION_REVENUE, "${:,}"
        )


def _heavy(work: Work) -> Iterator[Test]:
    yield from _in(rules.HAUL.classes)(work)
    work.follows("8.2")
    pounds = max((line.pounds for line in work.fact("vehicles") if line.are_power_units), default=0)
    yield _over("the heaviest power unit is", pounds, rules.HEAVY_POUNDS, "{:,} lb")


def _middling(work: Work) -> Iterator[Test]:
    yield from _in(rules.MIDDLE_AUTO_CLASSES)(work)
    yield _from(work.units(), rules.MIDDLE_AUTO_UNITS)


def _higher_employers(work: Work) -> Iterator[Test]:
    if work.state in rules.HIGHER_EMPLOYERS_STATES:
        yield True, f"the applicant is in {work.state}"
    yield from _in(rules.HIGHER_EMPLOYERS_CLASSES)(work)
    yield _over("payroll is", work.fact("payroll"), rules.HIGHER_EMPLOYERS_PAYROLL, "${:,}")


def _many_records(work: Work) -> Test:
    return _over("the count of personal records is", work.fact("records"), rules.MANY_RECORDS, "{:,}")


def _higher_cyber(work: Work) -> Iterator[Test]:
    yield from _in(rules.DATA.classes)(work)
    yield _many_records(work)


def _weaker_cyber(work: Work) -> Iterator[Test]:
    yield _many_records(work)
    strong, found = sign_in(work)
    yield not strong, found


def _large_values(work: Work) -> Iterator[Test]:
    yield _over("insured values come to", sum(work.fact("values")), rules.LARGE_VALUES, "${:,}")


def _fleet(work: Work) -> Iterator[Test]:
    enough, found = _from(work.units(), rules.FLEET_UNITS if work.follows("8.3") else MARKET_FLEET)
    covered = work.code.startswith(rules.FLEET_CLASSES)
    yield enough and covered, found if covered else f"{found}, but not for class {work.code}"


def _liability_limits(work: Work) -> Amounts:
    contractors = Departure("6.7", rules.CONTRACTOR_GL, _in(rules.CONTRACTORS))
    higher = Departure("6.8", rules.HIGHER_GL, _higher_liability)
    return _first_that_fits(work, "6.2", rules.GL_LIMITS, contractors, higher)


def _property_limits(work: Work) -> Amounts:
    lessors = Departure("6.9", {"share": rules.COHORT_INCOME_SHARE}, _in(rules.COHORT.classes))
    kitchens = Departure("6.9", {"share": rules.FOOD_INCOME_SHARE}, _in(rules.FOOD_SERVICE))
    share = _first_that_fits(work, "6.3", {"share": rules.INCOME_SHARE}, lessors, kitchens)["share"]
    values = work.fact("values")
    building = f"${values.building:,} of building" if values.building else "no building, as a tenant"
    work.note(f"Insure ${values.contents:,} of contents and {building}.", "6.3")
    revenue = work.fact("revenue")
    income = math.ceil(revenue * share / (100 * rules.INCOME_STEP)) * rules.INCOME_STEP
    work.note(f"Business income is {share}% of ${revenue:,} in revenue, rounded up to ${income:,}.", "6.3")
    return {"building": values.building, "contents": values.contents, "business_income": income}


def _limits(work: Work) -> Amounts:
    match work.line:
        case "GL":
            return _liability_limits(work)
        case "PROP":
            return _property_limits(work)
        case "BOP":
            work.note("A BOP takes both the liability limits and the property limits.", "6.1")
            return {**_liability_limits(work), **_property_limits(work)}
        case "AUTO":
            heavy = Departure("6.10", {"single_limit": rules.HEAVY_AUTO_LIMIT}, _heavy)
            middling = Departure("6.11", {"single_limit": rules.MIDDLE_AUTO_LIMIT}, _middling)
            return _first_that_fits(work, "6.4", {"single_limit": rules.AUTO_LIMIT}, heavy, middling)
        case "WC":
            higher = Departure(
                "6.12", dict.fromkeys(EMPLOYERS_LIMITS, rules.HIGHER_EMPLOYERS_LIMIT), _higher_employers
            )
            return _first_that_fits(
                work, "6.5", dict.fromkeys(EMPLOYERS_LIMITS, rules.EMPLOYERS_LIMIT), higher
            )
    higher = Departure("6.13", {"cyber_limit": rules.HIGHER_CYBER_LIMIT}, _higher_cyber)
    return _first_that_fits(work, "6.6", {"cyber_limit": rules.CYBER_LIMIT}, higher)


def _property_deductibles(work: Work) -> Amounts:
    apartments = Departure("7.7", {"property": rules.APARTMENT_DEDUCTIBLE}, _in((rules.APARTMENTS,)))
    large = Departure("7.8", {"property": rules.LARGE_DEDUCTIBLE}, _large_values)
    base = _first_that_fits(work, "7.3", {"property": rules.PROPERTY_DEDUCTIBLE}, apartments, large)[
        "property"
    ]
    wind = 0
    if work.state in (*rules.HAIL_STATES, *rules.WIND.states) and work.follows("7.9"):
        if building := work.fact("values").building:
            wind = max(share := building * rules.WIND_PERCENT // 100, base)
            work.exceptions.append("7.9")
            raised = f", raised to the property deductible of ${base:,}" if wind > share else ""
            work.note(f"Wind and hail is {rules.WIND_PERCENT}% of ${building:,}, or ${share:,}{raised}.")
        else:
            work.note("A tenant has no wind and hail deductible.")
    return {"property": base, "wind_and_hail": wind}


def _deductibles(work: Work) -> Amounts:
    match work.line:
        case "GL":
            damage = Departure("7.6", {"property_damage": rules.DAMAGE_DEDUCTIBLE}, _in(rules.DAMAGE_CLASSES))
            return _first_that_fits(work, "7.2", {"property_damage": 0}, damage)
        case "AUTO":
            fleet = Departure("7.10", rules.FLEET_DEDUCTIBLES, _fleet)
            return _first_that_fits(work, "7.4", rules.AUTO_DEDUCTIBLES, fleet)
        case "CYBER":
            weaker = Departure("7.11", {"cyber_deductible": rules.HIGHER_CYBER_DEDUCTIBLE}, _weaker_cyber)
            return _first_that_fits(work, "7.5", {"cyber_deductible": rules.CYBER_DEDUCTIBLE}, weaker)
        case "BOP":
            work.note("A BOP takes the property deductibles.", "7.1")
    return _property_deductibles(work)


def _if_in_appetite(amounts: Callable[[Work], Amounts]) -> Decide:
    def decide(work: Work) -> list[Answer]:
        if not declines(work, work.line):
            return [{"decision": "quote", **amounts(work)}]
        work.note("The line is out of appetite, so nothing is quoted.", "1.6")
        return [{"decision": "out"}]

    return decide


limits, deductibles = _if_in_appetite(_limits), _if_in_appetite(_deductibles)
