"""The rule engine."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from task_packs.tasks.actuarial.find_frame.parts import ACCIDENT, NONE, SIGNAL, Found, Review
from task_packs.tasks.actuarial.frame.parts import at_least
from task_packs.tasks.kit.tables import Papers, cells_at, number, table, text
from task_packs.tasks.kit.wording import Guideline

GUIDELINE = Guideline("REG-01")
COUNTRYWIDE = "Countrywide"
BAN, CAP = "Ban", "Cap on spread"
EMBEDDED = "banned_input_embedded"
LEAST_OVER_CAP = 0.04
LEAST_OUTSIDE = 0.03


@dataclass
class Page:
    """One variable's factors in one state."""

    rows: list[int] = field(default_factory=list)
    levels: list[tuple[str, float, float, float]] = field(default_factory=list)
    """Name, then the current, indicated and proposed factors."""

    @property
    def used(self) -> bool:
        return any(level[3] != 1 for level in self.levels)

    @property
    def spread(self) -> float:
        return max(level[3] for level in self.levels) / min(level[3] for level in self.levels)


@dataclass(frozen=True)
class Rule:
    row: int
    state: str
    citation: str
    kind: str
    subject: str
    cap: float
    start: str
    end: str | None


@dataclass(frozen=True)
class Filing:
    effective: dict[str, str]
    rules: list[Rule]
    moved: dict[tuple[str, str], tuple[int, str]]
    """By state and citation: the bulletin's row and the new start."""
    pages: dict[tuple[str, str], Page]
    measures: dict[str, str]
    versions: dict[tuple[str, str], tuple[int, str]]
    """By state and score: the schedule's row and the version filed."""
    inputs: dict[tuple[str, str], tuple[int, list[str]]]
    """By score and version: the definition's row and its inputs."""


def read(papers: Papers) -> Filing:
    def rows(exhibit: str) -> Iterator[tuple[int, Any]]:
        return enumerate(papers.table(exhibit).rows if exhibit in papers else ())

    pages: dict[tuple[str, str], Page] = defaultdict(Page)
    for at, row in rows("factors"):
        pages[row[:2]].rows.append(at)
        pages[row[:2]].levels.append(row[2:])
    inputs = {row[:2]: (at, row[2].split("; ")) for at, row in rows("definitions")}
    schedule = papers.table("schedule")
    return Filing(
        effective={row[0]: row[1] for _, row in rows("schedule")},
        rules=[Rule(at, *row) for at, row in rows("rules")],
        moved={row[:2]: (at, row[-1]) for at, row in rows("bulletins") if row[-1]},
        pages=dict(pages),
        measures={row[0]: row[1] for _, row in rows("dictionary")},
        versions={
            (row[0], column.title): (at, version)
            for at, row in rows("schedule")
            for column, version in zip(schedule.columns, row, strict=True)
            if (column.title, COUNTRYWIDE) in inputs
        },
        inputs=inputs,
    )


def review_filing(filing: Filing, review: Review) -> list[Found]:
    found: list[Found] = []
    lines = []
    for rule in filing.rules:
        start, applies = _in_force(filing, rule, review)
        test = _cap if rule.kind == CAP else _ban
        breaches, said = test(filing, rule, review) if applies else ([], "Not in force")
        found += breaches
        if not applies and rule.kind == BAN and "countrywide_definitions" in review:
            found += [each for each in _ban(filing, rule, review)[0] if each.condition == EMBEDDED]
        lines.append((rule.state, f"{rule.kind}: {rule.subject}", start, filing.effective[rule.state], said))
    unsupported, outside = _support(filing, review)
    if review.shown:
        heads = ("State", "Rule", "Starts", "Filing effective", "Result")
        columns = (text(str(at), head, (line[at] for line in lines)) for at, head in enumerate(heads))
        which = "whatever its dates" if "dates_ignored" in review else "if in force on the effective date"
        review.step(
            f"Each of the {len(lines)} rules, {which}, is set against its state's pages"
            + (", going by the factors alone." if "factor_pages_only" in review else ".")
            + f" Breaches: {len(found) or 'none'}.",
            table("rules", "Rules against the pages", *columns),
            [GUIDELINE.at("Rules in force")],
        )
        review.step(
            f"Proposed factors outside the range from current to indicated: {len(unsupported) or 'none'}.",
            table(
                "support",
                "Support",
                text("state", "State", outside),
                number("outside", "Furthest outside its range", list(outside.values()), 3),
            ),
            [GUIDELINE.at("Support")],
        )
    return found + unsupported


def _in_force(filing: Filing, rule: Rule, review: Review) -> tuple[str, bool]:
    moved = None if "bulletins_ignored" in review else filing.moved.get((rule.state, rule.citation))
    start, effective = moved[1] if moved else rule.start, filing.effective[rule.state]
    return start, "dates_ignored" in review or start <= effective <= (rule.end or effective)


