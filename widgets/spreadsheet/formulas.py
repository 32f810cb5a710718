"""Checks and tidies a typed formula, as Excel does before it accepts one."""

import re
from collections.abc import Iterator
from typing import NamedTuple

import ironcalc

from task_packs.model.errors import UserError
from widgets.spreadsheet.areas import QUOTED, references

_MOST_CELLS = 250_000
"""The engine visits every cell of a range, empty or not: 160 million took a minute and a half."""

_DEEPEST, _LONGEST = 64, 8192
"""Excel's limits on brackets and characters. Far past them the engine's stack overflows."""

_NAMES = rf"{QUOTED}|'[^']*'"

FUNCTIONS = {
    "ABS": "number",
    "AND": "test, …",
    "AVERAGE": "range, …",
    "AVERAGEIF": "range, test, [average range]",
    "AVERAGEIFS": "average range, range, test, …",
    "CORREL": "range, range",
    "COUNT": "range, …",
    "COUNTA": "range, …",
    "COUNTIF": "range, test",
    "COUNTIFS": "range, test, …",
    "DATE": "year, month, day",
    "EDATE": "date, months",
    "EXP": "number",
    "FILTER": "range, tests",
    "FORECAST": "x, known ys, known xs",
    "GEOMEAN": "range, …",
    "GROWTH": "known ys, [known xs], [new xs]",
    "HLOOKUP": "value, table, row, [nearest]",
    "IF": "test, if true, if false",
    "IFERROR": "value, if error",
    "INDEX": "range, row, [column]",
    "INTERCEPT": "known ys, known xs",
    "LARGE": "range, k",
    "LINEST": "known ys, [known xs]",
    "LN": "number",
    "LOGEST": "known ys, [known xs]",
    "LOGNORM.DIST": "x, mean, standard deviation, cumulative",
    "MATCH": "value, range, [kind]",
    "MAX": "range, …",
    "MEDIAN": "range, …",
    "MIN": "range, …",
    "MONTH": "date",
    "NORM.S.DIST": "z, cumulative",
    "NORM.S.INV": "probability",
    "NPV": "rate, range",
    "OFFSET": "cell, rows, columns, [height], [width]",
    "OR": "test, …",
    "PERCENTILE.INC": "range, fraction",
    "PRODUCT": "range, …",
    "ROUND": "number, digits",
    "SLOPE": "known ys, known xs",
    "SMALL": "range, k",
    "SORT": "range, [column], [1 or -1]",
    "SQRT": "number",
    "STDEV.P": "range, …",
    "STDEV.S": "range, …",
    "SUM": "range, …",
    "SUMIF": "range, test, [sum range]",
    "SUMIFS": "sum range, range, test, …",
    "SUMPRODUCT": "range, range, …",
    "SUMSQ": "range, …",
    "TRANSPOSE": "range",
    "UNIQUE": "range",
    "VAR.P": "range, …",
    "VAR.S": "range, …",
    "VLOOKUP": "value, table, column, [nearest]",
    "XLOOKUP": "value, range, results, [if not found]",
    "YEAR": "date",
    "YEARFRAC": "start, end, [basis]",
}
"""Those offered while typing, with their arguments. The engine knows several hundred more."""


def is_formula(text: str) -> bool:
    return text.startswith("=") or bool(re.match(r"[-+](?![\d.,]*%?$)", text))


def checked(formula: str, last_row: int, locale: str) -> str:
    """As the engine should be given it."""
    formula = _tidied(formula, last_row)
    if not parses(formula, locale):
        example = "=SUM(A1, 1200.5)" if locale == "en" else "=SUM(A1; 1200,5)"
        raise UserError(f"That formula cannot be read. Write it like {example}, or press Esc.")
    return _with_lasting_brackets(formula, locale)


def separator(locale: str) -> str:
    return "," if locale == "en" else ";"


