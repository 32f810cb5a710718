"""Tests every level and pair of levels, and finds the one whose correction clears the rest."""

from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from typing import Any

import numpy as np
from numpy.typing import NDArray

from task_packs.model.exhibits import Table
from task_packs.tasks.actuarial.find_frame.parts import ACCIDENT, NONE, SIGNAL, Found, Review
from task_packs.tasks.actuarial.frame.parts import at_least, at_most
from task_packs.tasks.kit.rounding import Floats, Ints
from task_packs.tasks.kit.tables import Papers, cells_at, number, table, text
from task_packs.tasks.kit.wording import Guideline

GUIDELINE = Guideline("PRC-07")
TERMS = "Policy terms"
_RATIO, _STATISTIC = 0.15, 4.0


@dataclass(frozen=True)
class Cells:
    levels: list[str]
    """Such as "Territory: Urban"; those of rated variables first."""
    variables: list[str]
    """The column id of each level."""
    codes: Ints
    """A row for each variable: each cell's position among the levels."""
    exposure: Floats
    actual: Floats
    expected: Floats
    factors: Floats
    """Of the rated levels."""
    base: float
    in_terms: dict[str, int]
    """Levels whose exposure counts short policy terms, with their row among the sources."""
    reported: Floats
    """The one-way report's claims."""

    @cached_property
    def pairs(self) -> Ints:
        """Two rows of positions among the levels. A single level is paired with itself, and comes first."""
        count = len(self.levels)
        across = [(a, b) for a, b in combinations(range(count), 2) if self.variables[a] != self.variables[b]]
        return np.array([*zip(range(count), range(count), strict=True), *across]).T

    @cached_property
    def _segments(self) -> Ints:
        """A row for each cell: the segments that it lies in."""
        numbers = np.zeros((len(self.levels),) * 2, np.int64)
        numbers[tuple(self.pairs)] = np.arange(self.pairs.shape[1])
        first, second = np.triu_indices(len(self.codes))
        return np.ascontiguousarray(numbers[self.codes[first], self.codes[second]].T)

    def total(self, by_cell: Floats, among: NDArray[np.bool_] | slice = slice(None)) -> Floats:
        """For each segment. A matrix product would do, but its threads fight the generator's processes."""
        segments = self._segments[among]
        weights = by_cell[among].repeat(segments.shape[1])
        return np.asarray(np.bincount(segments.ravel(), weights, self.pairs.shape[1]), float)

    @cached_property
    def claims(self) -> Floats:
        return self.total(self.actual)

    @cached_property
    def planned(self) -> Floats:
        return self.total(self.expected)

    def parts(self, segment: int) -> list[int]:
        return sorted(set(self.pairs[:, segment].tolist()))

    def name(self, segment: int) -> str:
        return " with ".join(self.levels[at] for at in self.parts(segment))

    def members(self, segment: int) -> NDArray[np.bool_]:
        first, second = self.pairs[:, segment]
        return np.asarray((self.codes == first).any(axis=0) & (self.codes == second).any(axis=0))


def read(papers: Papers) -> Cells:
    data = papers.table("cells")
    *labels, exposure, actual, expected = zip(*data.rows, strict=True)
    (_, _, base), *rated = papers.table("factors").rows
    levels: list[str] = []
    variables, codes = [], []
    for column, cells in zip(data.columns, labels, strict=False):
        names: list[Any] = [row[1] for row in rated if row[0] == column.title] or sorted(set(cells))
        codes.append(list(map({name: at for at, name in enumerate(names, len(levels))}.__getitem__, cells)))
        levels += [f"{column.title}: {name}" for name in names]
        variables += [column.id] * len(names)
    sources = papers.table("sources").records() if "sources" in papers else []
    return Cells(
        levels,
        variables,
        np.array(codes),
        exposure=np.array(exposure, float),
        actual=np.array(actual, float),
        expected=np.array(expected, float),
        factors=np.array([row[2] for row in rated], float),
        base=float(base or 0),
        in_terms={
            str(s["business"]): at for at, s in enumerate(sources) if s["unit"] == TERMS and s["short"]
        },
        reported=papers.figures("one_way", "claims"),
    )


class Fit:
    """Each segment against the plan's expected claims, or those given, times `scale`."""

    def __init__(self, cells: Cells, scale: float = 1.0, expected: Floats | None = None) -> None:
        self.cells, self.scale = cells, scale
        self.expected = np.maximum(scale * (cells.planned if expected is None else expected), 1e-9)
        self.ratio = cells.claims / self.expected
        self.statistic = np.abs(cells.claims - self.expected) / np.sqrt(self.expected)
        self.misfit_by = np.where(np.abs(self.ratio - 1) >= _RATIO, self.statistic, 0)
        """The statistic, where the ratio is far enough out to count."""

    @staticmethod
    def rebalanced(cells: Cells) -> "Fit":
        return Fit(cells, cells.actual.sum() / cells.expected.sum())

    def corrected(self, segment: int) -> "Fit":
        cells, total = self.cells, self.scale * self.cells.expected.sum()
        rest = (cells.actual.sum() - cells.claims[segment]) / (total - self.expected[segment])
        inside = cells.total(cells.expected, cells.members(segment))
        return Fit(cells, self.scale, self.ratio[segment] * inside + rest * (cells.planned - inside))

    def worst_one_way(self) -> int:
        return int(np.abs(self.ratio[: len(self.cells.factors)] - 1).argmax())

    def describe(self, segment: int) -> str:
        return (
            f"{self.cells.name(segment)} has {self.cells.claims[segment]:,.0f} claims against "
            f"{self.expected[segment]:,.0f} expected: a ratio of {self.ratio[segment]:.2f} and "
            f"a statistic of {self.statistic[segment]:.1f}."
        )


