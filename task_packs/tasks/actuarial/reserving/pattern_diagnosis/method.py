"""Holds the triangles to each condition's signature."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from statistics import median
from typing import NamedTuple

import numpy as np

from task_packs.model.places import Evidence
from task_packs.tasks.actuarial.find_frame.parts import ACCIDENT, NONE, SIGNAL, Found, Review
from task_packs.tasks.actuarial.frame.parts import at_least, at_most
from task_packs.tasks.actuarial.reserving.cohorts import Triangles
from task_packs.tasks.kit.rounding import Floats
from task_packs.tasks.kit.tables import Papers, cells_at, percent, table, text
from task_packs.tasks.kit.triangles import diagonal, incrementals, link_ratios, on_diagonal, years_back
from task_packs.tasks.kit.wording import Guideline

GUIDELINE = Guideline("RSV-02")
CASE, SPEED, INFLATION = "case_adequacy_change", "settlement_speed_change", "calendar_inflation"
LARGE, MIX = "large_claim", "mix_shift"
CLAIM, ERROR, REVERSAL = "Claim reserve raised", "Posting error", "Reversal of posting error"
RECENT = 3
"""The calendar years that are tested."""
_STEP, _CLOSURE_STEP, _JUMP, _UNEXPLAINED, _MIX_MOVE, _LINK_MOVE = 0.10, 0.04, 0.10, 0.20, 0.10, 0.03


class Movement(NamedTuple):
    row: int
    reference: str
    kind: str
    year: int
    """The accident year's position."""
    age: int
    """The position of the first age that it is in; beyond the triangle if posted after the valuation."""
    amount: float


@dataclass(frozen=True)
class Book:
    years: tuple[str, ...]
    trend: float
    triangles: Triangles
    shares: Floats
    """Of premium, by year and class."""
    movements: list[Movement]

    def corrected(self) -> Triangles:
        reported = self.triangles.reported.copy()
        for movement in self.movements:
            if movement.kind != CLAIM:
                reported[movement.year, movement.age :] -= movement.amount
        return replace(self.triangles, reported=reported)


def read(papers: Papers) -> Book:
    years = papers.triangle("paid").origins
    premium = np.array([row[1:-1] for row in papers.table("premium").rows], float)
    movements = [
        Movement(
            row,
            str(name),
            str(kind),
            years.index(str(year)),
            int(str(posted)[:4]) - int(str(year)),
            float(amount or 0),
        )
        for row, (posted, name, year, kind, amount) in enumerate(papers.table("movements").rows)
    ]
    trend = GUIDELINE.parameters(papers.prose("guideline"))["trend"]
    return Book(years, trend, Triangles.read(papers), premium / premium.sum(axis=1, keepdims=True), movements)


Tested = tuple[float, Found]
"""A signature's score at one place, and what would be said of it. It is met at a score of 1 or more."""


def diagnose(book: Book, review: Review) -> list[Found]:
    unread = review.switches & {"reported_only", "corrections_kept"}
    triangles = book.triangles if unread else book.corrected()
    links = link_ratios(triangles.reported)
    tested = [
        *_diagonals(book, triangles, review),
        *_claims(book, triangles, links, review),
        *_mix(book, links, review),
    ]
    met = [(score, found) for score, found in tested if score >= 1]
    for score, _ in met:
        said = (
            f"The planted signature is {score:.2f} times its threshold at its weakest point; 1.3 is required."
        )
        review.margins.append(at_least(SIGNAL, said, score, 1.3))
    score, nearest = max((pair for pair in tested if pair[0] < 1), key=lambda pair: pair[0])
    name = f"{nearest.condition.replace('_', ' ')} in {', '.join(nearest.where.values())}"
    said = f"The nearest other signature, {name}, reaches {score:.2f} of its threshold; 0.7 is allowed."
    review.margins.append(at_most(ACCIDENT, said, score, 0.7))
    return [found for _, found in met]


def _under(size: float, threshold: float) -> float:
    """The score of something that must not happen."""
    return threshold / max(abs(size), threshold / 99)


def _diagonals(book: Book, triangles: Triangles, review: Review) -> Iterator[Tested]:
    size, trend = len(book.years), 1 if "trend_ignored" in review else 1 + book.trend
    closures = incrementals(triangles.closed_count)
    severity = incrementals(triangles.paid) / np.where(closures > 0, closures, np.nan)
    measures = np.array([triangles.average_case, severity, triangles.closed_count / triangles.reported_count])
    year, age = size - 1 - np.add.outer(np.arange(RECENT)[::-1], np.arange(3)), np.arange(3)
    now, before = measures[:, year, age], measures[:, year - 1, age]
    changes = np.concatenate([now[:2] / before[:2] / trend - 1, now[2:] - before[2:]])
    steps = np.sort(changes, axis=2)[..., 1]
    if "reported_only" in review:
        steps[1:] = 0
    if review.shown:
        most = int(np.abs(steps[0]).argmax())
        kept = "as they stand" if triangles is book.triangles else "net of any routine corrections"
        heads = ("Average case", "Paid severity", "Closure rate, points")[
            : 1 if "reported_only" in review else 3
        ]
        review.step(
            f"With reported losses {kept}, each recent diagonal is set against the one before"
            + (", without trend." if trend == 1 else ", after trend.")
            + f" Average case moves most in {book.years[most - RECENT]}, by {steps[0, most]:+.0%}.",
            table(
                "steps",
                "Middle change at ages 12 to 36",
                text("year", "Calendar year", book.years[-RECENT:]),
                *(percent(str(at), head, steps[at]) for at, head in enumerate(heads)),
            ),
            [GUIDELINE.at("Routine corrections"), GUIDELINE.at("Steps on a diagonal")],
        )
    for at, (case, paid, closure) in enumerate(steps.T.tolist()):
        where, steady = {"calendar_year": book.years[at - RECENT]}, _under(closure, _CLOSURE_STEP)
        told = f"In {book.years[at - RECENT]} average case moves by {case:+.0%}"
        if "reported_only" not in review:
            told += f", paid severity by {paid:+.0%} and the closure rate by {100 * closure:+.1f} points"
        for condition, score, shown_in in (
            (CASE, min(abs(case) / _STEP, _under(paid, _STEP), steady), ("reported", "open_count")),
            (SPEED, abs(closure) / _CLOSURE_STEP, ("closed_count", "paid")),
            (INFLATION, min(case / _STEP, paid / _STEP, steady), ("paid", "reported")),
        ):
            evidence = tuple(
                on_diagonal(name, size, range(3), RECENT - 1 - at) for name in shown_in if score >= 1
            )
            yield score, Found(condition, where, f"{told}.", evidence)


