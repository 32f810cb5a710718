"""One liability book, with at most one change in how its claims develop."""

from typing import Any

import numpy as np

from task_packs.model.exhibits import Prose, Table
from task_packs.tasks.actuarial.find_frame.parts import Plan, Staged
from task_packs.tasks.actuarial.reserving.cohorts import curve, simulate_cohorts
from task_packs.tasks.actuarial.reserving.pattern_diagnosis.method import (
    CASE,
    CLAIM,
    ERROR,
    GUIDELINE,
    INFLATION,
    LARGE,
    MIX,
    RECENT,
    REVERSAL,
    SPEED,
)
from task_packs.tasks.kit.names import insurer
from task_packs.tasks.kit.rounding import Floats, half_up
from task_packs.tasks.kit.tables import date, number, plain, table, text
from task_packs.tasks.kit.triangles import incrementals, years_back
from task_packs.tasks.kit.wording import Phrasings, pick, shuffled

_PHRASINGS = Phrasings("liability_operations")
_QUICK, _SLOW = (
    ("Retail", "Offices", "Restaurants", "Wholesale"),
    ("Contractors", "Products", "Manufacturing"),
)
_BATCH_YEARS = 4


def claim_ages(size: int) -> range:
    """Positions of the ages with enough links for one to stand out."""
    return range(1, min(size - 2, 5))


