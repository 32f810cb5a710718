"""The class cards, and the other facts under `resources/underwriting` that companies are drawn from."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any

import msgspec

FOLDER = files("resources") / "underwriting"
BANDS = ((1, 4), (5, 9), (10, 19), (20, 99), (100, 499))
"""The Census Bureau's classes of headcount."""

Range = tuple[int, int]


class _Data(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    pass


class Profile(_Data, frozen=True):
    """What one kind of business is like. A size is a base and so much more a head; a share is a chance."""

    staff: Range
    owns: float
    contents: Range
    records: Range
    building: str
    area: Range = (20_000, 0)
    floors: Range | None = None
    """Where it differs from what is usual for the kind of building."""
    sprinklered: float = 0.3
    """In a low or old building."""
    oldest: int = 32
    """The most years that it can have been in business."""
    lessor: bool = False
    pay: int = 0
    """A head, before the wage trend, where the Census figure is absent or misleads."""
    ratio: float = 0
    """Of revenue to payroll, where the subsector's misleads."""
    units: tuple[float, float] = (0, 0)
    """Power units a head."""
    least: int = 0
    """The fewest power units."""
    vehicles: tuple[str, ...] = ("car", "SUV")
    trailers: tuple[str, ...] = ()
    forklift: bool = False
    radius: Range = (15, 60)
    online: float = 0.25
    channel: str = "none"
    fryer: float = 0
    alcohol: Range = (0, 0)
    subcontracting: Range = (0, 0)
    work_height: Range = (0, 0)
    states: tuple[str, ...] = ()


class Path(_Data, frozen=True):
    """One way from a 2022 class back to a size standard."""

    code_2017: str
    code_2012: str
    basis: str
    threshold: int
    title: str
    title_2017: str = ""


class Story(_Data, frozen=True):
    activity: str
    sides: tuple[str, ...]
    names: tuple[str, ...]
    text: str
    profile: dict[str, Any] = {}


class Card(_Data, frozen=True):
    code: str
    title: str
    description: str
    everyday_names: tuple[str, ...]
    paths: tuple[Path, ...]
    like: tuple[str, ...]
    story: tuple[Story, ...]
    profile: dict[str, Any] = {}
    firms: int = 5_000
    """With under 500 employees. The Census Bureau does not count farms, which take these defaults."""
    firms_by_band: tuple[int, ...] = (4, 2, 1, 1, 0)
    pay_by_band: tuple[int, ...] = ()
    subsector_ratio: float = 0


class Pair(_Data, frozen=True):
    """Two classes that one business could fall in."""

    codes: tuple[str, str]
    activities: tuple[str, str]
    slanted: tuple[str, str]
    names: tuple[str, ...]
    side: str
    stories: tuple[str, ...]


class State(_Data, frozen=True):
    name: str
    weight: int
    towns: dict[str, int]
    """Each with its miles from the coast."""


@cache
def resource(name: str) -> dict[str, Any]:
    return tomllib.loads((FOLDER / f"{name}.toml").read_text("utf-8"))


@cache
def cards() -> dict[str, Card]:
    sectors = [file.name.removesuffix(".toml") for file in (FOLDER / "classes").iterdir()]
    found = [msgspec.convert(card, Card) for name in sectors for card in resource(f"classes/{name}")["card"]]
    return {card.code: card for card in sorted(found, key=lambda card: card.code)}


@cache
def pairs() -> tuple[Pair, ...]:
    return msgspec.convert(resource("pairs")["pair"], tuple[Pair, ...])


@cache
def states() -> dict[str, State]:
    return msgspec.convert(resource("states"), dict[str, State])


@cache
def profile_of(code: str, activity: str) -> Profile:
    """Of the business in this class that earns most from this activity."""
    card = cards()[code]
    for story in card.story:
        if story.activity == activity:
            return msgspec.convert(_ranges(card) | story.profile, Profile)
    raise LookupError(f"class {code} has no story about {activity}")


@cache
def mixed_profile(code: str, other: str) -> Profile:
    """Of a business in the first class that also does the second's work."""
    main, second = (msgspec.convert(_ranges(cards()[each]), Profile) for each in (code, other))
    return msgspec.structs.replace(
        main,
        staff=(max(main.staff[0], 1 if main.lessor else 5), main.staff[1]),
        owns=1 if second.lessor else main.owns,
        least=max(main.least, second.least),
        vehicles=(*main.vehicles * bool(main.least), *second.vehicles[:1]) if second.least else main.vehicles,
    )


def _ranges(card: Card) -> dict[str, Any]:
    shared = {name: value for kind in card.like for name, value in resource("profiles")[kind].items()}
    return shared | card.profile
