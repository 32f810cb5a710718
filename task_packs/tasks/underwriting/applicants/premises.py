"""Draws a building whose materials, height, age, roof and value agree."""

from typing import Any

from task_packs.tasks.kit.wording import pick
from task_packs.tasks.underwriting.applicants.chance import Rng, between, noise, roughly, weighted, whole
from task_packs.tasks.underwriting.applicants.facts import THIS_YEAR, Values, Wing
from task_packs.tasks.underwriting.book.cards import Profile, resource

_ISO_CLASSES = (1, 2, 3, 4, 5, 6)
_FLOOR_PLATE = 4000
"""Square feet: the least that makes another story worth building."""
_FRAME_PLATE = 8000
"""The most that a business would put under wood studs."""
_OLDEST_ROOF = 29


def draw_premises(rng: Rng, profile: Profile, staff: int) -> dict[str, Any]:
    materials = resource("materials")
    building, owns = materials["building"][profile.building], rng.random() < profile.owns
    area = (profile.area[0] + profile.area[1] * staff) * noise(rng, 0.3 if profile.lessor else 0.2)
    lowest, highest = profile.floors or building["floors"]
    stories = whole(rng, lowest, max(min(highest, int(area / _FLOOR_PLATE)), lowest) if owns else highest)
    # Nobody fireproofs a low building, and light ones go neither high nor wide.
    weights = [
        weight
        * (stories <= materials["era"][str(iso)][2])
        * (iso < 5 or stories > 2)
        * (iso > 1 or area < _FRAME_PLATE * stories or profile.lessor)
        for iso, weight in zip(_ISO_CLASSES, building["classes"], strict=True)
    ]
    wings = [Wing(100, weighted(rng, _ISO_CLASSES, weights))]
    first, last, _ = materials["era"][str(wings[0].iso_class)]
    year = max(whole(rng, max(first, building["since"]), last) for _ in range(2))
    if profile.lessor and year < 2012 and rng.random() < 0.25:
        share, iso = pick(rng, (15, 20, 25, 30, 40)), weighted(rng, _ISO_CLASSES[:4], building["classes"][:4])
        if iso != wings[0].iso_class and stories <= 4:
            wings = [wings[0]._replace(share=100 - share), Wing(share, iso)]
    sprinklered = (
        0.9 if stories > 5 or (year >= 2000 and (stories > 1 or area > 12_000)) else profile.sprinklered
    )
    heads = (
        "full" if rng.random() < sprinklered else "partial" if stories > 1 and rng.random() < 0.3 else "none"
    )
    # A lessor's staff is not yet known, and its contents are only tools and lobby furniture.
    contents = profile.contents[0] + profile.contents[1] * (area / 8000 if profile.lessor else staff)
    area = roughly(area, 2 if area < 10_000 else 3)
    value = 5000 * round(roughly(area * between(rng, *building["cost"])) / 5000) if owns else 0
    return {
        "tenure": "owner" if owns else "tenant",
        "area": area,
        "values": Values(value, roughly(contents * noise(rng, 0.25), 2)),
        "stories": stories,
        "construction": tuple(_described(rng, wing, profile, year) for wing in wings),
        "year_built": year,
        "roof_age": _roof_age(rng, THIS_YEAR - year),
        "sprinklers": heads,
    }


def _described(rng: Rng, wing: Wing, profile: Profile, year: int) -> Wing:
    materials = resource("materials")
    unlikely = materials["building"][profile.building]["never"] + ["load-bearing concrete"] * (year < 1945)
    ways = [way for way in materials["wording"][str(wing.iso_class)] if not way.startswith(tuple(unlikely))]
    return wing._replace(materials=pick(rng, ways))


def _roof_age(rng: Rng, building_age: int) -> int:
    """A young building still has its first roof."""
    return building_age if building_age < 18 else whole(rng, 2, min(building_age, _OLDEST_ROOF))