def _claims(book: Book, triangles: Triangles, links: Floats, review: Review) -> Iterator[Tested]:
    rows = []
    for claim in (movement for movement in book.movements if movement.kind == CLAIM):
        others = links[: len(links) - claim.age, claim.age - 1].tolist()
        link = others.pop(claim.year)
        jump = link / median(others) - 1
        explained = claim.amount / (
            (link - median(others)) * triangles.reported[claim.year, claim.age - 1] or 1
        )
        where = {"accident_year": book.years[claim.year], "age": str(12 * claim.age + 12)}
        told = (
            f"The reported link to {where['age']} months for {where['accident_year']} is {jump:.0%} above "
            f"the others, and claim {claim.reference} is {explained:.0%} of the excess."
        )
        evidence = (
            Evidence("reported", ((claim.year, where["age"]),)),
            cells_at("movements", [claim.row], "amount"),
        )
        yield (
            min(jump / _JUMP, _under(max(1 - explained, 0), _UNEXPLAINED)),
            Found(LARGE, where, told, evidence),
        )
        rows.append((jump, claim.reference, *where.values(), explained if jump >= _JUMP else np.nan))
    if review.shown:
        jumps, references, years, ages, shares = zip(*sorted(rows, reverse=True)[:4], strict=True)
        review.step(
            "Each listed claim's link is set against the median of the others at its age. "
            f"The highest, for {references[0]}, is {jumps[0]:+.1%}.",
            table(
                "claims",
                "Listed claims with the highest links",
                text("claim", "Claim", references),
                text("year", "Accident year", years),
                text("age", "Age", ages),
                percent("jump", "Link above the median", jumps),
                percent("explained", "Excess explained", shares, 0),
            ),
            [GUIDELINE.at("Large claim")],
        )


def _mix(book: Book, links: Floats, review: Review) -> Iterator[Tested]:
    size, moves = len(book.years), np.abs(np.diff(book.shares, axis=0)).max(axis=1)
    at = int(moves[: size - 3].argmax()) + 1
    early = [links[: size - 1 - age, age].tolist() for age in range(2)]
    first, second = (median(column[at:]) / median(column[:at]) - 1 for column in early)
    told = (
        f"The class mix moves most in {book.years[at]}, by {100 * moves[at - 1]:.0f} points. From then on, "
        f"reported links differ by {first:+.1%} at 12-24 and {second:+.1%} at 24-36."
    )
    review.step(told, evidence=[GUIDELINE.at("Mix shift")])
    differ = (
        99 if "any_mix_move" in review else min(abs(first), abs(second)) * (first * second > 0) / _LINK_MOVE
    )
    evidence = (
        cells_at("premium", (at - 1, at), "class_1", "class_2", "class_3"),
        cells_at("reported", range(at, size - 2), "24", "36"),
    )
    yield min(moves[at - 1] / _MIX_MOVE, differ), Found(MIX, {"first_year": book.years[at]}, told, evidence)


def reported_jump(book: Book) -> float:
    """The most by which a recent diagonal's early links exceed those before the tested years."""
    links = link_ratios(book.triangles.reported)
    earlier = np.mean([diagonal(links, back + 1)[:2] for back in (RECENT, RECENT + 1)], axis=0)
    return max(float((diagonal(links, back + 1)[:2] / earlier).mean() - 1) for back in range(RECENT))


def why_no_change(book: Book) -> Found:
    errors = [movement for movement in book.movements if movement.kind == ERROR]
    back = int(years_back(len(book.years))[errors[0].year, errors[0].age])
    told = (
        f"The {book.years[-1 - back]} reported diagonal jumps because a posting error of "
        f"{sum(error.amount for error in errors):,.0f} ($000) was not reversed until after the year end. "
        "Without it, no test is met."
    )
    rows = [movement.row for movement in book.movements if movement.kind != CLAIM]
    evidence = (
        cells_at("movements", rows, "posted", "amount"),
        on_diagonal("reported", len(book.years), range(len(errors)), back),
    )
    return Found(NONE, {}, told, evidence)
