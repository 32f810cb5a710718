"""A class plan, and state rules that it meets but for the one planted breach."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from task_packs.model.exhibits import Column, Exhibit, Prose, Table
from task_packs.tasks.actuarial.compliance.rating_variables.method import (
    BAN,
    CAP,
    COUNTRYWIDE,
    GUIDELINE,
    LEAST_OUTSIDE,
    LEAST_OVER_CAP,
    column_id,
)
from task_packs.tasks.actuarial.find_frame.parts import NONE, Plan, Staged
from task_packs.tasks.actuarial.frame.parts import Redraw
from task_packs.tasks.kit.names import insurer, places
from task_packs.tasks.kit.rounding import Floats, half_up
from task_packs.tasks.kit.tables import date, number, percent, table, text
from task_packs.tasks.kit.wording import Phrasings, pick, shuffled

_PHRASINGS = Phrasings("REG-01")
_CAPS = (1.25, 1.3, 1.35, 1.4, 1.5, 1.6, 1.75, 1.8, 2.0, 2.25, 2.5, 2.75, 3.0)


class Variable(NamedTuple):
    name: str
    measures: str
    source: str
    factors: dict[str, float]
    inputs: tuple[str, ...] = ()
    """Of a score. The first two are banned in some states, so each has a version without it."""


_SCORE = "Several; see the score definitions"
_BANNABLE = (
    Variable(
        "Insurance score", "Credit history", "Consumer report", {"High": 0.82, "Middle": 1, "Low": 1.32}
    ),
    Variable("Residence type", "Home ownership", "Application", {"Owns": 0.93, "Rents": 1, "Other": 1.06}),
    Variable("Schooling", "Education", "Application", {"Degree": 0.92, "High school": 1, "Other": 1.08}),
    Variable(
        "Affinity group", "Occupation", "Application", {"Professional": 0.91, "Trades": 1.05, "Other": 1}
    ),
    Variable("Prior coverage", "Lapses in insurance", "Carrier exchange", {"Continuous": 1, "Lapse": 1.22}),
    Variable("Household status", "Marital status", "Application", {"Married": 1, "Single": 1.12}),
    Variable("Driver class", "Gender", "Driver's license", {"Female": 1, "Male": 1.07, "Not stated": 1.03}),
)
_CAPPABLE = (
    Variable("Driver age", "Age", "Driver's license", {"16-24": 1.75, "25-39": 1.12, "40-64": 1, "65+": 1.1}),
    Variable("Territory", "Garaging location", "Application", {"Metro": 1.38, "Suburban": 1, "Rural": 0.84}),
    Variable(
        "Driving record", "Violations", "Motor vehicle report", {"Clean": 1, "Minor": 1.24, "Major": 1.8}
    ),
    Variable(
        "Annual mileage", "Distance driven", "Odometer reading", {"Low": 0.83, "Average": 1, "High": 1.22}
    ),
    Variable(
        "Vehicle symbol", "Make and model", "Vehicle number", {"1 to 9": 0.8, "10 to 19": 1, "20 to 27": 1.3}
    ),
)
_SCORES = (
    Variable(
        "Underwriting tier",
        _SCORE,
        "Company model",
        {"Preferred": 0.86, "Standard": 1, "Nonstandard": 1.35},
        ("Credit history", "Lapses in insurance", "At-fault accidents", "Prior liability limits"),
    ),
    Variable(
        "Stability score",
        _SCORE,
        "Company model",
        {"A": 0.92, "B": 1, "C": 1.14},
        ("Home ownership", "Marital status", "Years at address", "Number of vehicles"),
    ),
    Variable(
        "Market segment",
        _SCORE,
        "Vendor model",
        {"Select": 0.94, "Core": 1, "Growth": 1.09},
        ("Education", "Occupation", "Days quoted in advance", "Years licensed"),
    ),
)


@dataclass
class State:
    name: str
    effective: Any
    factors: dict[str, Floats]
    """By variable: rows of current, indicated and proposed factors."""
    versions: dict[str, str]
    rules: list[list[Any]] = field(default_factory=list)
    bulletins: list[tuple[Any, ...]] = field(default_factory=list)

    def neutralise(self, variable: Variable) -> None:
        """For the ban just added. If that is a year old, the current pages already meet it."""
        page, start = self.factors[variable.name], self.rules[-1][-2]
        page[[0, 2] if start < self.effective - 12 else 2] = 1


class Drafting:
    def __init__(self, plan: Plan) -> None:
        self.plan, self.rng, shape, small = plan, plan.data, plan.shape, plan.tier == 1
        self.scores = [] if small else shuffled(shape, _SCORES)[:2]
        # One input of each score is rated directly as well, so the factor pages have something to show.
        paired = {pick(shape, score.inputs[:2]) for score in self.scores}
        bannable = sorted(shuffled(shape, _BANNABLE), key=lambda variable: variable.measures not in paired)
        self.bannable = bannable[: 2 if small else int(shape.integers(4, 6))]
        self.cappable = shuffled(shape, _CAPPABLE)[: 3 if small else int(shape.integers(4, 6))]
        self.variables = sorted((*self.bannable, *self.cappable, *self.scores))
        self.first_month = np.datetime64(f"{shape.integers(2025, 2027)}-01") + shape.integers(12)
        self.states = [self._state(name) for name in sorted(places(plan.prose, 3 if small else 8))]

    def _state(self, name: str) -> State:
        rng, factors = self.rng, {}
        for variable in self.variables:
            usual = np.array(list(variable.factors.values()), float)
            noise, steps = rng.normal(size=(2, len(usual))), rng.integers(0, 5, len(usual)) / 4
            current = (usual ** (1 + 0.15 * noise[0])).round(2)
            indicated = (current * (1 + 0.05 * noise[1] * (usual != 1))).round(3)
            factors[variable.name] = np.array(
                [current, indicated, (current + steps * (indicated - current)).round(3)]
            )
        versions = {
            score.name: pick(rng, (*[COUNTRYWIDE] * 4, "Version B", "Version C")) for score in self.scores
        }
        return State(name, self.first_month + rng.integers(10), factors, versions)

    def add_rule(self, state: State, variable: Variable, *, met: bool = True, breach: bool = False) -> None:
        """A rule that the pages meet or, failing that, one that is in force only if it is the breach."""
        page = state.factors[variable.name]
        if variable in self.cappable:
            spread = page[2].max() / page[2].min()
            caps = [cap for cap in _CAPS if cap > spread * 1.011][:2]
            if not met:
                caps = [cap for cap in _CAPS if cap * (1.001 + LEAST_OVER_CAP) < spread][-1:]
            if not caps:
                raise Redraw("no cap fits")
            rule = [CAP, variable.name, pick(self.rng, caps)]
        else:
            rule = [BAN, variable.measures, None]
            self.set_version(state, variable, embedded=not met and not breach)
        self._date(state, rule, in_force=met or breach)
        if met and rule[0] == BAN:
            state.neutralise(variable)

    def add_exposed_ban(self, state: State, variable: Variable, *, breach: bool) -> str:
        """A ban that the factor pages meet, on an input to a score. Returns the score."""
        in_force = breach or self.rng.random() < 0.5
        self._date(state, [BAN, variable.measures, None], in_force=in_force)
        state.neutralise(variable)
        return self.set_version(state, variable, embedded=breach or not in_force)

    def set_version(self, state: State, variable: Variable, *, embedded: bool) -> str:
        for score in self.scores:
            if variable.measures in score.inputs:
                without = "BC"[score.inputs.index(variable.measures)]
                taking = (COUNTRYWIDE, COUNTRYWIDE, f"Version {'C' if without == 'B' else 'B'}")
                state.versions[score.name] = pick(self.rng, taking) if embedded else f"Version {without}"
                return score.name
        return ""

    def _date(self, state: State, rule: list[Any], *, in_force: bool) -> None:
        rng, effective = self.rng, state.effective
        citation = f"§ {rng.integers(20, 48)}-{rng.integers(101, 990)}"
        before, after = effective - rng.integers(1, 7), effective + rng.integers(1, 10)
        long_ago, end = effective - rng.integers(14, 120), None
        way = rng.random() if self.plan.tier > 1 else 1
        if way < 0.2:
            start, moved = (after, before) if in_force else (before, after)
            issued = (before - rng.integers(2, 6)).astype("datetime64[D]") + rng.integers(28)
            state.bulletins.append((state.name, citation, issued, _PHRASINGS.say(rng, "moved"), moved))
        elif way < 0.35:
            start, end = long_ago, (after if in_force else before).astype("datetime64[D]") - 1
        else:
            start = after if not in_force else before if way < 0.6 else long_ago
        state.rules.append([state.name, citation, *rule, start, end])

    def misplace_factor(self, state: State) -> str:
        """Only where no rule bears on the variable, so that nothing else is disturbed."""
        ruled = {rule[3] for rule in state.rules}
        variable = pick(self.rng, [v for v in self.variables if not {v.name, v.measures} & ruled])
        page = state.factors[variable.name]
        level = pick(self.rng, [at for at, usual in enumerate(variable.factors.values()) if usual != 1])
        gap = self.rng.uniform(LEAST_OUTSIDE + 0.002, 0.08)
        page[2, level] = half_up(
            pick(self.rng, (page[:2, level].max() + gap, page[:2, level].min() - gap)), 3
        )
        return variable.name

    def unrelated(self, chosen: list[Variable], count: int) -> list[Variable]:
        """Fills up to `count`, never with two inputs of one score: no version leaves out both."""
        for variable in shuffled(self.rng, (*self.bannable, *self.cappable)):
            measured = {variable.measures, *(other.measures for other in chosen)}
            clash = any(len(measured & set(score.inputs)) > 1 for score in self.scores)
            if len(chosen) < count and variable not in chosen and not clash:
                chosen.append(variable)
        return chosen


def simulate(plan: Plan) -> Staged:
    drafting, rng, condition = Drafting(plan), plan.data, plan.condition
    focus, where = pick(rng, drafting.states), ""
    inputs = [v for v in drafting.bannable if any(v.measures in score.inputs for score in drafting.scores)]
    pools = {"banned_variable_used": drafting.bannable, "spread_cap_exceeded": drafting.cappable}
    pool = inputs if plan.tier == 3 else pools.get(condition)
    for state in drafting.states:
        first = [pick(rng, pool)] if state is focus and pool else []
        for variable in drafting.unrelated(
            first.copy(), int(plan.shape.integers(2, 4 if plan.tier == 1 else 5))
        ):
            if variable in first and plan.tier == 3:
                where = drafting.add_exposed_ban(state, variable, breach=condition != NONE)
            elif variable in first:
                drafting.add_rule(state, variable, met=False, breach=True)
                where = variable.name
            else:
                drafting.add_rule(state, variable, met=plan.tier == 1 or rng.random() < 0.75)
    if condition == "factor_unsupported":
        where = drafting.misplace_factor(focus)
    company = insurer(plan.prose)
    facts = ["scope", "models"] if drafting.scores else ["scope"]
    note = _PHRASINGS.memo(plan.prose, facts, company=company, count=len(drafting.states))
    return Staged(
        f"{company} is about to file a private passenger auto class plan in {len(drafting.states)} states. "
        "Review the proposed pages for compliance.",
        (GUIDELINE.exhibit(), *_tables(drafting), Prose("note", "Cover note", note)),
        "Private passenger auto",
        {"state": focus.name, "variable": where},
    )


def _tables(drafting: Drafting) -> list[Exhibit]:
    states, variables, shape = drafting.states, drafting.variables, drafting.plan.shape
    policies = shape.integers(8_000, 90_000, len(states))
    schedule = table(
        "schedule",
        "Filing schedule",
        text("state", "State", (state.name for state in states)),
        date("effective", "Effective date", [state.effective for state in states]),
        number("policies", "Policies", policies),
        number("premium", "Written premium", policies * shape.uniform(1.3, 2.1, len(states))),
        percent("change", "Overall change", shape.uniform(-0.02, 0.11, len(states))),
        *(
            text(column_id(s.name), s.name, (state.versions[s.name] for state in states))
            for s in drafting.scores
        ),
        note="Premium is direct, in $000, for the latest twelve months."
        + (" Each score's column names the version to be filed." if drafting.scores else ""),
    )
    # Sorted by subject, since the planted rule is drafted first.
    listed = [rule for state in states for rule in sorted(state.rules, key=lambda rule: rule[2:4])]
    state, citation, kind, subject, cap, start, end = zip(*listed, strict=True)
    rules = table(
        "rules",
        "State rules",
        text("state", "State", state),
        text("citation", "Citation", citation),
        text("kind", "Rule", kind),
        text("subject", "Applies to", subject),
        number("cap", "Cap", cap, 2),
        date("start", "Start", start),
        date("end", "End", end),
        note="As first enacted. A ban names a characteristic, and a cap names a rating variable.",
    )
    heads = [Column(title.lower(), title) for title in ("State", "Variable", "Level")]
    heads += [Column(title.lower(), title, "number", 3) for title in ("Current", "Indicated", "Proposed")]
    rows = tuple(
        (state.name, variable.name, *level)
        for state in states
        for variable in variables
        for level in zip(variable.factors, *state.factors[variable.name].tolist(), strict=True)
    )
    factors = Table(
        "factors", "Factor pages", tuple(heads), rows, "Multiplicative factors, for all coverages."
    )
    dictionary = table(
        "dictionary",
        "Variable dictionary",
        text("variable", "Variable", (variable.name for variable in variables)),
        text("measures", "Characteristic measured", (variable.measures for variable in variables)),
        text("source", "Source", (variable.source for variable in variables)),
    )
    later = [_definitions(drafting.scores), _bulletins(drafting)] if drafting.scores else []
    return [schedule, rules, factors, dictionary, *later]


def _definitions(scores: list[Variable]) -> Table:
    rows = tuple(
        (score.name, version, "; ".join(sorted(set(score.inputs) - set(left_out))))
        for score in sorted(scores)
        for version, left_out in (
            (COUNTRYWIDE, ()),
            ("Version B", score.inputs[:1]),
            ("Version C", score.inputs[1:2]),
        )
    )
    heads = Column("score", "Score or tier"), Column("version", "Version"), Column("inputs", "Inputs")
    return Table("definitions", "Score definitions", heads, rows)


def _bulletins(drafting: Drafting) -> Table:
    """Routine ones make up the number, so that it says nothing of how many dates moved."""
    rng, wanted = drafting.rng, int(drafting.plan.shape.integers(9, 13))
    issued = [bulletin for state in drafting.states for bulletin in state.bulletins]
    for rule in shuffled(rng, [rule for state in drafting.states for rule in state.rules]):
        if len(issued) < wanted and all(rule[1] != bulletin[1] for bulletin in issued):
            day = drafting.first_month.astype("datetime64[D]") - rng.integers(60, 330)
            issued.append((*rule[:2], day, _PHRASINGS.say(rng, "routine"), None))
    state, citation, day, said, start = zip(*sorted(issued, key=lambda row: row[:2]), strict=True)
    return table(
        "bulletins",
        "Bulletins",
        text("state", "State", state),
        text("citation", "Rule", citation),
        date("issued", "Issued", day),
        text("summary", "Summary", said),
        date("start", "New start", start),
    )
