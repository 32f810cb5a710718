"""A book's cells, with Poisson claims that follow the plan everywhere but in the planted segment."""

from functools import reduce
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from task_packs.model.exhibits import Column, Exhibit, Prose, Table
from task_packs.tasks.actuarial.find_frame.parts import NONE, Plan, Staged
from task_packs.tasks.actuarial.frame.parts import Redraw
from task_packs.tasks.actuarial.ratemaking.segmentation.method import GUIDELINE, TERMS
from task_packs.tasks.kit.names import insurer
from task_packs.tasks.kit.rounding import Floats, half_up
from task_packs.tasks.kit.tables import number, percent, table, text
from task_packs.tasks.kit.wording import Phrasings, pick, shuffled

BEHIND_A_PROXY = ("variable_omitted", *["interaction_missed"] * 3)
"""Pairs count three times, since there are many more of them to choose from."""
_PHRASINGS = Phrasings("PRC-07")
Level = tuple[int, int]
"""Positions of a variable and of one of its levels."""


class Variable(NamedTuple):
    """Each has three or more sizeable levels: with two, a fault in one is equally a fault in the other."""

    title: str
    levels: tuple[str, ...]
    shares: tuple[float, ...]
    factors: tuple[float, ...] = (1, 1, 1)
    rare: str = ""


_RATED = (
    Variable("Age band", ("16-24", "25-39", "40-64", "65 and over"), (11, 27, 41, 21), (1.65, 1.12, 1, 1.06)),
    Variable(
        "Territory",
        ("City", "Inner suburbs", "Outer suburbs", "Rural"),
        (14, 30, 33, 23),
        (1.35, 1.14, 1, 0.82),
        "Islands",
    ),
    Variable("Use", ("Business", "Commute", "Pleasure"), (12, 47, 41), (1.2, 1.1, 1), "Farm"),
    Variable("Vehicle", ("Pickup", "Car", "SUV"), (16, 43, 41), (0.92, 1, 0.96), "Camper van"),
)
"""The first level of each is the smallest, and can serve as a proxy."""
_UNRATED = (
    Variable("Annual mileage", ("High", "Medium", "Low"), (26, 46, 28)),
    Variable("Payment plan", ("Monthly", "Quarterly", "In full"), (38, 27, 35)),
    Variable("Channel", ("Online", "Phone", "Agent"), (32, 26, 42)),
    Variable("Parking", ("Street", "Driveway", "Garage"), (24, 42, 34)),
    Variable("Tenure", ("0-1 years", "2-5 years", "6 years or more"), (27, 38, 35)),
)
"""Levels run from the one that an actuary would expect to be worst to the best."""


class Book:
    def __init__(self, plan: Plan) -> None:
        shape, rng, small = plan.shape, plan.data, plan.tier == 1
        self.rng, self.rated = rng, 3 if small else 4
        self.variables = (
            shuffled(shape, _RATED[: self.rated]) + shuffled(shape, _UNRATED)[: 0 if small else 2]
        )
        self.names = [list(variable.levels) for variable in self.variables]
        usual = [list(variable.factors) for variable in self.variables]
        shares = [rng.dirichlet(4 * np.array(variable.shares)) for variable in self.variables]
        self.size, self.base = shape.uniform(280_000, 600_000), half_up(shape.uniform(0.042, 0.062), 4)
        if not small:
            v = pick(shape, [v for v, variable in enumerate(self.variables) if variable.rare])
            self.rare = (v, len(self.names[v]))
            self.names[v].append(self.variables[v].rare)
            usual[v].append(0.88)
            shares[v] = np.append(shares[v], rng.uniform(32, 48) / self.size / self.base)
        self.factors = [half_up(np.array(row) ** rng.normal(1, 0.15, len(row)), 2) for row in usual]
        self.codes = np.indices([len(names) for names in self.names]).reshape(len(self.names), -1)
        self.weight = self.product(shares) * rng.gamma(12, size=self.codes.shape[1])

    def product(self, by_level: list[Floats]) -> Floats:
        return reduce(np.multiply.outer, by_level).ravel()

    def within(self, *levels: Level) -> NDArray[np.bool_]:
        return np.logical_and.reduce([self.codes[v] == at for v, at in levels])  # type: ignore[no-any-return]

    def label(self, level: Level) -> str:
        return f"{self.variables[level[0]].title}: {self.names[level[0]][level[1]]}"

    def choose(self, condition: str, *, worse: bool = True, proxied: bool = False) -> list[Level]:
        if condition == "variable_omitted":
            return [(int(self.rng.integers(self.rated, len(self.names))), 0 if worse else 2)]
        chosen = sorted(shuffled(self.rng, range(self.rated))[: 1 + (condition == "interaction_missed")])
        return [(v, pick(self.rng, range(proxied, len(self.variables[v].levels)))) for v in chosen]

    def add_proxy(self, segment: list[Level]) -> None:
        """Puts most of another rated variable's smallest level inside the segment."""
        taken = {v for v, _ in segment}
        proxy = self.within(pick(self.rng, [(v, 0) for v in range(self.rated) if v not in taken]))
        inside, overlap = self.within(*segment), self.rng.uniform(0.78, 0.9)
        # A fraction of the segment, or correcting the proxy would serve as well.
        size = self.weight[inside & ~proxy].sum() * self.rng.uniform(0.25, 0.4)
        for part, share in ((proxy & inside, overlap), (proxy & ~inside, 1 - overlap)):
            self.weight[part] *= size * share / self.weight[part].sum()

    def one_way(self, by_cell: Floats) -> Floats:
        return np.concatenate([np.bincount(codes, by_cell) for codes in self.codes[: self.rated]])


