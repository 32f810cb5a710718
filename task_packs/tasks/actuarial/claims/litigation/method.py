"""Claimants, rolled up to claims and measured at a common age."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from task_packs.tasks.actuarial.frame.parts import Figures, Run
from task_packs.tasks.kit.rounding import Floats
from task_packs.tasks.kit.tables import Papers, number, percent, table, text
from task_packs.tasks.kit.wording import Guideline, Phrasings, Statement

GUIDELINE = Guideline("CLM-02")
PHRASINGS = Phrasings("CLM-02")
NEVER = np.iinfo(np.int64).max

Days = NDArray[np.int64]
"""Since 1970; `NEVER` for what has not happened."""


@dataclass(frozen=True)
class Files:
    """A row for each claimant, or for each claim."""

    year: NDArray[np.intp]
    """The accident year, counted from 0."""
    reported: Days
    attorney: Days
    """The extract's date of representation or, where it has none, of the litigation flag."""
    suit: Days
    closed: Days
    indemnity: Floats
    """At 24 months, and then at the latest valuation."""
    alae: Floats


@dataclass(frozen=True)
class Extract:
    years: tuple[int, ...]
    claim: NDArray[np.int64]
    """Each claimant's claim number. Those of a claim are together."""
    accident: Days
    claimants: Files
    flag_widened: Statement | None = None
    flag_unchanged: Statement | None = None

    @cached_property
    def claims(self) -> Files:
        rows, starts = self.claimants, np.flatnonzero(np.diff(self.claim, prepend=-1))
        firsts = (np.minimum.reduceat(days, starts) for days in (rows.reported, rows.attorney, rows.suit))
        reported, attorney, suit = firsts
        indemnity, alae = (
            np.add.reduceat(amounts, starts, axis=1) for amounts in (rows.indemnity, rows.alae)
        )
        closed = np.maximum.reduceat(rows.closed, starts)
        return Files(rows.year[starts], reported, attorney, suit, closed, indemnity, alae)

    @cached_property
    def at_24_months(self) -> Days:
        return np.array([f"{year + 1}-12-31" for year in self.years], "datetime64[D]").astype(np.int64)


def read(papers: Papers) -> Extract:
    listing = papers.table("claimants")
    columns = dict(
        zip((column.id for column in listing.columns), zip(*listing.rows, strict=True), strict=True)
    )
    claim, accident = np.array(columns["claim"], np.int64), np.array(columns["accident"], "datetime64[D]")
    years, year = np.unique(accident.astype("datetime64[Y]").astype(int) + 1970, return_inverse=True)
    if "register" in papers:
        register = papers.table("register")
        plaintiffs = zip(register.column("claim"), register.column("claimant"), strict=True)
        filed = dict(zip(plaintiffs, register.column("filed"), strict=True))
        columns["suit"] = tuple(map(filed.get, zip(columns["claim"], columns["claimant"], strict=True)))
    reported, attorney, suit, closed = (
        _days(columns[name]) for name in ("reported", "attorney", "suit", "closed")
    )
    indemnity, alae = (
        np.array([columns[f"{name}_24"], columns[f"{name}_latest"]], float) for name in ("indemnity", "alae")
    )
    return Extract(
        tuple(years.tolist()),
        claim,
        accident.astype(np.int64),
        Files(year, reported, attorney, suit, closed, indemnity, alae),
        *(PHRASINGS.stated(papers.prose("definitions"), fact) for fact in ("flag_widened", "flag_unchanged")),
    )


def _days(dates: object) -> Days:
    days = np.array(dates, "datetime64[D]")
    return np.where(np.isnat(days), NEVER, days.astype(np.int64))


def litigation(data: Extract, run: Run) -> Figures:
    files = data.claimants if "claimants_counted" in run else data.claims
    latest = "latest_valuation_used" in run
    by = NEVER - 1 if latest else data.at_24_months[files.year]
    indemnity, alae = files.indemnity[int(latest)], files.alae[int(latest)]
    reported, closed = files.reported <= by, files.closed <= by
    litigated = (files.attorney if "representation_as_suit" in run else files.suit) <= by
    nil = closed & (indemnity == 0) & ~litigated & ("nil_claims_in_base" not in run)
    averaged = litigated & closed if "closed_claims_only" in run else litigated
    amounts = (indemnity if "alae_omitted" in run else indemnity + alae) * averaged
    count, left_out, suits, sized, total = (
        np.bincount(files.year, each, len(data.years))
        for each in (reported, nil, litigated, averaged, amounts)
    )
    rate, severity = run.rounded(suits / (count - left_out), 4), run.rounded(total / np.maximum(sized, 1), 0)
    if run.shown:
        years, unit = (
            text("year", "Accident year", data.years),
            "claims" if files is data.claims else "claimants",
        )
        source = "attorney date" if "representation_as_suit" in run else "filing of a suit"
        run.step(
            f"{len(files.year):,} {unit} are taken at {'the latest valuation' if latest else '24 months'}, "
            f"and count as litigated from the {source}.",
            table(
                "rate",
                "Litigation rate",
                years,
                number("reported", "Reported", count),
                number("nil", "Left out as nil", left_out),
                number("base", "Base", count - left_out),
                number("suits", "Litigated", suits),
                percent("rate", "Rate", rate, 2),
            ),
            map(GUIDELINE.at, ("Common age", "Claims, not claimants", "Litigated", "Base", "Rate")),
        )
        run.step(
            f"Severity is the mean {'indemnity' if 'alae_omitted' in run else 'indemnity plus ALAE'} of the "
            f"{'closed ' * ('closed_claims_only' in run)}litigated {unit}.",
            table(
                "severity",
                "Litigated severity",
                years,
                number("count", unit.capitalize(), sized),
                number("total", "Total, $", total),
                number("severity", "Severity, $", severity),
            ),
            [GUIDELINE.at("Severity")],
        )
    return {"rate": rate * 100, "severity": severity}
