"""Checks and tidies a typed formula, as Excel does before it accepts one."""

import re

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


def tidied(formula: str, last_row: int) -> str:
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
    trial.set_user_input(0, 1, 1, "=IF(" + ("," if locale == "en" else ";").join(("TRUE", "1", f"({body}))")))
    trial.evaluate()
    return bool(trial.get_cell_value(0, 1, 1) == 1)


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
