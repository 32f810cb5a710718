"""Finds what can be recomputed in anyone's item, going by the exhibits' titles and never by the key."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from task_packs.model.exhibits import Cell, Exhibit, Prose, Table, Triangle
from task_packs.model.instances import Instance
from task_packs.model.triangle_views import Rows, segment_measures

MOST_PERIODS = 120
_ORDER = ("reported", "paid", "other", "reported_count", "closed_count")
"""Case reserves and open counts run off to nothing, so they have no ultimate."""
_TREND = re.compile(r"trend[^.\d]{0,30}?(-?\d+(?:\.\d+)?) ?%|(-?\d+(?:\.\d+)?) ?%[a-z ]{0,25} trend", re.I)
_YEARS = re.compile(r"(?:latest|last|most recent) (three|3|five|5) (?:accident )?years", re.I)
_TAIL = re.compile(r"\btail\b[^.\d]{0,30}?([01]\.\d+)(?![\d%])", re.I)
_LONGEST_TABLE = 2000


@dataclass(frozen=True)
class Book:
    """A triangle, or a table of latest amounts with their factors to ultimate, and what goes with it."""

    title: str
    origins: tuple[str, ...]
    latest: list[float]
    note: str
    triangle: Triangle | None = None
    factors: list[float] | None = None
    """To ultimate, by origin, where there is no triangle."""
    premiums: dict[str, list[float]] = field(default_factory=dict)
    """By the name of the Cape Cod estimate that each gives."""
    measures: dict[str, Rows] = field(default_factory=dict)
    """The triangles of the same claims."""

    @property
    def restatable(self) -> bool:
        """Reported losses, with paid losses and open counts in just the same cells."""
        reported, paid, still_open = (
            {
                (r, c)
                for r, row in enumerate(self.measures.get(m, ()))
                for c, cell in enumerate(row)
                if cell is not None
            }
            for m in ("reported", "paid", "open_count")
        )
        return bool(self.triangle and self.triangle.measure == "reported") and reported == paid == still_open

    @property
    def periods_a_year(self) -> int:
        years = Counter(found[0] for origin in self.origins if (found := re.search(r"\d{4}", origin)))
        return max(years.values(), default=1)


@dataclass(frozen=True)
class Settings:
    years: int | None = None
    """How many of the latest link ratios each factor weighs; None for all."""
    trend: float = 0.0
    """Annual, as a fraction."""
    tail: float = 1.0


def books_in(instance: Instance) -> list[Book]:
    """Reported losses first."""
    tables = [e for e in instance.exhibits if isinstance(e, Table) and len(e.rows) <= _LONGEST_TABLE]
    triangles = sorted(_triangles(instance), key=lambda triangle: _ORDER.index(triangle.measure))
    books = [_from_triangle(triangle, instance.exhibits, tables) for triangle in triangles]
    return books or [book for t in tables if len(t.rows) <= MOST_PERIODS for book in _from_table(t, tables)]


def has_books(instance: Instance) -> bool:
    """Quick enough to ask of every item that comes to the desk."""
    return bool(_triangles(instance) or books_in(instance))


def stated_settings(instance: Instance) -> Settings:
    """As the question or the prose gives them."""
    prose = (exhibit.text for exhibit in instance.exhibits if isinstance(exhibit, Prose))
    text = " ".join((instance.question, *prose))
    trend, years, tail = (pattern.search(text) for pattern in (_TREND, _YEARS, _TAIL))
    return Settings(
        years=(3 if years[1].lower() in ("three", "3") else 5) if years else None,
        trend=float(trend[1] or trend[2]) / 100 if trend else 0.0,
        tail=float(tail[1]) if tail else 1.0,
    )


def latest_of(rows: Rows) -> list[float]:
    return [next((cell for cell in reversed(row) if cell is not None), 0) for row in rows]


def _triangles(instance: Instance) -> list[Triangle]:
    return [
        e for e in instance.exhibits if isinstance(e, Triangle) and e.measure in _ORDER and len(e.ages) > 1
    ]


def _from_triangle(triangle: Triangle, exhibits: Sequence[Exhibit], tables: Sequence[Table]) -> Book:
    return Book(
        triangle.title,
        triangle.origins,
        latest_of(triangle.values),
        triangle.note,
        triangle,
        premiums={} if "count" in triangle.measure else _premiums(tables, triangle.origins, triangle.segment),
        measures={str(name): rows for name, rows in segment_measures(triangle, exhibits).items()},
    )


def _from_table(table: Table, tables: Sequence[Table]) -> Iterator[Book]:
    origins = tuple(str(row[0]) for row in table.rows if row and re.fullmatch(r"\d{4}", str(row[0])))
    if len(origins) < 2 or [int(year) - int(origins[0]) for year in origins] != list(range(len(origins))):
        return
    for basis in ("reported|incurred", "paid"):
        latest = _by_origin([table], origins, "", rf"({basis}) loss(es)?\b(?! ratio)")
        factors = _by_origin([table], origins, "", rf"({basis}).*(to ultimate|cdf)")
        if latest and factors and min(factors) > 0:
            title = f"{table.title}, {basis.partition('|')[0]} losses"
            yield Book(title, origins, latest, table.note, None, factors, _premiums(tables, origins, ""))


def _premiums(tables: Sequence[Table], origins: tuple[str, ...], segment: str) -> dict[str, list[float]]:
    def find(title: str, among: Sequence[Table] = tables) -> list[float] | None:
        return _by_origin(among, origins, segment, title)

    on_level = find(r"on.level.*premium")
    premium = (
        on_level
        or find(r"(gross |direct )?earned premium")
        or find(r"(gross |direct |net )?(earned )?(premium|exposure)")
        or find("total", [table for table in tables if "premium" in table.title.casefold()])
    )
    if premium and not on_level and (factors := find(r"on.level factor")):
        premium = [amount * factor for amount, factor in zip(premium, factors, strict=True)]
    if not premium or min(premium) <= 0:
        return {}
    found = {"Cape Cod": premium}
    # Only the prose can say whether the premium is net, so both readings are given.
    shares = _by_origin(tables, origins, segment, r"share ceded|ceded share", missing=0)
    if shares and 0 < max(shares) < 1:
        found["Cape Cod, grossed up"] = [p / (1 - share) for p, share in zip(premium, shares, strict=True)]
    return found


def _by_origin(
    tables: Sequence[Table], origins: tuple[str, ...], segment: str, title: str, missing: float | None = None
) -> list[float] | None:
    """The first column whose title starts so, and that has one figure for each origin of the segment."""
    for table in tables:
        titled = (at for at, column in enumerate(table.columns) if re.match(title, column.title, re.I))
        if (at := next(titled, None)) is None:
            continue
        own = [row for row in table.rows if segment and segment.casefold() in map(_folded, row)]
        for labels in range(at):
            rows = [row for row in own or table.rows if str(row[labels]) in origins]
            cells = {str(row[labels]): row[at] for row in rows}
            figures = [cells.get(origin, missing) for origin in origins]
            numbers = [figure for figure in figures if isinstance(figure, int | float)]
            if len(rows) == len(cells) > 0 and len(numbers) == len(origins):
                return numbers
    return None


def _folded(cell: Cell) -> str:
    return str(cell).casefold()
