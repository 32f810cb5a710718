"""Lays charts out as lines, dots and words, for the screen to paint and the report to turn into SVG."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

from widgets.charts.blocks import Plot, Point, Stat

Ink = Literal["text", "muted", "line"] | int
"""A role, or the number of a series."""

SERIES = ("#1d56c9", "#c2571a", "#13805b", "#8b46b8", "#b8326a", "#6b7280")
SERIES_ON_DARK = ("#7aa7ff", "#f2a063", "#54c9a0", "#c79af0", "#f08ab4", "#aab2c0")


@dataclass(frozen=True)
class Line:
    x1: float
    y1: float
    x2: float
    y2: float
    ink: Ink
    width: float = 1
    opacity: float = 1


@dataclass(frozen=True)
class Dot:
    x: float
    y: float
    ink: Ink
    point: Point | None = None
    radius: float = 4

    @property
    def corners(self) -> list[tuple[float, float]]:
        """Series differ in shape as well as colour."""
        series = self.ink if isinstance(self.ink, int) else 0
        sides, turn = ((16, 0.0), (4, 0.5), (3, 0.0), (4, 0.0), (3, 0.5), (5, 0.0))[series % 6]
        reach = self.radius * (1 + 1.2 / sides)
        angles = (2 * math.pi * (corner + turn) / sides for corner in range(sides))
        return [(self.x + reach * math.sin(angle), self.y - reach * math.cos(angle)) for angle in angles]


@dataclass(frozen=True)
class Words:
    x: float
    y: float
    """Of the middle of the line."""
    text: str
    ink: Ink = "muted"
    anchor: Literal["start", "middle", "end"] = "start"


Mark = Line | Dot | Words
_Box = tuple[float, float, float, float]
_LONGEST_LABEL = 36


def bar_marks(stat: Stat, span: tuple[float, float], width: float, height: float) -> list[Mark]:
    """A figure and its interval along one line."""

    def x(value: float) -> float:
        return 6 + (value - span[0]) / (span[1] - span[0]) * (width - 12)

    if not stat.known:
        return []
    y, middle = height / 2, x(sum(span) / 2)
    marks: list[Mark] = [Line(6, y, width - 6, y, "line", 2)]
    marks.append(Line(middle, y - 7, middle, y + 7, "muted" if span[0] else "line"))
    if stat.bounded:
        marks.append(Line(x(stat.low), y, x(stat.high), y, 0, 5, 0.4))
    return [*marks, Dot(x(stat.value), y, 0, radius=3.5)]


def plot_marks(
    plot: Plot, width: float, height: float, line: float, measure: Callable[[str], float]
) -> list[Mark]:
    """`line` is the height of a line of text, and `measure` gives a text's width."""
    names = [*dict.fromkeys(point.label for point in plot.points)]
    key, top = _legend(names, width, line, measure) if plot.steps else ([], 0.0)
    left, right, top, bottom = measure("100%") + 12, width - 12, top + 2 * line, height - 2.8 * line
    lowest = min(point.y.low if point.y.bounded else point.y.value for point in plot.points)
    floor = min(math.floor(lowest * 5), 3) * 20

    def y(share: float) -> float:
        return bottom - (share * 100 - floor) / (100 - floor) * (bottom - top)

    along, ticks = _steps(plot) if plot.steps else _costs(plot)

    def x(value: float) -> float:
        return left + min(max(along(value), 0), 1) * (right - left)

    marks: list[Mark] = [*key, Words(0, top - 1.3 * line, plot.y_title)]
    marks.append(Words((left + right) / 2, height - 0.7 * line, plot.x_title, anchor="middle"))
    for percent in range(floor, 101, 20 if floor < 40 else 10):
        level = y(percent / 100)
        marks += [
            Line(left, level, right, level, "line"),
            Words(left - 8, level, f"{percent}%", anchor="end"),
        ]
    for value, text in ticks:
        marks.append(Line(x(value), bottom, x(value), bottom + 4, "muted"))
        marks.append(Words(x(value), bottom + line, text, anchor="middle"))

    dots = []
    for point in plot.points:
        ink = names.index(point.label) if plot.steps else 0
        # Series are set a little apart, so that their intervals do not hide each other.
        dot = Dot(
            x(point.x.value) + (ink - (len(names) - 1) / 2) * 7 * bool(plot.steps),
            y(point.y.value),
            ink,
            point,
        )
        dots.append(dot)
        if point.y.bounded:
            marks.append(Line(dot.x, y(point.y.low), dot.x, y(point.y.high), ink, 1.5, 0.4))
        if point.x.bounded:
            marks.append(Line(x(point.x.low), dot.y, x(point.x.high), dot.y, ink, 1.5, 0.4))
    if plot.steps:
        for ink in range(len(names)):
            marks += [
                Line(a.x, a.y, b.x, b.y, ink, 1.5) for a, b in pairwise(d for d in dots if d.ink == ink)
            ]
        return [*marks, *dots]
    return [*marks, *dots, *_labels(dots, (left, top - line, width, bottom), line, measure)]