def review_plan(cells: Cells, review: Review) -> list[Found]:
    fit = Fit(cells) if "not_rebalanced" in review else Fit.rebalanced(cells)
    scale = fit.scale
    if "worst_one_way" in review:
        worst = fit.worst_one_way()
        if review.shown:
            order = np.argsort(-np.abs(fit.ratio[: len(cells.factors)] - 1))
            said = (
                f"Expected claims are scaled by {scale:.4f}, and the rated levels are ranked by their ratio."
            )
            review.step(said, _segments(fit, order.tolist(), {}))
        return [_found(fit, worst, review)] if abs(fit.ratio[worst] - 1) >= _RATIO else []

    tested = len(cells.levels) if "pairs_untested" in review else len(fit.ratio)
    order = np.argsort(-fit.statistic[:tested]).tolist()
    misfits = [at for at in order if fit.misfit_by[at] >= _STATISTIC]
    # A slip's answer is its first finding, so it need not try every rival.
    after: dict[int, Fit] = {}
    for at in misfits:
        after[at] = fit.corrected(at)
        if review.switches and not review.shown and after[at].misfit_by[:tested].max() < _STATISTIC:
            break
    chosen = [at for at in after if after[at].misfit_by[:tested].max() < _STATISTIC] or misfits
    if not review.switches:
        _note_margins(fit, chosen[0] if chosen else None, after, review)
    if review.shown:
        review.step(
            f"Actual claims are {cells.actual.sum():,.0f} and the plan expects {cells.expected.sum():,.0f}. "
            f"Expected claims are scaled by {scale:.4f}.",
            evidence=[GUIDELINE.at("Rebalance")],
        )
        review.step(
            f"Misfit segments, of the {tested} tested: {len(misfits) or 'none'}."
            + (" Each of those is corrected in turn." if misfits else ""),
            _segments(fit, sorted({*order[:8], *misfits[:8], fit.worst_one_way()}, key=order.index), after),
            [GUIDELINE.at("Misfit"), GUIDELINE.at("One cause")],
        )
    return [_found(fit, at, review) for at in chosen]


def _found(fit: Fit, segment: int, review: Review) -> Found:
    cells, told = fit.cells, fit.describe(segment)
    first, *second = cells.parts(segment)
    where, rows = {"level": cells.levels[first]}, np.flatnonzero(cells.members(segment))
    evidence = [cells_at("cells", rows[:60], *(cells.variables[at] for at in (first, *second)), "claims")]
    if second:
        return Found(
            "interaction_missed", where | {"second_level": cells.levels[second[0]]}, told, tuple(evidence)
        )
    if first >= len(cells.factors):
        return Found(
            "variable_omitted", where, f"{told} The plan does not rate that variable.", tuple(evidence)
        )
    evidence = [cells_at("one_way", [first], "claims", "expected", "ratio")]
    if where["level"] in cells.in_terms and "sources_ignored" not in review:
        evidence.append(cells_at("sources", [cells.in_terms[where["level"]]], "unit", "short"))
        return Found(
            "exposure_misrecorded",
            where,
            f"{told} Its exposure counts six-month terms as years.",
            tuple(evidence),
        )
    return Found("factor_misstated", where, told, (*evidence, cells_at("factors", [first + 1], "factor")))


def _note_margins(fit: Fit, chosen: int | None, after: dict[int, Fit], review: Review) -> None:
    left = fit if chosen is None else after[chosen]
    worst, most = fit.cells.name(int(left.statistic.argmax())), left.statistic.max()
    said = f"With nothing left to correct, the largest statistic is {most:.1f} ({worst}); 3.5 is allowed."
    review.margins.append(at_most(ACCIDENT, said, most, 3.5))
    if chosen is None:
        return
    clear = min(fit.statistic[chosen] / 6, abs(fit.ratio[chosen] - 1) / 0.17)
    review.margins.append(at_least(SIGNAL, f"{fit.describe(chosen)} 17% and 6 are required.", clear, 1))
    if rivals := [(left.misfit_by.max(), at) for at, left in after.items() if at != chosen]:
        most, rival = min(rivals)
        said = f"Correcting its rival, {fit.cells.name(rival)}, leaves {most:.1f}; 4.5 is required."
        review.margins.append(at_least(SIGNAL, said, most, 4.5))


def _segments(fit: Fit, listed: list[int], after: dict[int, Fit]) -> Table:
    left = [(after[at].misfit_by >= _STATISTIC).sum() if at in after else np.nan for at in listed]
    return table(
        "segments",
        "Segments furthest from the plan",
        text("segment", "Segment", map(fit.cells.name, listed)),
        number("actual", "Actual", fit.cells.claims[listed]),
        number("expected", "Expected", fit.expected[listed], 1),
        number("ratio", "Ratio", fit.ratio[listed], 3),
        number("statistic", "Statistic", fit.statistic[listed], 1),
        *([number("left", "Misfits once it is corrected", left)] if after else []),
    )


def worst_ratio(cells: Cells) -> float:
    fit = Fit.rebalanced(cells)
    return float(fit.ratio[fit.worst_one_way()])


def why_no_misfit(cells: Cells) -> Found:
    fit = Fit.rebalanced(cells)
    worst = fit.worst_one_way()
    told = (
        f"{fit.describe(worst)} That is the worst one-way ratio, but the segment is too thin for it to count."
    )
    return Found(NONE, {}, told, (cells_at("one_way", [worst], "claims", "expected", "ratio"),))