def simulate(plan: Plan) -> Staged:
    book, rng, condition = Book(plan), plan.data, plan.condition
    # A decoy is built as a trap, and only its claims differ.
    tempting = plan.variant == "decoy" and pick(plan.shape, BEHIND_A_PROXY)
    worse = plan.tier == 3 or (condition != "exposure_misrecorded" and rng.random() < 0.65)
    segment = book.choose(tempting or condition, worse=worse, proxied=plan.tier == 3)
    if plan.tier == 3:
        book.add_proxy(segment)
    # Rebalancing hides more of a large segment's effect.
    large = book.weight[book.within(*segment)].sum() > 0.3 * book.weight.sum()
    effect = rng.uniform(1.45 if large or plan.tier == 3 else 1.3, 1.6) ** (1 if worse else -1)
    effects = np.where(book.within(*segment), effect, 1)
    # No cell is empty, or the number of rows would tell how small the planted segment is.
    exposure = np.maximum(half_up(book.weight * book.size / book.weight.sum(), 1), 0.1)
    expected = half_up(exposure * book.base * book.product(book.factors), 2)
    mean = expected * rng.uniform(0.9, 1.1)
    claims = rng.poisson(mean * effects / np.average(effects, weights=mean)).astype(float)
    if condition == NONE:
        trapped = (book.one_way(claims) / book.one_way(mean))[book.one_way(mean) > 100].max()
        claims = rng.poisson(mean).astype(float)
        if tempting:
            rare = book.within(book.rare)
            if (trapped - 1) * np.sqrt(mean[rare].sum()) >= 2.8:
                raise Redraw("the thin segment would be too clear")
            claims[rare] = rng.multinomial(round(trapped * mean[rare].sum()), mean[rare] / mean[rare].sum())

    company, year = insurer(plan.prose), int(plan.shape.integers(2022, 2025))
    coverage = pick(plan.prose, ("collision", "property damage liability"))
    note = f"{coverage.capitalize()}, accident years {year - 1} and {year}, at March 31, {year + 2}."
    exhibits: list[Exhibit] = [GUIDELINE.exhibit(), *_tables(book, exposure, claims, expected, note)]
    if plan.tier > 1:
        exhibits.append(
            _sources(book, segment[0], 1 / effect - 1 if condition == "exposure_misrecorded" else 0)
        )
    notes = _PHRASINGS.memo(plan.prose, ["sources"] * (plan.tier > 1), company=company, coverage=coverage)
    return Staged(
        f"{company} is testing its personal auto {coverage} frequency plan against two years of claims.",
        (*exhibits, Prose("notes", "Exposure notes", notes)),
        "Personal auto",
        dict(zip(("level", "second_level"), map(book.label, segment), strict=False)),
    )


def _tables(book: Book, exposure: Floats, claims: Floats, expected: Floats, note: str) -> list[Table]:
    rated = range(book.rated)
    titles = [book.variables[v].title for v in rated for _ in book.names[v]]
    levels = [name for v in rated for name in book.names[v]]
    factors = table(
        "factors",
        "Current plan",
        text("variable", "Variable", ["Base frequency", *titles]),
        text("level", "Level", ["Claims per car-year", *levels]),
        number("factor", "Factor", np.concatenate([[book.base], *book.factors[: book.rated]]), 4),
        note="A variable that is not listed is not rated.",
    )
    one_way = table(
        "one_way",
        "One-way report",
        text("variable", "Variable", titles),
        text("level", "Level", levels),
        number("exposure", "Earned exposure", book.one_way(exposure)),
        number("claims", "Claims", book.one_way(claims)),
        number("expected", "Expected claims", book.one_way(expected), 1),
        number("ratio", "Actual / expected", book.one_way(claims) / book.one_way(expected), 3),
        note=f"{note} Rated variables only, before rebalancing.",
    )
    cells = table(
        "cells",
        "Cell data",
        *(
            (
                Column(v.title.lower().replace(" ", "_"), v.title),
                np.array(names, object)[codes].tolist(),
            )
            for v, names, codes in zip(book.variables, book.names, book.codes, strict=True)
        ),
        number("exposure", "Earned exposure", exposure, 1),
        number("claims", "Claims", claims),
        number("expected", "Expected claims", expected, 2),
        note=f"{note} The plan takes each unit of exposure as a car-year.",
    )
    return [factors, one_way, cells]


def _sources(book: Book, level: Level, overcount: float) -> Table:
    """Two levels of one variable have their own feeds. A misfit level is often among them, innocently."""
    rng = book.rng
    if not overcount and (level[0] >= book.rated or rng.random() < 0.4):
        [level] = book.choose(NONE)
    other = level[0], pick(rng, [at for at in range(len(book.variables[level[0]].levels)) if at != level[1]])
    # One feed counts terms and one has six-month policies. Only both together overstate exposure.
    short = overcount or rng.uniform(0.3, 0.6)
    feeds = [(TERMS, short if overcount else 0), ("Car-years", 0 if overcount else short)]
    (unit, share), (other_unit, other_share) = feeds if overcount else shuffled(rng, feeds)
    rows = sorted([(book.label(level), unit, share), (book.label(other), other_unit, other_share)])
    business, units, shares = zip(
        *rows, ("All other business", "Car-years", rng.uniform(0.2, 0.6)), strict=True
    )
    systems = [
        *shuffled(rng, ("Legacy mainframe", "Acquired book", "Agency platform"))[:2],
        "Main policy system",
    ]
    return table(
        "sources",
        "Exposure sources",
        text("system", "Source", systems),
        text("business", "Business", business),
        text("unit", "Exposure counted in", units),
        percent("short", "Vehicles on six-month terms", shares, 0),
        note="All other policies run for twelve months.",
    )
