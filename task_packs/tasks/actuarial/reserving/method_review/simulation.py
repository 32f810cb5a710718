"""Liability segments, and a selection sheet that follows the guideline but for the planted breach."""

from typing import Any

import numpy as np

from task_packs.model.exhibits import Prose, Table
from task_packs.tasks.actuarial.find_frame.parts import Plan, Staged
from task_packs.tasks.actuarial.frame.parts import Redraw
from task_packs.tasks.actuarial.reserving.cohorts import curve, simulate_cohorts
from task_packs.tasks.actuarial.reserving.method_review.method import (
    BASES,
    GUIDELINE,
    IMMATURE,
    LARGE,
    MATURE,
    METHODS,
    PAID,
    REPORTED,
    Segment,
    Selection,
    prefix,
)
from task_packs.tasks.kit.names import insurer
from task_packs.tasks.kit.rounding import Floats, half_up
from task_packs.tasks.kit.tables import number, percent, plain, table, text
from task_packs.tasks.kit.triangles import ages, observed, years_back
from task_packs.tasks.kit.wording import Phrasings, pick, shuffled

_PHRASINGS = Phrasings("liability_operations")
_SEGMENTS = ("Premises", "Products", "Contractors", "Mercantile", "Hospitality", "Habitational")
_SURFACES = 3
"""Listed claims show from this age on, 48 months, so that none distorts the test of case adequacy."""


class Book:
    """One segment. `condition` is what its part of the sheet is to get wrong, if anything."""

    def __init__(self, plan: Plan, name: str, size: int, trend: float, condition: str) -> None:
        shape, rng = plan.shape, plan.data
        self.rng, self.size, self.name, self.condition = rng, size, name, condition
        risen = plan.tier == 2 and rng.random() < 0.3 and condition not in (PAID, REPORTED, LARGE)
        self.basis = int(risen or condition == PAID)
        self.factors = self._factors(slow=plan.tier == 1 or condition == LARGE)
        self.year = self._unusual_year()
        self.premium = half_up(
            shape.uniform(13_000, 30_000)
            * shape.uniform(0.96, 1) ** np.arange(size)[::-1]
            * rng.normal(1, 0.02, size)
        )
        self.loss_ratio = half_up(shape.uniform(0.6, 0.73) + rng.uniform(-0.02, 0.02, size), 2)
        luck = rng.normal(1, 0.05, size)
        if plan.tier < 3 and condition != LARGE:
            # The two methods differ only on a year that is off its a priori, so every segment has one.
            luck[self.year] = rng.uniform(1.25, 1.35) ** pick(rng, (1, -1))
        severity = shape.uniform(7, 11) / (1 + trend) ** np.arange(size)[::-1]
        self.triangles = simulate_cohorts(
            rng,
            self.premium * self.loss_ratio * luck / severity,
            severity,
            reported=1 / self.factors[0],
            paid=1 / self.factors[1],
            closed=curve(rng.uniform(0.38, 0.46), 0.92, size),
            noise=0.4 if plan.tier == 1 else 0.8,
        )
        if risen or condition in (REPORTED, "decoy"):
            self._lift_case(late_claims=condition == "decoy")
        self.largest = np.zeros((2, size))
        self.claims = self._list_claims(big=condition == LARGE or (plan.tier > 1 and rng.random() < 0.45))

    def _factors(self, *, slow: bool) -> Floats:
        """By age, reported and then paid. A slow book has more years on which a breach would show."""
        while True:
            first = 1 / self.rng.uniform(3.3 if slow else 2.2, 4.5)
            shares = [
                curve(first, 1.1, self.size),
                curve(first * self.rng.uniform(0.31, 0.36), 1.45, self.size),
            ]
            factors = half_up(1 / np.array(shares), 3)
            if np.abs(factors - 2).min() > 0.1:
                return factors

    def _unusual_year(self) -> int:
        factors = self.factors[self.basis]
        fits = {
            IMMATURE: factors > 2,
            MATURE: (factors < 2) & (factors > 1.3),
            LARGE: (factors > 1.17) & (np.arange(self.size) >= _SURFACES),
        }.get(self.condition, factors > 1.3)
        if not fits.any():
            raise Redraw("no year would show the breach")
        return self.size - 1 - int(pick(self.rng, np.flatnonzero(fits).tolist()))

    def _lift_case(self, *, late_claims: bool) -> None:
        """The same rise in case reserves, on the same claims or on as many more."""
        back, triangles = years_back(self.size), self.triangles
        rise = self.rng.uniform(0.3, 0.45) * ((back <= 0) + (back == 1) * self.rng.uniform(0.35, 0.6))
        triangles.reported += half_up((triangles.reported - triangles.paid) * rise)
        if late_claims:
            still_open = half_up(triangles.open_count * rise)
            # Late claims that were open a year ago and are not now have closed without payment.
            extra = np.maximum.accumulate(still_open, axis=1)
            triangles.reported_count += extra
            triangles.open_count += still_open
            triangles.closed_count += extra - still_open

    def _list_claims(self, *, big: bool) -> list[tuple[Any, ...]]:
        rng, triangles = self.rng, self.triangles
        claims: list[tuple[Any, ...]] = []
        years = shuffled(rng, [year for year in range(self.size - _SURFACES) if year != self.year])[:3]
        if self.condition == LARGE:
            years[0] = self.year
        for year in years:
            age, share = (
                self.size - 1 - year,
                rng.uniform(0.33, 0.42) if big and not claims else rng.uniform(0.03, 0.08),
            )
            reported = half_up(triangles.reported[year, age] * share / (1 - share), -1)
            settled = rng.random() < 0.5
            paid = reported if settled else half_up(reported * rng.uniform(0.02, 0.08))
            triangles.reported[year, int(rng.integers(_SURFACES, age + 1)) :] += reported
            triangles.paid[year, age:] += paid
            self.largest[:, year] = reported, paid
            claims.append(
                (
                    self.name,
                    year,
                    int(rng.integers(10_000, 99_999)),
                    "Closed" if settled else "Open",
                    paid,
                    reported,
                )
            )
        return sorted(claims)

    def selection(self) -> Selection:
        triangles = self.triangles
        triangles.paid, triangles.reported = observed(triangles.paid), observed(triangles.reported)
        segment = Segment(
            self.name, triangles, self.premium * self.loss_ratio, self.factors[:, ::-1], self.largest
        )
        by_bf = segment.young(self.basis)
        by_bf[self.year] ^= self.condition in (IMMATURE, MATURE)
        return Selection(
            segment, self.basis, by_bf, segment.ultimates(self.basis, by_bf, carved=self.condition != LARGE)
        )


