"""Draws one company's figures from its class card."""

import math
from collections import Counter
from dataclasses import dataclass
from typing import Any

from task_packs.tasks.kit.wording import pick
from task_packs.tasks.underwriting.applicants.chance import Rng, between, noise, roughly, weighted, whole
from task_packs.tasks.underwriting.applicants.facts import (
    OWN_CARS,
    Affiliate,
    Cooking,
    Facts,
    Receipts,
    Vehicles,
    power_units,
)
from task_packs.tasks.underwriting.applicants.premises import draw_premises
from task_packs.tasks.underwriting.book.cards import BANDS, Card, Profile, resource, states

WAGE_TREND = 1.15
PAY_SIGMA, REVENUE_SIGMA = 0.2, 0.25
RENT = (0.08, 0.14)
"""A lessor's, as a share of its building's value."""

_RENT_A_HEAD = 260_000
_MOST_UNITS = 30


@dataclass(frozen=True)
class Company:
    card: Card
    profile: Profile
    state: str
    town: str
    line: str
    """The one applied for."""
    facts: Facts

    @property
    def place(self) -> str:
        return f"{self.town}, {states()[self.state].name}"

    @property
    def partners(self) -> bool:
        """Whether it has two owners. The topic `owners` counts everyone else."""
        return bool(self.facts["employees"] - self.facts["owners"] > 1)

    @property
    def sites(self) -> int:
        """A business with more people than one place would hold has branches."""
        staff: int = self.facts["employees"]
        return math.ceil(staff / self.profile.staff[1])


def usual_pay(card: Card, profile: Profile, staff: int) -> float:
    band = next(at for at, (_, most) in enumerate(BANDS) if staff <= most or at == len(BANDS) - 1)
    return (profile.pay or card.pay_by_band[band]) * WAGE_TREND


def usual_ratio(card: Card, profile: Profile) -> float:
    """Of revenue to payroll."""
    return profile.ratio or card.subsector_ratio


def draw_staff(rng: Rng, card: Card, fewest: int, most: int) -> int:
    """By the class's count of firms in each band, of which smaller ones are commoner."""
    spans = [(max(low, fewest), min(high, most) + 1) for low, high in BANDS]
    weights = [
        firms * max(math.log(end / start), 0) / math.log((high + 1) / low)
        for firms, (start, end), (low, high) in zip(card.firms_by_band, spans, BANDS, strict=True)
    ]
    start, end = weighted(rng, spans, weights)
    return int(start * (end / start) ** rng.random())


def draw_facts(rng: Rng, card: Card, profile: Profile, staff: int) -> dict[str, Any]:
    """All but where it is and what it earns from. A lessor's staff follows from its building."""
    facts = draw_premises(rng, profile, staff)
    if profile.lessor:
        revenue = facts["values"].building * between(rng, *RENT)
        staff = min(max(round(revenue / _RENT_A_HEAD * noise(rng, 0.25)), 1), profile.staff[1])
    payroll = staff * usual_pay(card, profile, staff) * noise(rng, PAY_SIGMA)
    if not profile.lessor:
        revenue = payroll * usual_ratio(card, profile) * noise(rng, REVENUE_SIGMA)
    middle = revenue * between(rng, 0.84, 1.12)
    owners = 1 + (staff > 1 and rng.random() < 0.35)
    schedule = _schedule(rng, profile, staff)
    system = "none" if rng.random() >= profile.fryer else "ul300" if rng.random() < 0.88 else "dry"
    return facts | {
        "employees": staff,
        "average_headcount": max(round(staff * between(rng, 0.9, 1.1)), owners),
        "owners": staff - owners,
        "payroll": roughly(payroll),
        "revenue": roughly(revenue),
        "receipts": Receipts(*map(roughly, (middle * between(rng, 0.84, 1.12), middle, revenue))),
        "affiliates": Affiliate(),
        "channel": profile.channel,
        "vehicles": schedule,
        "radius": 5 * round(between(rng, *profile.radius) / 5) if power_units(schedule) else 0,
        "alcohol": whole(rng, *profile.alcohol),
        "cooking": Cooking(system, 0 if system == "none" else pick(rng, (2, 2, 3, 3, 4, 5, 5, 6, 7, 9, 11))),
        "subcontracting": whole(rng, *profile.subcontracting),
        "work_height": whole(rng, *profile.work_height),
        "records": roughly((profile.records[0] + profile.records[1] * staff) * noise(rng, 0.4), 2),
        "sign_in": weighted(rng, ("both", "email", "none"), (6, 2, 1)),
        "online_payments": "yes" if rng.random() < profile.online else "no",
    }


def draw_affiliate(rng: Rng, facts: Facts, shares: tuple[int, ...]) -> Affiliate:
    size = between(rng, 0.25, 0.9)
    people = max(round(facts["employees"] * size * noise(rng, 0.1)), 2)
    return Affiliate(pick(rng, shares), roughly(facts["revenue"] * size, 2), people)


def _schedule(rng: Rng, profile: Profile, staff: int) -> tuple[Vehicles, ...]:
    weights = resource("materials")["vehicles"]
    units = min(max(round(staff * between(rng, *profile.units)), profile.least), staff, _MOST_UNITS)
    leased = whole(rng, 1, min(units // 2, 3)) if units > 1 and rng.random() < 0.4 else 0
    owned = Counter(pick(rng, profile.vehicles) for _ in range(units - leased))
    schedule = [Vehicles(number, kind, pick(rng, weights[kind])) for kind, number in owned.most_common()]
    if leased:
        kind = pick(rng, profile.vehicles)
        schedule.append(Vehicles(leased, kind, pick(rng, weights[kind]), pick(rng, (6, 24, 36, 36, 48, 60))))
    if 2 < units < staff and rng.random() < 0.2:
        kind = profile.vehicles[0]
        schedule.append(Vehicles(1, kind, pick(rng, weights[kind]), whole(rng, 2, 5)))
    tractors = sum(line.number for line in schedule if "tractor" in line.kind)
    if tractors and profile.trailers:
        schedule.append(Vehicles(tractors + whole(rng, 0, tractors // 2), profile.trailers[0]))
    elif units and profile.trailers and "dry van" not in profile.trailers[0] and rng.random() < 0.65:
        schedule.append(Vehicles(whole(rng, 1, (units + 1) // 2), pick(rng, profile.trailers)))
    if profile.forklift and rng.random() < 0.7:
        schedule.append(Vehicles(1 + staff // 20, "forklift"))
    if not units and staff > 3 and rng.random() < 0.3:
        schedule.append(OWN_CARS)
    return tuple(schedule)
