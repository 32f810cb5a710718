"""What a page of results is made of. Free of Qt, so the screen and the reports show the same blocks."""

import math
from collections.abc import Callable, Mapping, Sequence
from enum import StrEnum
from itertools import zip_longest
from typing import Literal

import msgspec

from task_packs.model.wording import duration

Tone = Literal["", "good", "bad", "unsure"]
Behind = Callable[[], Sequence[int]]
"""Finds the items behind a figure, when it is opened."""


class Ticket(msgspec.Struct, frozen=True):
    """Stands for a `Behind` that stays in the process which holds the attempts."""

    number: int


class Unit(StrEnum):
    SHARE = "share"
    POINTS = "points"
    """A difference between two shares."""
    DOLLARS = "dollars"
    SECONDS = "seconds"
    COUNT = "count"
    NUMBER = "number"

    def show(self, value: float) -> str:
        match self:
            case Unit.SHARE:
                return f"{_percent(value)}%"
            case Unit.POINTS:
                return f"{value * 100:+z.1f}".replace("-", "−").replace("+0.0", "0.0")
            case Unit.DOLLARS:
                return f"${value:,.{_places(value)}f}"
            case Unit.SECONDS:
                return duration(value)
            case Unit.COUNT:
                return f"{value:,.0f}"
            case Unit.NUMBER:
                return f"{value:,.1f}"


def _places(dollars: float) -> int:
    return 2 if dollars >= 0.1 or dollars <= 0 else 1 - math.floor(math.log10(dollars))


def _percent(share: float) -> str:
    """Never rounded to all or none."""
    return "<0.1" if 0 < share < 0.0005 else ">99.9" if 0.9995 <= share < 1 else f"{share * 100:.1f}"


class Stat(msgspec.Struct, frozen=True):
    """One cell: a figure with its 95% interval, or words. NaN is unknown."""

    value: float = math.nan
    unit: Unit = Unit.COUNT
    low: float = math.nan
    high: float = math.nan
    count: int | None = None
    of: int | None = None
    words: str = ""
    aside: str = ""
    tone: Tone = ""
    behind: Behind | Ticket | None = None
    taker: str = ""
    """Its id, where the figure is about one."""

    @property
    def known(self) -> bool:
        return not math.isnan(self.value)

    @property
    def bounded(self) -> bool:
        return math.isfinite(self.low) and math.isfinite(self.high)

    @property
    def text(self) -> str:
        return self.words or (self.unit.show(self.value) if self.known else "–")

    @property
    def interval(self) -> str:
        if not self.bounded:
            return ""
        # Rounded outwards, so that the printed interval is never narrower than the true one.
        if self.unit is Unit.SHARE:
            return f"{math.floor(self.low * 100)}–{math.ceil(self.high * 100)}%"
        if self.unit is Unit.DOLLARS and self.low > 0:
            step = 10.0 ** -_places(self.low)
            ends = math.floor(self.low / step) * step, math.ceil(self.high / step) * step
            return " to ".join(f"${end:,.{_places(self.low)}f}" for end in ends)
        return f"{self.unit.show(self.low)} to {self.unit.show(self.high)}"

    @property
    def counts(self) -> str:
        return "" if self.count is None or self.of is None else f"{self.count:,}/{self.of:,}"

    @property
    def detail(self) -> str:
        return self.aside or " · ".join(filter(None, (self.interval, self.counts)))

    @property
    def spoken(self) -> str:
        parts = (
            self.interval and f"95% interval {self.interval}",
            self.counts.replace("/", " of "),
            self.aside,
        )
        return ", ".join((self.text, *filter(None, parts)))


class Row(msgspec.Struct, frozen=True):
    labels: tuple[str, ...]
    stats: Sequence[Stat]


class Sheet(msgspec.Struct, frozen=True, kw_only=True):
    title: str
    note: str = ""
    labels: tuple[str, ...]
    """Headings of the rows' labels."""
    columns: Sequence[str]
    rows: Sequence[Row]
    heat: bool = False
    """Shares are shaded from bad to good, and counts by their part of the row."""
    bar: int | None = None
    """The column whose interval is also drawn."""
    appendix: bool = False
    """Too long to print."""
    details: bool = True
    """Whether intervals and counts are drawn under the figures."""

    def worded(self, column: int) -> bool:
        """Whether it holds words and no figures."""
        stats = [row.stats[column] for row in self.rows]
        return any(stat.words for stat in stats) and not any(stat.known for stat in stats)


class Point(msgspec.Struct, frozen=True):
    label: str
    x: Stat
    y: Stat

    @property
    def spoken(self) -> str:
        return f"{self.label}, at {self.x.text}: {self.y.spoken}"


class Plot(msgspec.Struct, frozen=True, kw_only=True):
    """Shares, each with its interval, against another figure."""

    title: str
    note: str = ""
    x_title: str
    y_title: str
    points: Sequence[Point]
    steps: Sequence[str] = ()
    """Where given, x counts along these, and points with one label are joined. Otherwise x is a cost."""


class Passage(msgspec.Struct, frozen=True):
    title: str
    paragraphs: Sequence[str]
    headings: Sequence[str] = ()
    """None, or one for each paragraph."""

    @property
    def run_in(self) -> list[str]:
        pairs = zip_longest(self.headings, self.paragraphs)
        return [f"{heading}. {paragraph}" if heading else paragraph for heading, paragraph in pairs]


class Picker(msgspec.Struct, frozen=True):
    """A choice of what the blocks after it show. Reports leave it out."""

    label: str
    options: Sequence[str]
    chosen: str

    @staticmethod
    def of(label: str, options: Sequence[str], picks: Mapping[str, str], default: str = "") -> "Picker":
        wanted = (picks.get(label), default, *options)
        return Picker(
            label, options, next(option for option in wanted if option in options and option is not None)
        )


Block = Sheet | Plot | Passage | Picker


def plain(block: Block) -> Block:
    return msgspec.structs.replace(block, details=False) if isinstance(block, Sheet) else block


def shade(stat: Stat, row: Row) -> float | None:
    """A heat map's cell, from -1 (worst) to 1 (best)."""
    if not stat.known or stat.words:
        return {"good": 0.6, "bad": -0.6}.get(stat.tone)
    if stat.unit is Unit.SHARE:
        return 2 * stat.value - 1
    whole = sum(other.value for other in row.stats if other.known)
    return (stat.value / whole) ** 0.6 * (1 if stat.tone == "good" else -1) if stat.value else None


def tint(depth: float) -> tuple[int, int, int, float]:
    """Red, green, blue and opacity. Colour-blind readers can tell blue from orange."""
    red, green, blue = (47, 125, 225) if depth > 0 else (232, 112, 42)
    return red, green, blue, 0.42 * abs(depth)


def on_white(depth: float) -> str:
    *colour, opacity = tint(depth)
    # In steps, since a workbook holds only so many formats.
    return "#" + "".join(f"{round(255 + (part - 255) * round(opacity * 50) / 50):02x}" for part in colour)


def bar_range(sheet: Sheet) -> tuple[float, float]:
    stats = [row.stats[sheet.bar or 0] for row in sheet.rows]
    if all(stat.unit is not Unit.POINTS for stat in stats):
        return 0, 1
    ends = [abs(end) for stat in stats for end in (stat.low, stat.value, stat.high) if not math.isnan(end)]
    reach = max([*ends, 0.1])
    return -reach, reach
