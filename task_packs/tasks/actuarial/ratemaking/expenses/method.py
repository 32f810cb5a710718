"""Averages each category's ratio to its premium base, and splits it into fixed and variable."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from task_packs.model.places import Evidence
from task_packs.tasks.actuarial.frame.parts import Condition, Figures, Run
from task_packs.tasks.kit.rounding import Floats
from task_packs.tasks.kit.tables import Papers, cells_at, percent, table, text
from task_packs.tasks.kit.wording import Guideline, Phrasings, Statement

GUIDELINE = Guideline("PRC-05")
PHRASINGS = Phrasings("PRC-05")
CATEGORIES = ("General", "Other acquisition", "Commission and brokerage", "Taxes, licenses and fees")
SCOPES = ("Countrywide", "Countrywide", "State", "State")
LAE = "Loss adjustment expense"
PREMIUMS = {
    "all_written": "Countrywide written",
    "all_earned": "Countrywide earned",
    "state_written": "State written",
    "state_earned": "State earned",
}
_BASES = ("all_earned", "all_written", "state_written", "state_written")
_SWAPPED = ("all_written", "all_earned", "state_earned", "state_earned")


@dataclass(frozen=True)
class Book:
    years: tuple[str, ...]
    premiums: dict[str, Floats]
    expenses: Floats
    """A row for each of `CATEGORIES`."""
    fixed_shares: Floats
    lae: Floats
    profit: float
    charge: Floats
    """By year, the part of general expense that the notes single out."""
    finished: Statement | None = None
    continuing: Statement | None = None

    @property
    def general_ratios(self) -> Floats:
        ratios: Floats = self.expenses[0] / self.premiums["all_earned"]
        return ratios


def read(papers: Papers) -> Book:
    years, notes = papers.labels("premium", "year"), papers.prose("notes")
    amounts = np.column_stack([papers.figures("expenses", year) for year in years])
    rows = list(zip(papers.labels("expenses", "category"), papers.labels("expenses", "scope"), strict=True))
    used = list(map(rows.index, zip(CATEGORIES, SCOPES, strict=True)))
    charge = np.zeros(len(years))
    if said := PHRASINGS.stated(notes, "charge"):
        charge[years.index(f"{said.blanks['year']:.0f}")] = said.blanks["amount"] / 1000
    return Book(
        years=years,
        premiums={name: papers.figures("premium", name) for name in PREMIUMS},
        expenses=amounts[used],
        fixed_shares=papers.figures("expenses", "fixed_share")[used],
        lae=amounts[rows.index((LAE, "Countrywide"))],
        profit=GUIDELINE.parameters(papers.prose("guideline"))["profit"],
        charge=charge,
        finished=PHRASINGS.stated(notes, "finished"),
        continuing=PHRASINGS.stated(notes, "continuing"),
    )


def provide(data: Book, run: Run) -> Figures:
    removes = "one_off_included" not in run if data.finished else "recurring_cost_removed" in run
    names, bases = list(CATEGORIES), list(_SWAPPED if "premium_bases_swapped" in run else _BASES)
    expenses, shares = data.expenses.copy(), data.fixed_shares.copy()
    expenses[0] -= data.charge * removes
    if "general_all_fixed" in run:
        shares[0] = 1
    if "lae_in_expenses" in run:
        names, bases = [*names, LAE], [*bases, "all_earned"]
        expenses, shares = np.vstack([expenses, data.lae]), np.append(shares, 0)
    ratios = run.rounded(expenses / np.array([data.premiums[base] for base in bases]), 4)
    averages = run.rounded(ratios.mean(axis=1), 4)
    if run.shown:
        taken = f"{data.charge.sum():,.0f} is taken out of general expense"
        run.step(
            f"{taken if removes and data.charge.any() else 'Expenses are taken as they stand'}, and each "
            "category is divided by its premium.",
            table(
                "ratios",
                "Expense ratios",
                text("category", "Category", names),
                text("base", "Premium", (PREMIUMS[base] for base in bases)),
                *(percent(year, year, ratios[:, at], 2) for at, year in enumerate(data.years)),
                percent("average", "Average", averages, 2),
                percent("share", "Fixed share", shares, 0),
                percent("fixed", "Fixed", averages * shares, 2),
                percent("variable", "Variable", averages * (1 - shares), 2),
            ),
            [GUIDELINE.at("Non-recurring items"), GUIDELINE.at("Premium bases")],
        )
    return permissible(averages, shares, 0 if "profit_omitted" in run else data.profit, run)


def permissible(ratios: Floats, fixed_shares: Floats, profit: float, run: Run) -> Figures:
    fixed = float(run.rounded(ratios * fixed_shares, 4).sum())
    variable = float(ratios.sum()) - fixed
    left = 1 - variable - profit
    if run.shown:
        run.step(
            f"Variable expense of {variable:.2%} and profit of {profit:.1%} leave {left:.2%}. Fixed expense "
            f"of {fixed:.2%} brings that to {left - fixed:.2%}.",
            evidence=[GUIDELINE.at("Permissible loss ratios")],
        )
    return {"fixed": 100 * fixed, "variable_plr": 100 * left, "total_plr": 100 * (left - fixed)}


def condition(data: Book) -> Condition | None:
    note = data.finished or data.continuing
    if note is None:
        return None
    evidence = Evidence("notes", quote=note.quote), cells_at("expenses", [0], data.years[-1])
    said = f"General expense jumps in {data.years[-1]} by a system charge of ${1000 * data.charge[-1]:,.0f}"
    if data.finished:
        return Condition("one_off_charge", f"{said}, which will not recur and must come out.", evidence)
    return Condition("recurring_charge", f"{said}, which falls due every year and stays in.", evidence)


def reconcile(data: Book) -> Iterator[str]:
    if (data.charge >= data.expenses[0]).any():
        yield "The system charge is not less than the general expense that includes it."
    if any((data.premiums[f"state_{b}"] >= data.premiums[f"all_{b}"]).any() for b in ("written", "earned")):
        yield "The state's premium is not less than the countrywide premium."
