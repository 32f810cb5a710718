"""Reads figures as people type and paste them. Where text has two meanings, it gives both."""

import csv
import io
import re
from collections.abc import Collection, Sequence
from decimal import Decimal
from typing import NamedTuple

from task_packs.model.exhibits import format_figure

MONEY = {"$": 1, "$000": 10**3, "$m": 10**6}
"""Dollars to one of each money unit."""

_LONGEST = 60
_SCALES = {
    **dict.fromkeys(("k", "thousand", "thousands"), 10**3),
    **dict.fromkeys(("m", "mm", "mn", "mil", "million", "millions"), 10**6),
    **dict.fromkeys(("b", "bn", "billion", "billions"), 10**9),
}
_PERCENT = ("%", "percent", "per cent", "pct")
_TIDY = str.maketrans({"−": "-", "–": "-", "—": "-", "’": " ", "'": " ", "（": "(", "）": ")"})
_FIGURE = re.compile(
    r"(?P<before>[-+($ ]*)(?P<digits>[.,]?\d(?:[\d., ]*\d)?[.,]?)(?:e(?P<power>[-+]?\d{1,2}))?"
    r" ?(?P<close>\)?) ?(?P<word>%|[a-z]+(?: cent)?)?(?P<after>[-)$ ]*)",
    re.ASCII,
)


class NotAFigure(ValueError):
    """Its message tells the person what to type."""


class Reading(NamedTuple):
    value: float
    """In the unit that was asked for."""
    assumes: frozenset[str] = frozenset()
    """What sets it apart from the other readings, so that one reply can settle a whole grid."""


def read_figure(text: str, unit: str = "", decimal_mark: str = ".") -> tuple[Reading, ...]:
    """One reading, or several to ask about, the most literal first. Raises `NotAFigure`."""
    tidy = " ".join(text.translate(_TIDY).casefold().split()).removeprefix("=")
    if unit and unit not in (*MONEY, "%"):
        tidy = tidy.removesuffix(unit.casefold())
    tidy = re.sub(r"us ?\$|usd|dollars?", "$", tidy).strip()
    found = _FIGURE.fullmatch(tidy) if len(tidy) <= _LONGEST else None
    if found is None:
        raise NotAFigure("Type one figure, such as 7,392, $7.39m, (1,200) or 6.2%.")
    marks = found["before"] + found["close"] + found["after"]
    signs = "".join(mark for mark in marks if mark in "+-()")
    if signs not in ("", "+", "-", "()", "(-)"):
        raise NotAFigure("Show a negative figure with one minus sign or one pair of brackets.")
    factor = Decimal(10) ** int(found["power"] or 0) * (1 if signs in ("", "+") else -1)
    readings: dict[float, Reading] = {}
    for number, of_digits in _numbers(found["digits"], decimal_mark):
        for value, of_unit in _in_unit(number * factor, found["word"] or "", "$" in marks, unit):
            figure = float(value) + 0.0
            readings.setdefault(figure, Reading(figure, frozenset(filter(None, (of_digits, of_unit)))))
    return tuple(readings.values())


def settle(readings: Sequence[Reading], agreed: Collection[str] = ()) -> float | None:
    """The only reading, or the one whose assumptions the person has agreed to."""
    left = [reading for reading in readings if len(readings) == 1 or reading.assumes <= set(agreed)]
    return left[0].value if len(left) == 1 else None


def in_words(value: float, unit: str) -> str:
    """Such as "10,270 thousand dollars"."""
    figure = format_figure(value)
    worded = {
        "$": f"${figure}".replace("$-", "-$"),
        "$000": f"{figure} thousand dollars",
        "$m": f"{figure} million dollars",
        "%": f"{figure}%",
    }
    return worded.get(unit, f"{figure} {unit}".strip())


def split_cells(text: str) -> list[list[str]]:
    """Rows of cells from a spreadsheet's clipboard, or from figures listed on a line."""
    if "\t" in text:
        rows = list(csv.reader(io.StringIO(text, newline=None), dialect="excel-tab"))
    else:
        rows = [_split_line(line) for line in text.splitlines()]
    return [[cell.strip() for cell in row] for row in rows if any(cell.strip() for cell in row)]


def _split_line(line: str) -> list[str]:
    if re.search(r";|, |\|", line):
        return re.split(r";|, |\|", line.strip(" |"))
    try:
        read_figure(line)
    except NotAFigure:
        return line.split()
    return [line]


def _numbers(digits: str, decimal_mark: str) -> list[tuple[Decimal, str]]:
    """What the digits come to with a decimal point, and with a decimal comma."""
    point, comma = _with_mark(digits, ".", ","), _with_mark(digits, ",", ".")
    if point is not None and comma is not None and decimal_mark != ".":
        # Exhibits are printed with a decimal point, so this person sees both ways of writing 7,392.
        return [(comma, "decimal comma"), (point, "decimal point")]
    if point is not None:
        return [(point, "")]
    if comma is None:
        raise NotAFigure("The separators are out of place. Type it like 1,234.5 or 1234.5.")
    if decimal_mark == "." and re.fullmatch(r"[1-9]\d*,\d+", digits):
        return [(comma, "decimal comma"), (Decimal(digits.replace(",", "")), "stray comma")]
    return [(comma, "")]


def _with_mark(digits: str, mark: str, grouper: str) -> Decimal | None:
    whole = rf"\d*|[1-9]\d{{0,2}}(?:(?:[{grouper}]\d{{3}})+|(?: \d{{3}})+)"
    found = re.fullmatch(rf"({whole})(?:[{mark}](\d*))?", digits)
    return Decimal(re.sub(r"\D", "", f"0{found[1]}") + "." + (found[2] or "")) if found else None


def _in_unit(number: Decimal, word: str, dollars: bool, unit: str) -> list[tuple[Decimal, str]]:
    if word in _PERCENT:
        if dollars or unit not in ("", "%"):
            raise NotAFigure("This answer is not a percentage.")
        return [(number if unit else number / 100, "")]
    if word and word not in _SCALES:
        raise NotAFigure(f"“{word}” is not understood. Use k, m or bn for thousands, millions or billions.")
    if unit == "%":
        if word or dollars:
            raise NotAFigure("Type a percentage, such as 6.2%.")
        # A spreadsheet's 0.062 or 1.05 usually stands for 6.2% or 105%.
        fraction = abs(number) < 2 and number % 1 != 0
        return [(number, "percentage"), (number * 100, "fraction")] if fraction else [(number, "")]
    size = MONEY.get(unit, 1)
    if word:
        return [(number * _SCALES[word] / size, "")]
    return [(number, "form's unit"), (number / size, "dollars")] if dollars and size > 1 else [(number, "")]