def _steps(plot: Plot) -> tuple[Callable[[float], float], list[tuple[float, str]]]:
    return lambda step: (step + 0.5) / len(plot.steps), list(enumerate(plot.steps))


def _costs(plot: Plot) -> tuple[Callable[[float], float], list[tuple[float, str]]]:
    """A logarithmic axis. What is free sits at its left end."""
    paid = [math.log10(point.x.value) for point in plot.points if point.x.value > 0] or [-2]
    free = any(point.x.value <= 0 for point in plot.points)
    start, end = min(paid) - (0.8 if free else 0.35), max(paid) + 0.45
    leads = (1, 2, 5) if end - start < 3 else (1,)
    ticks = [
        (cost, f"${cost:,.{max(-power, 0)}f}")
        for power in range(math.floor(start), math.ceil(end))
        for cost in (lead * 10.0**power for lead in leads)
        if start + (0.3 if free else 0.05) < math.log10(cost) < end - 0.1
    ]
    return (
        lambda cost: (math.log10(cost) - start) / (end - start) if cost > 0 else 0.01,
        [(0, "Free"), *ticks] if free else ticks,
    )


def _short(label: str) -> str:
    return label if len(label) <= _LONGEST_LABEL else f"…{label[1 - _LONGEST_LABEL :]}"


def _legend(
    names: list[str], width: float, line: float, measure: Callable[[str], float]
) -> tuple[list[Mark], float]:
    marks: list[Mark] = []
    x, y = 0.0, line / 2
    for ink, name in enumerate(map(_short, names)):
        if x and x + measure(name) + 16 > width:
            x, y = 0, y + 1.2 * line
        marks += [Dot(x + 6, y, ink), Words(x + 16, y, name, "text")]
        x += measure(name) + 32
    return marks, y + line


def _labels(dots: list[Dot], frame: _Box, line: float, measure: Callable[[str], float]) -> Iterator[Mark]:
    """Each goes in the nearest place that is clear of the dots and the other labels."""
    taken: list[_Box] = [(dot.x - 5, dot.y - 5, dot.x + 5, dot.y + 5) for dot in dots]

    def clashes(box: _Box) -> int:
        outside = box[0] < frame[0] or box[1] < frame[1] or box[2] > frame[2] or box[3] > frame[3]
        return 9 * outside + sum(
            box[0] < x2 and x1 < box[2] and box[1] < y2 and y1 < box[3] for x1, y1, x2, y2 in taken
        )

    for dot in sorted(dots, key=lambda dot: dot.y):
        text = _short(dot.point.label if dot.point else "")
        length = measure(text)
        places = (
            (x, dot.y + (lines - 0.5) * line, x + length, dot.y + (lines + 0.5) * line)
            for lines in (-0.6, 0.6, 0, -1.6, 1.6, -2.6, 2.6, -3.6, 3.6)
            for x in (dot.x + 8, dot.x - 8 - length)
        )
        taken.append(box := min(places, key=clashes))
        middle = (box[1] + box[3]) / 2
        if abs(middle - dot.y) > line:
            yield Line(dot.x, dot.y, box[0] - 1 if box[0] > dot.x else box[2] + 1, middle, "muted", 0.7)
        yield (
            Words(box[0], middle, text, "text")
            if box[0] > dot.x
            else Words(box[2], middle, text, "text", "end")
        )
