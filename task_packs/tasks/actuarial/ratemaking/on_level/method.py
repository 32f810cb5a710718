"""Compounds the rate changes, and brings each year's premium to the current level."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from task_packs.model.places import Evidence
from task_packs.tasks.actuarial.frame.parts import Condition, Figures, Run
from task_packs.tasks.actuarial.ratemaking.on_level.parallelogram import Flags, levels
from task_packs.tasks.kit.rounding import Floats
from task_packs.tasks.kit.tables import Papers, cells_at, number, percent, plain, table, text
from task_packs.tasks.kit.wording import Guideline, Phrasings, Statement
from task_packs.tasks.kit.years import Dates, in_years

GUIDELINE = Guideline("PRC-02")
PHRASINGS = Phrasings("PRC-02")


@dataclass(frozen=True)
class Book:
    years: Floats
    premium: Floats
    term: float
    """In months."""
    filings: Floats
    effective: Dates
    changes: Floats
    in_force: Statement | None = None
    """The note that a change of law was applied to policies in force."""
    at_renewal: Statement | None = None

    @property
    def by_law(self) -> Flags:
        note = self.in_force or self.at_renewal
        marked: Flags = self.filings == (note.blanks["filing"] if note else 0)
        return marked


def read(papers: Papers) -> Book:
    notes = papers.prose("notes")
    return Book(
        years=papers.figures("premium", "year"),
        premium=papers.figures("premium", "earned"),
        term=GUIDELINE.parameters(papers.prose("guideline"))["term"],
        filings=papers.figures("rate_changes", "filing"),
        effective=papers.dates("rate_changes", "effective"),
        changes=papers.figures("rate_changes", "change"),
        in_force=PHRASINGS.stated(notes, "in_force"),
        at_renewal=PHRASINGS.stated(notes, "at_renewal"),
    )


def on_level(data: Book, run: Run) -> Figures:
    term = 18 - data.term if "wrong_policy_term" in run else data.term
    immediate = bool(data.in_force and "in_force_change_as_renewal" not in run) or "law_as_in_force" in run
    in_force = (data.by_law & immediate) | ("written_basis_weights" in run)
    changes = np.append(data.changes[:-1], 0) if "latest_change_omitted" in run else data.changes
    earned = levels(data.years, in_years(data.effective, by_day="days" in run), in_force, term / 12)
    steps = np.vstack([earned.includes * changes, changes])
    added = "changes_added" in run
    indices = run.rounded(1 + steps.sum(axis=1) if added else (1 + steps).prod(axis=1), 4)
    current, average = indices[-1], run.rounded(indices[:-1] @ run.rounded(earned.shares, 4), 4)
    factors = run.rounded(current / average, 4)
    premium = data.premium * factors
    if run.shown:
        counted = np.where(changes, np.where(in_force, "To all premium earned", "At renewal"), "Left out")
        run.step(
            f"The changes are {'added' if added else 'compounded'} to a current index of {current:.4f}.",
            table(
                "changes",
                "Rate changes",
                plain("filing", "Filing", data.filings),
                percent("change", "Change", data.changes),
                text("applied", "Applied", counted),
            ),
            [GUIDELINE.at("Changes in force" if in_force.any() else "Changes at renewal")],
        )
        names = (", ".join(f"{at:.0f}" for at in data.filings[has]) or "None" for has in earned.includes)
        run.step(
            f"With {term:.0f}-month policies, each year's exposure was earned at these rate levels.",
            table(
                "levels",
                "Shares by rate level",
                text("level", "Filings included", names),
                number("index", "Index", indices[:-1], 4),
                *(
                    percent(f"{year:.0f}", f"{year:.0f}", shares, 2)
                    for year, shares in zip(data.years, earned.shares.T, strict=True)
                ),
            ),
            [GUIDELINE.at("Average index")],
        )
        run.step(
            f"Each year's premium is multiplied by {current:.4f} over its average index.",
            table(
                "on_level",
                "On-level premium",
                plain("year", "Calendar year", data.years),
                number("earned", "Earned premium", data.premium),
                number("average", "Average index", average, 4),
                number("factor", "On-level factor", factors, 4),
                number("on_level", "On level", premium),
            ),
            [GUIDELINE.at("On-level premium")],
        )
    return {"premium": premium}


def condition(data: Book) -> Condition | None:
    note = data.in_force or data.at_renewal
    if note is None:
        return None
    at = int(data.by_law.argmax())
    evidence = Evidence("notes", quote=note.quote), cells_at("rate_changes", [at], "effective", "change")
    said = f"Filing {data.filings[at]:.0f}, a change of {data.changes[at]:+.1%} required by law,"
    if data.in_force:
        return Condition("applied_in_force", f"{said} was applied mid-term to every policy.", evidence)
    return Condition("applied_at_renewal", f"{said} was applied at renewal like the others.", evidence)


def reconcile(data: Book) -> Iterator[str]:
    if (data.effective[1:] <= data.effective[:-1]).any():
        yield "The rate changes are not in order of date."
    if (data.effective.astype("datetime64[M]") != data.effective).any():
        yield "A rate change does not fall on the first of a month."
    if (data.in_force or data.at_renewal) and data.by_law.sum() != 1:
        yield "The notes name a filing that is not in the log."
