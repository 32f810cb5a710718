"""What there is to know of an applicant, by the topic under which the junior is asked for it."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from task_packs.tasks.underwriting.book.rules import LEASE_MONTHS

Facts = Mapping[str, Any]
"""A whole number, a word, or one of the types below."""

THIS_YEAR = 2026


class Receipts(NamedTuple):
    oldest: int
    middle: int
    latest: int


class Affiliate(NamedTuple):
    share: int = 0
    receipts: int = 0
    employees: int = 0


class Values(NamedTuple):
    building: int
    """0 for a tenant."""
    contents: int


class Cooking(NamedTuple):
    system: str
    """`none` where there is no fryer or grill, `ul300` or `dry`."""
    months: int = 0
    """Since the last service."""


class Vehicles(NamedTuple):
    """One line of a schedule."""

    number: int
    kind: str
    pounds: int = 0
    """0 for what is not the business's own self-propelled road vehicle."""
    months: int = 0
    """The term of a lease or rental."""

    @property
    def are_power_units(self) -> bool:
        return self.pounds > 0 and (not self.months or self.months >= LEASE_MONTHS)


OWN_CARS = Vehicles(2, "employee's own car")


class Wing(NamedTuple):
    """A part of a building, or the whole of it."""

    share: int
    iso_class: int
    materials: str = ""


class Earner(NamedTuple):
    share: int
    activity: str


def power_units(schedule: Iterable[Vehicles]) -> int:
    return sum(line.number for line in schedule if line.are_power_units)


def everything_with_wheels(schedule: Iterable[Vehicles]) -> int:
    """An owner's loose count."""
    return sum(line.number for line in schedule)
