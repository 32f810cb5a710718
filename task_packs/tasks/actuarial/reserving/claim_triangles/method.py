"""Sorts transactions into accident years and ages, counting each real payment once."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from task_packs.tasks.actuarial.frame.parts import Condition, Figures, Run
from task_packs.tasks.kit import triangles
from task_packs.tasks.kit.rounding import Floats, Ints
from task_packs.tasks.kit.tables import Papers, cells_at
from task_packs.tasks.kit.wording import Guideline
from task_packs.tasks.kit.years import Dates, year_of

GUIDELINE = Guideline("RSV-05")
TYPES = ("Reserve", "Indemnity", "ALAE", "Salvage", "Subrogation")
RESERVE, INDEMNITY, ALAE, SALVAGE, SUBROGATION = range(len(TYPES))

Rows = NDArray[np.intp]


@dataclass(frozen=True)
class Ledger:
    last_year: int
    claim: Ints
    accident: Dates
    report: Dates
    posting: Dates
    type: Ints
    amount: Floats
    old_numbers: Ints
    new_numbers: Ints

    @cached_property
    def calendar(self) -> tuple[Ints, Ints, Ints]:
        """The years of accident, report and posting."""
        return year_of(self.accident), year_of(self.report), year_of(self.posting)

    @cached_property
    def years(self) -> range:
        return range(self.calendar[0].min(), self.last_year + 1)

    @cached_property
    def anniversaries(self) -> Ints:
        """Whole years from accident to posting."""
        accident, _, posting = self.calendar
        return posting - accident - (_day_of_year(self.posting) < _day_of_year(self.accident))

    @cached_property
    def reserves(self) -> Rows:
        """The reserve rows, by claim number and then date."""
        rows = np.flatnonzero(self.type == RESERVE)
        return rows[np.lexsort((self.posting[rows], self.claim[rows]))]

    @cached_property
    def reserve_changes(self) -> Floats:
        balances, changes = self.amount[self.reserves], np.zeros_like(self.amount)
        changes[self.reserves] = balances
        changes[self.reserves[1:]] -= balances[:-1] * (np.diff(self.claim[self.reserves]) == 0)
        return changes

    @cached_property
    def last_of_year(self) -> Rows:
        """Each claim number's last reserve row in each calendar year."""
        claims, years = self.claim[self.reserves], self.calendar[2][self.reserves]
        return self.reserves.compress(np.append((np.diff(claims) != 0) | (np.diff(years) != 0), True))

    @cached_property
    def repeats(self) -> Rows:
        """Pairs of payments alike in dates, type and amount: a row of first ones, and one of second ones."""
        rows = np.flatnonzero((self.type == INDEMNITY) | (self.type == ALAE))
        keys = np.array([self.amount, self.type, self.accident.astype(int), self.posting.astype(int)])[
            :, rows
        ]
        order = np.lexsort(keys)
        alike = np.flatnonzero(~np.diff(keys[:, order]).any(axis=0))
        return np.array([rows[order][alike], rows[order][alike + 1]])

    @cached_property
    def loaded_twice(self) -> NDArray[np.bool_]:
        """Which of the repeats are under the two numbers of one claim."""
        pairs = {*map(frozenset, zip(self.old_numbers.tolist(), self.new_numbers.tolist(), strict=True))}
        return np.array([frozenset(pair) in pairs for pair in self.claim[self.repeats].T.tolist()], bool)

    @property
    def repeated_share(self) -> float:
        payments = (self.type == INDEMNITY) | (self.type == ALAE)
        return float(self.amount[self.repeats[1]].sum() / self.amount[payments].sum())


def read(papers: Papers) -> Ledger:
    def numbers(exhibit_id: str, column_id: str) -> Ints:
        return np.array(papers.table(exhibit_id).column(column_id) if exhibit_id in papers else (), np.int64)

    return Ledger(
        last_year=int(GUIDELINE.parameters(papers.prose("guideline"))["year"]),
        claim=numbers("transactions", "claim"),
        type=np.array(list(map(TYPES.index, papers.table("transactions").column("type")))),
        amount=papers.figures("transactions", "amount"),
        old_numbers=numbers("cross_reference", "old"),
        new_numbers=numbers("cross_reference", "new"),
        **{name: papers.dates("transactions", name) for name in ("accident", "report", "posting")},
    )


