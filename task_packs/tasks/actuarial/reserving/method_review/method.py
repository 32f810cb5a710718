"""Chooses each segment's basis and each year's method, and holds the selection sheet to them."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from task_packs.model.places import Evidence
from task_packs.tasks.actuarial.find_frame.parts import ACCIDENT, NONE, SIGNAL, Found, Review
from task_packs.tasks.actuarial.frame.parts import at_least, at_most
from task_packs.tasks.actuarial.reserving.case_adequacy import Comparison
from task_packs.tasks.actuarial.reserving.cohorts import Triangles
from task_packs.tasks.kit.rounding import Floats
from task_packs.tasks.kit.tables import Papers, cells_at, number, percent, table, text
from task_packs.tasks.kit.triangles import diagonal, latest, link_ratios, on_diagonal
from task_packs.tasks.kit.wording import Guideline

Flags = NDArray[np.bool_]

GUIDELINE = Guideline("RSV-01")
BASES = ("Reported", "Paid")
METHODS = ("Chain ladder", "Bornhuetter-Ferguson")
IMMATURE, MATURE, LARGE = "chain_ladder_on_immature_year", "bf_on_mature_year", "large_claim_developed"
REPORTED, PAID = "reported_basis_after_case_change", "paid_basis_without_cause"
_RISEN, _YOUNG, _LARGE, _AGREES = 1.15, 2.0, 0.25, 0.01


@dataclass(frozen=True)
class Segment:
    """Arrays of two rows are on the reported basis, then the paid."""

    name: str
    triangles: Triangles
    expected: Floats
    """Premium times the a priori loss ratio."""
    factors: Floats
    largest: Floats
    """Each year's largest listed claim."""

    @cached_property
    def amounts(self) -> Floats:
        return np.array([latest(self.triangles.reported), latest(self.triangles.paid)])

    def young(self, basis: int) -> Flags:
        return self.factors[basis] > _YOUNG  # type: ignore[no-any-return]

    def shares(self, basis: int) -> Floats:
        return self.largest[basis] / self.amounts[basis]  # type: ignore[no-any-return]

    def ultimates(self, basis: int, by_bf: Flags, *, carved: bool = True) -> Floats:
        amounts, factors = self.amounts[basis], self.factors[basis]
        out = (self.shares(basis) > _LARGE) & carved
        ladder = (amounts - out * self.largest[basis]) * factors + out * self.largest[0]
        found: Floats = np.where(by_bf, amounts + self.expected * (1 - 1 / factors), ladder)
        return found

    @cached_property
    def link_excess(self) -> float:
        """Of the early reported links on the last two diagonals, over those before."""
        links = link_ratios(self.triangles.reported)
        recent, earlier = (
            np.mean([diagonal(links, back)[:3] for back in pair], axis=0) for pair in ((1, 2), (3, 4))
        )
        return float((recent / earlier).mean() - 1)


@dataclass(frozen=True)
class Selection:
    """One segment's part of the sheet."""

    segment: Segment
    basis: int
    by_bf: Flags
    ultimates: Floats


@dataclass(frozen=True)
class Study:
    years: tuple[str, ...]
    trend: float
    selections: list[Selection]
    claim_rows: dict[tuple[str, str], int]
    """The row of each segment and year's largest claim."""


def prefix(name: str) -> str:
    return f"{name.lower().replace(' ', '_')}_"


def read(papers: Papers) -> Study:
    names = list(dict.fromkeys(papers.labels("sheet", "segment")))
    years = papers.triangle(f"{prefix(names[0])}paid").origins
    premium, ratio, *factors = (
        papers.figures("inputs", name).reshape(len(names), -1)
        for name in ("premium", "loss_ratio", "reported_cdf", "paid_cdf")
    )
    claims = sorted(
        enumerate(papers.table("large_claims").records()), key=lambda row: float(row[1]["reported"] or 0)
    )
    largest, claim_rows = np.zeros((len(names), 2, len(years))), {}
    for row, claim in claims:
        name, year = str(claim["segment"]), str(claim["year"])
        largest[names.index(name), :, years.index(year)] = claim["reported"], claim["paid"]
        claim_rows[name, year] = row
    bases, methods = (
        np.array(papers.labels("sheet", name)).reshape(len(names), -1) for name in ("basis", "method")
    )
    ultimates = papers.figures("sheet", "ultimate").reshape(len(names), -1)
    selections = [
        Selection(
            Segment(
                name,
                Triangles.read(papers, prefix(name)),
                premium[at] * ratio[at],
                np.array(factors)[:, at],
                largest[at],
            ),
            BASES.index(bases[at, 0]),
            methods[at] == METHODS[1],
            ultimates[at],
        )
        for at, name in enumerate(names)
    ]
    return Study(years, GUIDELINE.parameters(papers.prose("guideline"))["trend"], selections, claim_rows)


