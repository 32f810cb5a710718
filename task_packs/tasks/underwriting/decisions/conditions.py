"""G4 and G5: the tests that qualified business must pass."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from task_packs.tasks.underwriting.applicants.facts import Wing
from task_packs.tasks.underwriting.book import rules
from task_packs.tasks.underwriting.decisions.work import Reads, Work

ISO_CLASSES = {
    1: "frame",
    2: "joisted masonry",
    3: "noncombustible",
    4: "masonry noncombustible",
    5: "modified fire resistive",
    6: "fire resistive",
}
NEAR = 0.75
"""A figure is a near miss from this share of its limit."""

_SIGN_IN = {"both": "on both email and remote access", "email": "on email only", "none": "not in use"}

Test = tuple[bool, str]
"""Whether it passed, and what was found."""


class Condition(NamedTuple):
    paragraph: str
    name: str
    topics: tuple[str, ...]
    tests: Callable[[Work], Iterator[Test]]


def _up_to(work: Work, what: str, figure: int, most: int, shown: str) -> Test:
    work.close |= NEAR * most <= figure <= most
    return figure <= most, f"{what} {shown.format(figure)}, against a maximum of {shown.format(most)}"


def _bar(work: Work) -> Iterator[Test]:
    yield _up_to(work, "alcohol's share of sales is", work.fact("alcohol"), rules.BAR_ALCOHOL, "{}%")


def _cook(work: Work) -> Iterator[Test]:
    cooking = work.fact("cooking")
    if cooking.system == "ul300":
        yield _up_to(
            work, "the UL 300 hood has gone unserviced for", cooking.months, rules.HOOD_MONTHS, "{} months"
        )
    elif cooking.system == "none":
        yield True, "there is no fryer or grill"
    else:
        yield False, "the hood system is dry chemical and not UL 300"


def _sub(work: Work) -> Iterator[Test]:
    most = (
        rules.BUILDER_SUBCONTRACTING if work.code.startswith(rules.BUILDERS) else rules.TRADE_SUBCONTRACTING
    )
    yield _up_to(work, "subcontractors' share of revenue is", work.fact("subcontracting"), most, "{}%")
    yield _up_to(
        work, "the height of exterior work in stories is", work.fact("work_height"), rules.WORK_STORIES, "{}"
    )


def _haul(work: Work) -> Iterator[Test]:
    yield _up_to(work, "the radius is", work.fact("radius"), rules.HAUL_MILES, "{:,} miles")
    yield _up_to(work, "the count of power units is", work.units(), rules.HAUL_UNITS, "{}")


def sign_in(work: Work) -> Test:
    found = work.fact("sign_in")
    return found == "both", f"multi-factor sign-in is {_SIGN_IN[found]}"


def _data(work: Work) -> Iterator[Test]:
    yield sign_in(work)
    yield _up_to(work, "the count of personal records is", work.fact("records"), rules.DATA_RECORDS, "{:,}")


def _wind(work: Work) -> Iterator[Test]:
    miles = work.fact("coast")
    work.close |= rules.WIND_MILES <= miles <= 4 * rules.WIND_MILES
    yield (
        miles >= rules.WIND_MILES,
        f"the distance to the coast in miles is {miles}, against a minimum of {rules.WIND_MILES}",
    )


def _package(work: Work) -> Iterator[Test]:
    yield _up_to(work, "revenue is", work.fact("revenue"), rules.BOP_REVENUE, "${:,}")
    yield _up_to(work, "the floor area is", work.fact("area"), rules.BOP_AREA, "{:,} sq ft")
    yield _up_to(work, "insured values come to", sum(work.fact("values")), rules.BOP_VALUES, "${:,}")


def _cohort(work: Work) -> Iterator[Test]:
    iso = _construction_class(work)
    work.follows(f"5.{iso + 2}")

    def sprinklered() -> Test:
        full = work.fact("sprinklers") == "full"
        return full, f"the building is {'' if full else 'not '}fully sprinklered"

    if iso == 1:
        year = work.fact("year_built")
        yield year >= rules.FRAME_YEAR, f"it was built in {year}, against {rules.FRAME_YEAR} or later"
        yield sprinklered()
    if iso == 3:
        yield (True, "self-storage needs no sprinklers") if work.code == rules.STORAGE else sprinklered()
    else:
        stories = work.fact("stories")
        if iso == 2 and stories > rules.JOISTED_STORIES:
            yield sprinklered()
        yield _up_to(work, "the count of stories is", stories, rules.MOST_STORIES[iso], "{}")
    if work.follows("5.10"):
        yield _up_to(work, "the roof's age is", work.fact("roof_age"), rules.ROOF_YEARS, "{} years")


def _construction_class(work: Work) -> int:
    wings: tuple[Wing, ...] = work.fact("construction")
    deciding, aside = max(wings), ""
    if len(wings) > 1 and work.follows("5.9"):
        deciding = min((w for w in wings if w.share >= rules.MIXED_SHARE), key=lambda wing: wing.iso_class)
        aside = f", the lowest class that covers {rules.MIXED_SHARE}% of the floor area"
    # Whoever skips the definitions takes a building for what it is faced with.
    iso = 2 if not work.follows("5.2") and "veneer" in deciding.materials else deciding.iso_class
    work.note(f"The construction is class {iso}, {ISO_CLASSES[iso]}{aside}.")
    return iso


CONDITIONS = {
    "Q-BAR": Condition("4.2", "alcohol sales", ("alcohol",), _bar),
    "Q-COOK": Condition("4.3", "commercial cooking", ("cooking",), _cook),
    "Q-SUB": Condition("4.4", "subcontracting and height", ("subcontracting", "work_height"), _sub),
    "Q-HAUL": Condition("4.5", "local trucking", ("radius", "vehicles"), _haul),
    "Q-DATA": Condition("4.6", "sensitive records", ("sign_in", "records"), _data),
    "Q-WIND": Condition("4.7", "distance from the coast", ("coast",), _wind),
    "Q-BOP": Condition("4.8", "the size of a package", ("revenue", "area", "values"), _package),
    "Q-RE": Condition(
        "5.1",
        "the real estate cohort",
        ("construction", "stories", "year_built", "sprinklers", "roof_age"),
        _cohort,
    ),
}
CONDITION_READS: Reads = tuple((rules.CONDITIONS[name], c.topics) for name, c in CONDITIONS.items())
