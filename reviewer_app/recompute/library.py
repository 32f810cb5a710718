"""Runs the chainladder library. It takes seconds to import, so the window only ever runs this as a job.

No task's own arithmetic is used here: agreement with a key is then evidence.
"""

import warnings
from itertools import pairwise
from typing import Any

import chainladder as cl
import numpy as np
import pandas as pd
from numpy.typing import NDArray

from reviewer_app.recompute.books import MOST_PERIODS, Book, Settings
from reviewer_app.recompute.estimates import Estimate, Recomputed
from task_packs.model.errors import UserError
from task_packs.model.exhibits import Triangle
from task_packs.model.progress import Progress, quiet
from task_packs.model.triangle_views import Rows

Floats = NDArray[np.float64]

_GRAINS = {1: 12, 2: 12, 3: 3, 4: 12, 12: 12}
"""The months to give an origin, by the number of ages from one origin to the next."""
_TINY = 1e-12


class Layout:
    """Puts any evenly spaced triangle on the library's calendar, whatever its origins are called."""

    def __init__(self, origins: int, ages: int, ages_an_origin: int = 1, youngest: int = 1) -> None:
        self.origins, self.ages, self._months = origins, ages, _GRAINS[ages_an_origin]
        self._step = self._months // ages_an_origin
        reached = youngest + ages_an_origin * np.arange(origins)[::-1]
        self.lengths = np.minimum(reached, ages).tolist()
        self.ages_an_origin = ages_an_origin
        self._cells = np.nonzero(np.arange(reached[0]) < reached[:, None])

    @staticmethod
    def of(triangle: Triangle) -> "Layout":
        if max(len(triangle.origins), len(triangle.ages)) > MOST_PERIODS:
            raise UserError(f"A triangle of over {MOST_PERIODS} origins or ages is too large to recompute.")
        if len({later - age for age, later in pairwise(triangle.ages)}) > 1:
            raise UserError("The library needs evenly spaced ages, and this triangle's are not.")
        lengths = [
            max((at for at, cell in enumerate(row, 1) if cell is not None), default=0)
            for row in triangle.values
        ]
        if len(lengths) > 1 and lengths[-1] and lengths[0] == len(triangle.ages):
            for ages_an_origin in _GRAINS:
                layout = Layout(len(lengths), lengths[0], ages_an_origin, lengths[-1])
                if lengths == layout.lengths:
                    return layout
        raise UserError(
            "The library needs two or more rows that end on one valuation date or at the last age."
        )

    def array(self, rows: Rows) -> Floats:
        return np.array([(*row, *[None] * (self.ages - len(row))) for row in rows], float)

    def triangle(self, **columns: Floats) -> Any:
        """An origin that is past the last age stays as it was there."""
        row, age = self._cells
        starts = np.datetime64("2000-01") + row * self._months
        ends = (starts + (age + 1) * self._step).astype("datetime64[D]") - 1
        cells = {name: values[row, np.minimum(age, self.ages - 1)] for name, values in columns.items()}
        frame = pd.DataFrame({"origin": starts, "valued": ends, **cells})
        return cl.Triangle(frame, "origin", "valued", list(columns), cumulative=True)

    def rate(self, trend: float, periods_a_year: int) -> float:
        """The annual trend that, on the library's calendar, moves one origin to the next as `trend` does."""
        return float((1 + trend) ** (12 / self._months / periods_a_year) - 1)

    def by_origin(self, result: Any) -> list[float]:
        return [float(figure) for figure in np.nan_to_num(result.values[0, 0, : self.origins, -1])]


def recompute(book: Book, settings: Settings, *, progress: Progress = quiet) -> Recomputed:
    progress("Recomputing", 0, 0)
    # The library warns of every empty cell that it divides by.
    with warnings.catch_warnings(action="ignore"), np.errstate(all="ignore"):
        layout, developed, ladder, notes = (
            _from_triangle(book, settings) if book.triangle else _from_table(book)
        )
        estimates, rate = [ladder], layout.rate(settings.trend, book.periods_a_year)
        estimates += [_cape_cod(name, layout, developed, p, rate) for name, p in book.premiums.items()]
        if book.premiums:
            notes.append(f"Cape Cod trends losses at {settings.trend:.1%} a year, with no decay.")
        if len(book.premiums) > 1:
            notes.append("“Grossed up” takes the premium shown to be net of the share ceded.")
        if book.restatable:
            try:
                estimates.append(_berquist_sherman(book, layout, settings, rate))
                notes.append(
                    f"Berquist-Sherman restates case reserves only, at a trend of {settings.trend:.1%}."
                )
            except UserError as refusal:
                notes.append(f"Berquist-Sherman is not run. {refusal}")
    return Recomputed(estimates, [*notes, f"Computed by chainladder {cl.__version__}."])


