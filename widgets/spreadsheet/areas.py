"""Cells and rectangles of cells, counted from 1 as a spreadsheet does."""

import re
from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from ironcalc import column_name_from_number, column_number_from_name

Place = tuple[int, int]
"""Row and column."""
Cell = tuple[int, int, int]
"""Sheet, counted from 0, then row and column."""

QUOTED = r'"[^"]*"?'
_SHEET = r"(?:'(?P<quoted>(?:[^']|'')+)'!|(?P<bare>[\w.]+)!)?"
_REFERENCE = re.compile(
    rf"{QUOTED}|(?<![\w.$]){_SHEET}"
    r"\$?(?P<left>[A-Z]{1,3})\$?(?P<top>[1-9]\d{0,6})"
    r"(?::\$?(?P<right>[A-Z]{1,3})\$?(?P<bottom>[1-9]\d{0,6}))?(?![\w(!])",
    re.IGNORECASE | re.ASCII,
)


class Area(NamedTuple):
    top: int
    left: int
    bottom: int
    right: int

    @staticmethod
    def between(one: Place, other: Place) -> "Area":
        (top, bottom), (left, right) = sorted((one[0], other[0])), sorted((one[1], other[1]))
        return Area(top, left, bottom, right)

    @staticmethod
    def at(corner: Place, height: int = 1, width: int = 1) -> "Area":
        return Area(*corner, corner[0] + height - 1, corner[1] + width - 1)

    @property
    def corner(self) -> Place:
        return self.top, self.left

    @property
    def end(self) -> Place:
        return self.bottom, self.right

    @property
    def rows(self) -> range:
        return range(self.top, self.bottom + 1)

    @property
    def columns(self) -> range:
        return range(self.left, self.right + 1)

    @property
    def size(self) -> int:
        return len(self.rows) * len(self.columns)

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.rows), len(self.columns)

    def meets(self, other: "Area") -> bool:
        rows = self.top <= other.bottom and other.top <= self.bottom
        return rows and self.left <= other.right and other.left <= self.right

    def places(self) -> Iterator[Place]:
        return product(self.rows, self.columns)

    @property
    def name(self) -> str:
        ends = dict.fromkeys((self.corner, self.end))
        return ":".join(f"{column_name_from_number(column)}{row}" for row, column in ends)


class Reference(NamedTuple):
    sheet: str
    """Empty for the formula's own."""
    area: Area


def references(formula: str) -> Iterator[Reference]:
    for found in _REFERENCE.finditer(formula):
        columns = [(found[side] or found["left"] or "").upper() for side in ("left", "right")]
        if all(name and (len(name) < 3 or name <= "XFD") for name in columns):
            left, right = map(column_number_from_name, columns)
            area = Area.between((int(found["top"]), left), (int(found["bottom"] or found["top"]), right))
            yield Reference(found["bare"] or (found["quoted"] or "").replace("''", "'"), area)


def without_references(formula: str) -> str:
    """With a § for each reference, and no quoted words."""
    return _REFERENCE.sub(lambda found: "§" if found["left"] else '""', formula)
