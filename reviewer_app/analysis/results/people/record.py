"""People's attempts, each with how it counts under its plan."""

from dataclasses import dataclass, replace

import numpy as np

from data_store.sittings.baseline import Baseline, Sat, baselines
from data_store.workspace import Workspace
from reviewer_app.analysis.arrays import Ints, numbered
from reviewer_app.analysis.facts import Attempts
from reviewer_app.analysis.results.selection import Selection

INFORMAL = "Informal sittings"


@dataclass(frozen=True)
class Condition:
    overtime: bool
    interrupted: bool
    """Whether interrupted attempts count."""

    @property
    def label(self) -> str:
        return ("With overtime" if self.overtime else "Within the limit") + (
            "" if self.interrupted else ", uninterrupted only"
        )


@dataclass(frozen=True)
class Answered:
    """Counted attempts, whose `credit` follows the plan's rules."""

    attempts: Attempts
    person: Ints


@dataclass(frozen=True)
class Cohort:
    """One plan's attempts on the selected items, or all the informal ones."""

    name: str
    baseline: Baseline | None
    sat: dict[int, Sat]
    """By the attempt's row."""

    @property
    def conditions(self) -> list[Condition]:
        """The plan's headline first."""
        headline = bool(self.baseline and self.baseline.plan.conditions.counting.overtime)
        return [
            Condition(overtime, interrupted)
            for interrupted in (True, False)
            for overtime in (headline, not headline)
        ]

    def answered(self, selection: Selection, condition: Condition, *, apart: bool = False) -> Answered:
        """`apart` gives instead those who had seen a key of the task. Informal sittings keep nobody out."""
        marks = {
            row: mark
            for row, sat in sorted(self.sat.items())
            if (not apart if self.baseline is None else not sat.excluded and sat.seen_task == apart)
            and (condition.interrupted or not sat.interrupted)
            and (mark := sat.with_overtime if condition.overtime else sat.within_limit) is not None
        }
        attempts = selection.everyone.where(np.isin(selection.everyone.row, [*marks]))
        person = numbered(self.sat[row].pseudonym for row in marks)[0]
        return Answered(replace(attempts, credit=np.array([*marks.values()], float)), person)


def cohorts(selection: Selection) -> list[Cohort]:
    facts = selection.facts
    with Workspace(facts.path) as workspace:
        found = baselines(workspace)
        ids = facts.column(workspace, "id") if found else []
    rows = {ids[row]: row for row in selection.everyone.row.tolist()} if found else {}

    def on_this_basis(sat: Sat) -> Sat:
        first = facts.first_credit[rows[sat.attempt]]
        # A free-text answer's first mark is a person's, so that one stays.
        if selection.basis.overrides or not facts.overridden[rows[sat.attempt]] or np.isnan(first):
            return sat
        changed_later = sat.response.overtime and sat.response.overtime != sat.response.answer
        return replace(
            sat, within_limit=bool(first), with_overtime=sat.with_overtime if changed_later else bool(first)
        )

    def chosen(baseline: Baseline) -> dict[int, Sat]:
        return {rows[sat.attempt]: on_this_basis(sat) for sat in baseline.attempts if sat.attempt in rows}

    plans = [baseline for baseline in found if not baseline.plan.informal]
    names = [baseline.plan.name for baseline in plans]
    every = [
        Cohort(
            f"{name} #{names[: at + 1].count(name)}" if names.count(name) > 1 else name,
            baseline,
            chosen(baseline),
        )
        for at, (name, baseline) in enumerate(zip(names, plans, strict=True))
    ]
    informal = {
        row: sat for baseline in found if baseline.plan.informal for row, sat in chosen(baseline).items()
    }
    return [cohort for cohort in (*every, Cohort(INFORMAL, None, informal)) if cohort.sat]