def review_sheet(study: Study, review: Review) -> list[Found]:
    found = []
    for at, sheet in enumerate(study.selections):
        segment, rows = sheet.segment, at * len(study.years) + np.arange(len(study.years))
        basis, why = _basis(study, sheet, review)
        right = segment.ultimates(basis, segment.young(basis), carved="claims_unchecked" not in review)
        moves = np.abs(sheet.ultimates / right - 1)
        if basis != sheet.basis:
            told = f"{why} The sheet uses {BASES[sheet.basis].lower()} losses."
            evidence = (*_diagonal_evidence(study, segment), cells_at("sheet", rows, "basis"))
            breaches = [
                (
                    Found(PAID if sheet.basis else REPORTED, {"segment": segment.name}, told, evidence),
                    moves.max(),
                )
            ]
        else:
            wrong = (sheet.by_bf != segment.young(basis)) | (moves > _AGREES)
            breaches = [
                (_year_breach(study, sheet, year, rows[year], right[year]), moves[year])
                for year in np.flatnonzero(wrong).tolist()
            ]
        found += [breach for breach, _ in breaches]
        if not review.switches:
            _note_margins(segment, basis, review)
            for _, move in breaches:
                review.margins.append(
                    at_least(
                        SIGNAL, f"The breach moves an ultimate by {move:.1%}; 5% is required.", move, 0.05
                    )
                )
        if review.shown:
            review.step(
                f"Worked again on the {BASES[basis].lower()} basis, {(moves <= _AGREES).sum()} of the "
                f"{len(moves)} ultimates for {segment.name} are within 1% of the sheet's.",
                table(
                    "years",
                    f"{segment.name} ultimates",
                    text("year", "Accident year", study.years),
                    number("latest", "Latest", segment.amounts[basis]),
                    number("factor", "Factor", segment.factors[basis], 3),
                    percent(
                        "largest",
                        "Largest claim",
                        np.where(segment.largest[0], segment.shares(basis), np.nan),
                        0,
                    ),
                    text("method", "Method", (METHODS[young] for young in segment.young(basis).tolist())),
                    number("ultimate", "Ultimate", right),
                    number("sheet", "On the sheet", sheet.ultimates),
                ),
                [GUIDELINE.at("Method"), GUIDELINE.at("Large claims")],
            )
    return found


def _basis(study: Study, sheet: Selection, review: Review) -> tuple[int, str]:
    segment = sheet.segment
    test = Comparison.of(segment.triangles.average_case, 3, 0 if "trend_ignored" in review else study.trend)
    ratio = float(test.latest.sum() / test.earlier.sum()) if "ratio_of_sums" in review else test.ratio
    basis, shown = int(ratio > _RISEN), None
    why = (
        f"In {segment.name}, average case is {ratio:.2f} times its earlier level, which calls for "
        f"{BASES[basis].lower()} losses."
    )
    if "sheet_basis_accepted" in review:
        basis, why = sheet.basis, f"In {segment.name}, I take the sheet's basis as given."
    elif "links_as_case_change" in review:
        basis = int(segment.link_excess > 0.04)
        why = (
            f"In {segment.name}, recent reported links are {segment.link_excess:+.1%} on earlier ones, so I "
            f"use {BASES[basis].lower()} losses."
        )
    elif review.shown:
        shown = table(
            "average_case",
            f"{segment.name} average case, $",
            number("age", "Age", (12, 24, 36)),
            number("latest", "Latest diagonal", 1000 * test.latest),
            number(
                "earlier",
                "Earlier, untrended" if "trend_ignored" in review else "Earlier, trended",
                1000 * test.earlier,
            ),
            number("ratio", "Ratio", test.latest / test.earlier, 3),
        )
    review.step(why, shown, [GUIDELINE.at("Test of case adequacy")])
    said = f"{segment.name}: the case adequacy ratio is {ratio:.3f}; it must be under 1.08 or over 1.22."
    review.margins.append(
        at_least(SIGNAL, said, ratio - 1, 0.22) if basis else at_most(ACCIDENT, said, ratio - 1, 0.08)
    )
    return basis, why


def _year_breach(study: Study, sheet: Selection, at: int, row: int, right: float) -> Found:
    segment, year, basis = sheet.segment, study.years[at], sheet.basis
    where = {"segment": segment.name, "year": year}
    gives = f"The sheet has {sheet.ultimates[at]:,.0f} in place of {right:,.0f}."
    if sheet.by_bf[at] != segment.young(basis)[at]:
        told = (
            f"{segment.name} {year} has a factor of {segment.factors[basis, at]:.3f}, and its method is "
            f"{METHODS[int(sheet.by_bf[at])]}. {gives}"
        )
        evidence = (
            cells_at("sheet", [row], "method"),
            cells_at("inputs", [row], f"{BASES[basis].lower()}_cdf"),
        )
        return Found(MATURE if sheet.by_bf[at] else IMMATURE, where, told, evidence)
    told = f"One claim is {segment.shares(basis)[at]:.0%} of {segment.name} {year}. {gives}"
    claims = [study.claim_rows[key]] if (key := (segment.name, year)) in study.claim_rows else []
    return Found(
        LARGE,
        where,
        told,
        (cells_at("sheet", [row], "ultimate"), cells_at("large_claims", claims, "paid", "reported")),
    )


def _note_margins(segment: Segment, basis: int, review: Review) -> None:
    gap = np.abs(segment.factors[basis] - _YOUNG).min()
    said = f"{segment.name}: the nearest factor is {gap:.2f} from 2.00; 0.10 is required."
    review.margins.append(at_least(ACCIDENT, said, gap, 0.1))
    gap = np.abs(segment.shares(basis) - _LARGE).min()
    said = (
        f"{segment.name}: the nearest claim is {100 * gap:.0f} points from 25% of its year; 5 are required."
    )
    review.margins.append(at_least(ACCIDENT, said, gap, 0.05))


def _diagonal_evidence(study: Study, segment: Segment) -> list[Evidence]:
    return [
        on_diagonal(prefix(segment.name) + name, len(study.years), range(3))
        for name in ("reported", "open_count")
    ]


def why_reported_stands(study: Study) -> Found:
    segment = max((sheet.segment for sheet in study.selections), key=lambda segment: segment.link_excess)
    ratio = Comparison.of(segment.triangles.average_case, 3, study.trend).ratio
    told = (
        f"In {segment.name}, reported links on the last two diagonals are {segment.link_excess:.1%} above "
        f"earlier ones because more claims were reported late. Average case is {ratio:.2f} times its "
        "trended earlier level, so the reported basis stands."
    )
    return Found(NONE, {}, told, tuple(_diagonal_evidence(study, segment)))