def simulate(plan: Plan) -> Staged:
    shape, size = plan.shape, 7 if plan.tier == 1 else 10
    names = sorted(shuffled(shape, _SEGMENTS)[: 1 if plan.tier == 1 else 3])
    years = (int(shape.integers(2023, 2026)) - np.arange(size)[::-1]).tolist()
    trend, focus = half_up(shape.uniform(0.04, 0.08), 3), pick(shape, names)
    condition = "decoy" if plan.variant == "decoy" else plan.condition
    books = [Book(plan, name, size, trend, condition if name == focus else "") for name in names]
    company = insurer(plan.prose)
    reviewed = ["review"] if plan.tier == 3 or plan.prose.random() < 0.4 else []
    notes = _PHRASINGS.memo(plan.prose, reviewed, company=company, year=years[-2])
    where = {"segment": focus, "year": str(years[books[names.index(focus)].year])}
    return Staged(
        f"{company} has selected ultimate losses for its general liability book at December 31, {years[-1]}. "
        "Review the choice of methods.",
        (
            GUIDELINE.exhibit(trend=trend),
            *_tables(books, years),
            *(
                shown
                for book in books
                for shown in book.triangles.exhibits(years, book.name, prefix(book.name))
            ),
            Prose("notes", "Operations notes", notes),
        ),
        "General liability",
        {"segment": focus} if condition in (REPORTED, PAID) else where,
    )


def _tables(books: list[Book], years: list[int]) -> tuple[Table, ...]:
    sheets = [book.selection() for book in books]
    valued = f"$000 at December 31, {years[-1]}, gross, including ALAE."
    rows = (
        text("segment", "Segment", (book.name for book in books for _ in years)),
        plain("year", "Accident year", years * len(books)),
    )
    sheet = table(
        "sheet",
        "Selection sheet",
        *rows,
        text("basis", "Basis", (BASES[sheet.basis] for sheet in sheets for _ in years)),
        text("method", "Method", (METHODS[by_bf] for sheet in sheets for by_bf in sheet.by_bf.tolist())),
        number("latest", "Latest amount", np.ravel([sheet.segment.amounts[sheet.basis] for sheet in sheets])),
        number("ultimate", "Ultimate", np.ravel([sheet.ultimates for sheet in sheets])),
        note=valued,
    )
    inputs = table(
        "inputs",
        "Premium and factors",
        *rows,
        number("age", "Age", ages(len(years))[::-1] * len(books)),
        number("premium", "Earned premium", np.ravel([book.premium for book in books])),
        percent("loss_ratio", "A priori loss ratio", np.ravel([book.loss_ratio for book in books]), 0),
        number(
            "reported_cdf", "Reported factor", np.ravel([sheet.segment.factors[0] for sheet in sheets]), 3
        ),
        number("paid_cdf", "Paid factor", np.ravel([sheet.segment.factors[1] for sheet in sheets]), 3),
        note="Premium is gross, in $000. The factors are to ultimate, tail included.",
    )
    name, year, serial, status, paid, reported = zip(
        *(claim for book in books for claim in book.claims), strict=True
    )
    claims = table(
        "large_claims",
        "Large claims",
        text("segment", "Segment", name),
        plain("year", "Accident year", [years[at] for at in year]),
        text("claim", "Claim", (f"GL-{each}" for each in serial)),
        text("status", "Status", status),
        number("paid", "Paid", paid),
        number("reported", "Reported", reported),
        note=f"{valued} The three largest of each segment; all are in the triangles.",
    )
    return sheet, inputs, claims