def mix_years(size: int) -> range:
    """Positions of the years with links both before and after."""
    return range(size // 3, size - 2)


class Book:
    def __init__(self, plan: Plan) -> None:
        shape, rng = plan.shape, plan.data
        self.plan, self.size = plan, 6 if plan.tier == 1 else 10
        self.years = (int(shape.integers(2023, 2026)) - np.arange(self.size)[::-1]).tolist()
        self.trend = half_up(shape.uniform(0.03, 0.07), 3)
        self.onset, self.mix_year = int(shape.integers(RECENT)), pick(shape, mix_years(self.size))
        self.since = years_back(self.size) <= self.onset
        age = pick(shape, claim_ages(self.size))
        self.cell = int(shape.integers(self.size - age)), age
        self.shares = self._class_shares()
        self.claims = shape.uniform(4000, 6000) * shape.uniform(0.97, 1) ** np.arange(self.size)[::-1]
        self.severity = shape.uniform(4, 7) / (1 + self.trend) ** np.arange(self.size)[::-1]
        reported, paid, closed = self._patterns()
        self.triangles = simulate_cohorts(
            rng,
            self.claims * rng.normal(1, 0.03, self.size),
            self.severity,
            reported=reported,
            paid=paid,
            closed=closed,
            noise=0.3 if plan.tier == 1 else 0.9,
        )
        self.movements: list[tuple[Any, ...]] = []

    def _class_shares(self) -> Floats:
        """Two quick classes and a slow one. Business may move between the quick ones with no effect."""
        rng = self.plan.data
        slow, second = np.array([[rng.uniform(0.1, 0.18)], [rng.uniform(0.12, 0.22)]]) + rng.normal(
            0, 0.006, (2, self.size)
        )
        if self.plan.condition == MIX:
            slow[self.mix_year :] += rng.uniform(0.25, 0.35)
        elif self.plan.tier > 1 and rng.random() < 0.4:
            second[self.mix_year :] += rng.uniform(0.2, 0.35)
        return np.array([1 - slow - second, second, slow]).T

    def _patterns(self) -> tuple[Floats, Floats, Floats]:
        rng, size, slow = self.plan.data, self.size, self.shares[:, 2:]
        pace = rng.uniform(0.9, 1.05)
        reported, paid, closed = (
            (1 - slow) * curve(quick[0] * pace, quick[1], size) + slow * curve(*late, size)
            for quick, late in (
                ((0.58, 1.1), (0.1, 1.5)),
                ((0.16, 1.45), (0.02, 1.9)),
                ((0.45, 0.95), (0.25, 1.05)),
            )
        )
        if self.plan.condition == SPEED:
            # Claims cost the same whenever they close, so paid losses follow the share closed.
            shift = (
                rng.uniform(0.08, 0.14)
                * pick(rng, (1, -1))
                * np.minimum((1 - closed) / (1 - closed[:, 1:2]), 1)
            )
            moved = np.maximum.accumulate(closed + shift * self.since, axis=1)
            paid = np.array(
                [
                    np.interp(to, (0, *was, 1), (0, *row, 1))
                    for to, was, row in zip(moved, closed, paid, strict=True)
                ]
            )
            closed = moved
        return reported, paid, closed

    def change_level(self) -> None:
        """Inflation, or case reserves that are truly or mistakenly higher."""
        plan, rng, triangles = self.plan, self.plan.data, self.triangles
        case, payments = triangles.reported - triangles.paid, incrementals(triangles.paid)
        inflation, step = rng.uniform(0.15, 0.21), rng.uniform(1.22, 1.45) ** pick(rng, (1, -1)) - 1
        if plan.tier == 3:
            # As much as lifts reported losses by what inflation would, so that the jump's size tells nothing.
            step = inflation * float((1 + payments / case)[:, 1:3].mean())
            self._post_batch(half_up(case * step), in_the_triangle=plan.variant == "decoy")
        if plan.condition == INFLATION:
            triangles.paid = half_up(payments * (1 + inflation * self.since)).cumsum(axis=1)
            triangles.reported = triangles.paid + half_up(case * (1 + inflation * self.since))
        elif plan.condition == CASE:
            triangles.reported += half_up(case * step * self.since)

    def _post_batch(self, amounts: Floats, *, in_the_triangle: bool) -> None:
        """Every tier-3 book has a posting error. Only one that is reversed after the year end shows."""
        rng, calendar = self.plan.data, self.size - 1 - self.onset
        lag = int(rng.integers(9, 16))
        posted = (
            np.datetime64(f"{self.years[calendar]}-12-31")
            - rng.integers(1, 8)
            - (0 if in_the_triangle else lag)
        )
        batch = f"Batch {rng.integers(1000, 9999)}"
        for age in range(_BATCH_YEARS):
            year, amount = calendar - age, amounts[calendar - age, age]
            self.triangles.reported[year, age] += amount * in_the_triangle
            self.movements += [
                (posted, batch, year, ERROR, amount),
                (posted + lag, batch, year, REVERSAL, -amount),
            ]

    def list_claims(self) -> None:
        plan, rng, triangles = self.plan, self.plan.data, self.triangles
        cells = [(year, age) for age in claim_ages(self.size) for year in range(self.size - age)]
        others = shuffled(rng, [cell for cell in cells if cell != self.cell])[: self.size - 2]
        biggest = (
            (0.16, 0.26) if plan.condition == LARGE else (0.01, 0.02) if plan.tier == 1 else (0.02, 0.05)
        )
        for year, age in (self.cell, *others):
            share = rng.uniform(*biggest) if (year, age) == self.cell else rng.uniform(0.004, 0.009)
            amount = half_up(triangles.reported[year, age] * share / 5) * 5
            triangles.reported[year, age:] += amount
            triangles.paid[year, age + 3 :] += amount
            posted = np.datetime64(f"{self.years[year + age]}-01-05") + rng.integers(350)
            self.movements.append((posted, f"GL-{rng.integers(10_000, 99_999)}", year, CLAIM, amount))


def simulate(plan: Plan) -> Staged:
    book, prose = Book(plan), plan.prose
    book.change_level()
    book.list_claims()
    years, company = book.years, insurer(prose)
    reviewed = ["review"] if plan.tier == 3 or prose.random() < 0.4 else []
    year = years[-1 - (book.onset if plan.tier == 3 else int(prose.integers(RECENT)))]
    where = {
        LARGE: {"accident_year": str(years[book.cell[0]]), "age": str(12 * book.cell[1] + 12)},
        MIX: {"first_year": str(years[book.mix_year])},
    }
    return Staged(
        f"The reserving actuary at {company} wants to know whether anything has changed in how its general "
        f"liability claims develop, as of December 31, {years[-1]}.",
        (
            GUIDELINE.exhibit(trend=book.trend),
            *book.triangles.exhibits(years),
            *_tables(book),
            Prose("notes", "Operations notes", _PHRASINGS.memo(prose, reviewed, company=company, year=year)),
        ),
        "General liability",
        where.get(plan.condition, {"calendar_year": str(years[-1 - book.onset])}),
    )


def _tables(book: Book) -> tuple[Table, Table]:
    plan = book.plan
    names = [*shuffled(plan.prose, _QUICK)[:2], pick(plan.prose, _SLOW)]
    premium = half_up(book.shares.T * book.claims * book.severity / plan.shape.uniform(0.6, 0.72))
    by_class = sorted(zip(names, premium, strict=True), key=lambda pair: pair[0])
    posted, reference, year, kind, amount = zip(*sorted(book.movements), strict=True)
    return table(
        "premium",
        "Premium by class",
        plain("year", "Accident year", book.years),
        *(number(f"class_{at}", name, row) for at, (name, row) in enumerate(by_class, 1)),
        number("total", "Total", premium.sum(axis=0)),
        note="Earned premium, $000, gross.",
    ), table(
        "movements",
        "Large movements",
        date("posted", "Posted", posted),
        text("reference", "Reference", reference),
        plain("year", "Accident year", [book.years[at] for at in year]),
        text("kind", "Entry", kind),
        number("amount", "Change in reported", amount),
        note="$000, gross, including ALAE. The largest single changes to case reserves at 24 to 60 months, "
        "and any batch entries, to the end of the following January. A triangle holds what was posted by "
        "each December 31.",
    )