def _ban(filing: Filing, rule: Rule, review: Review) -> tuple[list[Found], str]:
    found, said = [], []
    cited, banned = cells_at("rules", [rule.row], "subject", "start"), rule.subject.lower()
    for variable, measures in filing.measures.items():
        page, where = filing.pages[rule.state, variable], {"state": rule.state, "variable": variable}
        used = page.used or "neutral_counted" in review
        if measures == rule.subject:
            said.append(f"{variable} is {'used' if used else 'neutralised'}")
            if used:
                told = f"{rule.state} bans {banned}, and {variable}, which measures it, is rated there."
                evidence = cited, cells_at("factors", page.rows, "proposed")
                found.append(Found("banned_variable_used", where, told, evidence))
        elif used and "factor_pages_only" not in review and rule.subject in _inputs(filing, variable):
            version = filing.versions[rule.state, variable][1]
            version = COUNTRYWIDE if "countrywide_definitions" in review else version
            row, inputs = filing.inputs[variable, version]
            said.append(f"{variable} ({version}) {'takes it' if rule.subject in inputs else 'leaves it out'}")
            if rule.subject in inputs:
                told = f"{rule.state} bans {banned}, which is an input to {variable} ({version})."
                evidence = cited, cells_at("definitions", [row], "inputs")
                found.append(Found(EMBEDDED, where, told, evidence))
    return found, "; ".join(said) or "No variable measures it"


def _inputs(filing: Filing, variable: str) -> list[str]:
    return filing.inputs.get((variable, COUNTRYWIDE), (0, []))[1]


def _cap(filing: Filing, rule: Rule, review: Review) -> tuple[list[Found], str]:
    page = filing.pages[rule.state, rule.subject]
    spread = max(level[3] for level in page.levels) if "highest_factor_as_spread" in review else page.spread
    said, over = f"Spread {spread:.3f} against a cap of {rule.cap:.2f}", spread / rule.cap - 1
    told = f"{rule.subject} has a spread of {spread:.3f} in {rule.state}, against a cap of {rule.cap:.2f}."
    if over <= 0:
        review.margins.append(at_least(ACCIDENT, f"{told} It must be 1% under.", -over, 0.01))
        return [], said
    review.margins.append(at_least(SIGNAL, f"{told} It must be 4% over.", over, LEAST_OVER_CAP))
    evidence = cells_at("rules", [rule.row], "cap"), cells_at("factors", page.rows, "proposed")
    return [
        Found("spread_cap_exceeded", {"state": rule.state, "variable": rule.subject}, told, evidence)
    ], said


def _support(filing: Filing, review: Review) -> tuple[list[Found], dict[str, float]]:
    found, furthest = [], dict.fromkeys(filing.effective, 0.0)
    for (state, variable), page in filing.pages.items():
        for row, (level, current, indicated, proposed) in zip(page.rows, page.levels, strict=True):
            if (proposed - current) * (proposed - indicated) > 0 and (
                page.used or "neutral_counted" in review
            ):
                outside = min(abs(proposed - current), abs(proposed - indicated))
                furthest[state] = max(furthest[state], outside)
                told = (
                    f"In {state}, {variable} ({level}) is proposed at {proposed:.3f}, outside the range from "
                    f"current {current:.3f} to indicated {indicated:.3f}."
                )
                said = f"{told} It must be {LEAST_OUTSIDE} outside."
                review.margins.append(at_least(SIGNAL, said, outside, LEAST_OUTSIDE))
                evidence = (cells_at("factors", [row], "current", "indicated", "proposed"),)
                found.append(
                    Found("factor_unsupported", {"state": state, "variable": variable}, told, evidence)
                )
    return found, furthest


def exposed_bans(filing: Filing) -> list[tuple[Rule, str]]:
    """Each ban on an input to the countrywide version of a score, with that score."""
    return [
        (rule, variable)
        for rule in filing.rules
        for variable in filing.measures
        if rule.kind == BAN and rule.subject in _inputs(filing, variable)
    ]


def why_no_breach(filing: Filing) -> Found:
    told, evidence = [], []
    for rule, score in exposed_bans(filing):
        (start, applies), (row, version) = (
            _in_force(filing, rule, Review()),
            filing.versions[rule.state, score],
        )
        because = f"the filing there uses {version}, which leaves it out"
        evidence.append(cells_at("schedule", [row], column_id(score) if applies else "effective"))
        if not applies:
            until = f" to {rule.end}" if rule.end else ""
            because = f"the ban runs from {start}{until} and the filing is for {filing.effective[rule.state]}"
            moved = filing.moved.get((rule.state, rule.citation))
            dates = (
                cells_at("bulletins", moved[:1], "start")
                if moved
                else cells_at("rules", [rule.row], "start", "end")
            )
            evidence.append(dates)
        told.append(f"{rule.state} bans {rule.subject.lower()}, an input to {score}, but {because}.")
    return Found(NONE, {}, " ".join(told), tuple(evidence))


def column_id(score: str) -> str:
    return score.lower().replace(" ", "_")