def build(data: Ledger, run: Run) -> Figures:
    accident, report, posting = data.calendar
    origin = report if "report_year_origin" in run else accident
    age = data.anniversaries if "age_from_accident_date" in run else posting - origin
    dropped = np.where(data.loaded_twice, "duplicates_counted" not in run, "valid_payments_dropped" in run)
    late, size = posting > data.last_year, len(data.years)
    counted = ~late
    counted[data.repeats[1, dropped]] = False
    cell = (data.type * size + origin - data.years[0]) * size + age
    amounts = np.where(data.type == RESERVE, data.reserve_changes, data.amount)
    by_type = np.bincount(cell[counted], amounts[counted] / 1000, len(TYPES) * size * size)
    to_date = triangles.observed(by_type.reshape(-1, size, size).cumsum(axis=2, dtype=float))
    payments, case = to_date[INDEMNITY] + to_date[ALAE], to_date[RESERVE]
    carried = "reserves_not_carried" not in run
    if not carried:
        last = data.last_of_year[counted[data.last_of_year]]
        posted = np.bincount(cell[last], data.amount[last] / 1000, size * size)
        case = triangles.observed(posted.reshape(size, size).astype(float))
    recoveries = (to_date[SALVAGE] + to_date[SUBROGATION]) * ("recoveries_ignored" not in run)
    paid = payments - recoveries
    if run.shown:
        run.step(
            f"Of {len(late):,} rows, {late.sum()} were posted after the valuation date and "
            f"{(~late & ~counted).sum()} more are left out as repeats. The rest are grouped by "
            f"{'report' if origin is report else 'accident'} year and aged by "
            f"{'anniversaries of the accident' if age is data.anniversaries else 'year ends'}.",
            triangles.by_age("Indemnity and ALAE paid, $000", data.years, payments, 1),
            [GUIDELINE.at("Origin and age"), GUIDELINE.at("Each payment once")],
        )
        run.step(
            f"Recoveries of {triangles.latest(recoveries).sum():,.1f} in all are taken off.",
            triangles.by_age("Paid losses, $000", data.years, paid, 1),
            [GUIDELINE.at("Paid losses")],
        )
        run.step(
            f"Case reserves are each claim's last balance posted {'by' if carried else 'in the year to'} "
            "each year end.",
            triangles.by_age("Case reserves, $000", data.years, case, 1),
            [GUIDELINE.at("Case reserves")],
        )
        run.step(
            "Reported losses are paid losses plus case reserves.",
            triangles.by_age("Reported losses, $000", data.years, paid + case, 1),
            [GUIDELINE.at("Reported losses")],
        )
    return {"paid": run.rounded(paid, 0), "reported": run.rounded(paid + case, 0)}


def condition(data: Ledger) -> Condition | None:
    if not data.repeats.size:
        return None
    said = f"{data.repeats.shape[1]} payments, {data.repeated_share:.1%} of the amount paid, are repeated"
    examples = cells_at("transactions", data.repeats.T[:4].ravel(), "claim", "posting", "amount")
    if not data.loaded_twice.any():
        said += " on other claims. None is in the cross-reference: they are scheduled fees, and all are real."
        return Condition("scheduled_fees", said, (examples,))
    paired = np.flatnonzero(np.isin(data.old_numbers, data.claim[data.repeats[:, :4]]))
    said += " under numbers that the cross-reference pairs. They were loaded twice, and count once."
    return Condition("loaded_twice", said, (cells_at("cross_reference", paired, "old", "new"), examples))


def reconcile(data: Ledger) -> Iterator[str]:
    if (data.accident > data.report).any() or (data.report > data.posting).any():
        yield "A transaction's dates are out of order."
    claims, days = data.claim[data.reserves], data.posting[data.reserves].astype(int)
    if ((np.diff(claims) == 0) & (np.diff(days) == 0)).any():
        yield "A claim has two reserve balances on one date."
    if (data.amount < 0).any():
        yield "An amount is negative."
    if (np.diff(data.claim[data.repeats], axis=0) == 0).any():
        yield "A payment is repeated under one claim number."
    if data.loaded_twice.any() and not data.loaded_twice.all():
        yield "Some repeats are in the cross-reference and some are not."


def _day_of_year(days: Dates) -> Ints:
    """Month and day as one number, so that leap years compare rightly."""
    months = days.astype("datetime64[M]")
    numbers: Ints = months.astype(np.int64) % 12 * 32 + (days - months).astype(np.int64)
    return numbers