def restated(book: Book, layout: Layout, rate: float) -> Floats:
    """Reported losses at the latest diagonal's case adequacy."""
    if layout.ages_an_origin > 1:
        raise UserError("The library needs ages that are as far apart as the origins.")
    paid, reported, still_open = (layout.array(book.measures[m]) for m in ("paid", "reported", "open_count"))
    # The library also restates paid losses from closed counts. That part is dropped, so any counts will do.
    closed = np.ones_like(paid).cumsum(axis=1)
    nudge = _TINY * np.nanmax(np.abs(reported))
    columns = {
        "paid": _without_zeros(paid),
        "reported": np.where(reported == paid, reported + 1000 * nudge, reported),
        "counts": closed + still_open,
        "closed": closed,
    }
    adjusted = cl.BerquistSherman(*columns, trend=rate).fit_transform(layout.triangle(**columns))
    values = adjusted["reported"].values[0, 0, : layout.origins, : layout.ages]
    return np.where(np.isfinite(values), values, paid)


def _from_triangle(book: Book, settings: Settings) -> tuple[Layout, Any, Estimate, list[str]]:
    assert book.triangle
    layout = Layout.of(book.triangle)
    values = layout.array(book.triangle.values)
    developed = _developed(layout, values, settings)
    span = f"the latest {settings.years} link ratios" if settings.years else "all link ratios"
    tail = "no tail" if settings.tail == 1 else f"a tail of {settings.tail:.3f} that Mack's error leaves out"
    notes = [f"Factors are volume-weighted over {span}, with {tail}."]
    errors = None
    if (values <= 0).any():
        notes.append("Mack's standard error is not defined where a cell is zero or negative.")
    elif layout.ages < 4 or (np.isfinite(values[:, :-2] + values[:, 1:-1]).sum(axis=0) < 2).any():
        notes.append("Mack's standard error needs four ages, and two link ratios at each but the last.")
    elif layout.lengths[-1] < layout.ages:
        mack = cl.MackChainladder().fit(developed)
        errors = [*layout.by_origin(mack.mack_std_err_), float(mack.total_mack_std_err_.iloc[0, 0])]
    developed = _with_tail(developed, settings)
    return layout, developed, _ladder("Chain ladder", layout, developed, errors), notes


def _from_table(book: Book) -> tuple[Layout, Any, Estimate, list[str]]:
    assert book.factors
    size = len(book.origins)
    layout, patterns = Layout(size, size), {12 * age: f for age, f in enumerate(book.factors[::-1], 1)}
    triangle = layout.triangle(losses=_without_zeros(np.outer(book.latest, np.ones(size))))
    developed = cl.DevelopmentConstant(patterns, style="cdf").fit_transform(triangle)
    ladder = Estimate("Chain ladder", layout.by_origin(cl.Chainladder().fit(developed).ultimate_))
    return layout, developed, ladder, ["There is no triangle, so the factors to ultimate are the exhibit's."]


def _without_zeros(values: Floats) -> Floats:
    """The library takes a zero for a missing cell, and would drop its row from the factor."""
    return np.where(values == 0, _TINY * (np.nanmax(np.abs(values)) or 1), values)


def _developed(layout: Layout, values: Floats, settings: Settings) -> Any:
    sums = values[:, :-1].sum(axis=0, where=np.isfinite(values[:, :-1] + values[:, 1:]))
    if (np.abs(sums) <= 10_000 * _TINY * np.nanmax(np.abs(values))).any():
        raise UserError("Some age has nothing to develop from, so the chain ladder is not defined.")
    # The library's default way with the last variance is not Mack's, and misses his published figures.
    development = cl.Development(n_periods=settings.years or -1, sigma_interpolation="mack")
    return development.fit_transform(layout.triangle(losses=_without_zeros(values)))


def _with_tail(developed: Any, settings: Settings) -> Any:
    return developed if settings.tail == 1 else cl.TailConstant(settings.tail).fit_transform(developed)


def _ladder(method: str, layout: Layout, developed: Any, errors: list[float] | None = None) -> Estimate:
    ultimates = layout.by_origin(cl.Chainladder().fit(developed).ultimate_)
    return Estimate(method, ultimates, developed.ldf_.values[0, 0, 0, : layout.ages - 1].tolist(), errors)


def _cape_cod(method: str, layout: Layout, developed: Any, premium: list[float], rate: float) -> Estimate:
    exposure = layout.triangle(losses=np.outer(premium, np.ones(layout.ages))).latest_diagonal
    fitted = cl.CapeCod(trend=rate).fit(developed, sample_weight=exposure)
    ratio = layout.by_origin(fitted.detrended_apriori_)[-1]
    return Estimate(method, layout.by_origin(fitted.ultimate_), loss_ratio=ratio)


def _berquist_sherman(book: Book, layout: Layout, settings: Settings, rate: float) -> Estimate:
    developed = _developed(layout, restated(book, layout, rate), settings)
    return _ladder("Berquist-Sherman", layout, _with_tail(developed, settings))