def _tidied(formula: str, last_row: int) -> str:
    """With its brackets closed, and whole columns cut to the sheet's height."""

    def bounded(found: re.Match[str]) -> str:
        return f"{found[1]}$1:{found[2]}${last_row}" if found[1] else found[0]

    formula = re.sub(
        rf"{_NAMES}|(?<![\w$])(\$?[A-Za-z]{{1,3}}):(\$?[A-Za-z]{{1,3}})(?![\w$(])", bounded, formula
    )
    if sum(reference.area.size for reference in references(formula)) > _MOST_CELLS:
        raise UserError(f"That formula refers to more than {_MOST_CELLS:,} cells. Choose a smaller range.")
    bare = re.sub(_NAMES, "", formula)
    return formula + ")" * (bare.count("(") - bare.count(")"))


def parses(formula: str, locale: str) -> bool:
    """In brackets, because the engine stops in silence at stray text: `=1,200*2` would be stored as `=1`."""
    body, depth = formula.removeprefix("="), 0
    if len(body) > _LONGEST:
        return False
    for bracket in re.findall(r"[()]", re.sub(_NAMES, "", body)):
        depth += 1 if bracket == "(" else -1
        if not 0 <= depth <= _DEEPEST:
            return False
    trial = ironcalc.create("trial", locale)
    trial.set_user_input(0, 1, 1, "=IF(" + separator(locale).join(("TRUE", "1", f"({body}))")))
    trial.evaluate()
    return bool(trial.get_cell_value(0, 1, 1) == 1)


class Bracket(NamedTuple):
    function: str
    """Empty where the brackets only group."""
    start: int
    end: int
    arguments: list[str]
    outline: str
    """What they hold, less quoted words and inner brackets."""


def brackets(formula: str, locale: str) -> Iterator[Bracket]:
    """Inner ones first."""
    opened: list[tuple[str, list[int], list[str]]] = []
    for found in re.finditer(rf"{_NAMES}|{{[^}}]*}}|([\w.]*)\(|[\w.]+|.", formula):
        if found[1] is not None:
            opened.append((found[1].upper(), [found.end() - 1], []))
        elif opened and found[0] == ")":
            function, cuts, outline = opened.pop()
            ends = [*cuts[1:], found.start()]
            arguments = [formula[start + 1 : end] for start, end in zip(cuts, ends, strict=True)]
            yield Bracket(function, cuts[0], found.end(), arguments, "".join(outline))
        elif opened and found[0] == separator(locale):
            opened[-1][1].append(found.start())
        elif opened and found[0][0] not in "\"'{":
            opened[-1][2].append(found[0])


def _with_lasting_brackets(formula: str, locale: str) -> str:
    """The engine stores `(A1&B1)+0` as `A1&B1+0`, and `(1+A1)%` as `1+A1%`. A function's brackets last."""
    for bracket in brackets(formula, locale):
        before, after = formula[: bracket.start], formula[bracket.end :]
        beside = before.removeprefix("=").rstrip()[-1:] + after.lstrip()[:1]
        if not bracket.function and _is_dropped(bracket.outline, beside):
            inner = formula[bracket.start + 1 : bracket.end - 1]
            lasting = f"IF({separator(locale).join(('TRUE', inner))})"
            return _with_lasting_brackets(before + lasting + after, locale)
    return formula


def _is_dropped(outline: str, beside: str) -> bool:
    if beside.endswith("%") and re.search(r"[-+*/^&<=>]", outline):
        return True
    if beside == "-^" and re.search(r"[*/]", outline):
        return True
    if re.search(r"[<=>]", outline):
        return bool(re.search(r"[&<=>]", beside))
    return "&" in outline and bool(re.search(r"[-+*/]", beside))


def keeps_its_inputs_format(formula: str) -> bool:
    """A sum of amounts is an amount, but a ratio shown as one would read "2" for 1.585."""
    return not re.search(r"[*/^(]", re.sub(r"(?i)\b(SUM|MIN|MAX|E?DATE|EOMONTH)\(", "", formula))


def open_function(before_cursor: str) -> str:
    """The name of the function whose arguments are being typed."""
    opened = []
    for found in re.finditer(r"([A-Za-z.]*)\(|\)", re.sub(_NAMES, "", before_cursor)):
        if found[0] != ")":
            opened.append(found[1].upper())
        elif opened:
            opened.pop()
    return next((name for name in reversed(opened) if name), "")
