"""A query in plain words, for readers who do not know SQL."""

import logging
import re
from collections.abc import Mapping, Sequence
from functools import lru_cache

import sqlglot
from sqlglot import exp

from task_packs.model.exhibits import format_figure

# sqlglot warns on standard error of statements that it does not know; a taker's typing is no news.
logging.getLogger("sqlglot").setLevel(logging.ERROR)

_LONGEST_QUERY = 4000
_TABLES = {
    "appetite_2019": "the superseded 2019 appetite",
    "appetite_guide": "appetite",
    "data_dictionary": "the data dictionary",
    "lobs": "lines",
    "naics": "classes",
    "naics_2digit": "sectors",
    "naics_2012_2017": "2017 to 2012 codes",
    "naics_2017_to_2012": "2017 to 2012 codes",
    "naics_2022_2017": "2022 to 2017 codes",
    "naics_2022_to_2017": "2022 to 2017 codes",
    "sba_size_standards": "size standards",
    "small_business_definition": "size standards",
}
_BOUNDS = {exp.GT: "over", exp.GTE: "at least", exp.LT: "under", exp.LTE: "up to", exp.NEQ: "not"}

Condition = tuple[str, str]
"""Words that go before a value, and the value."""


def table_words(table: str) -> str:
    return _TABLES.get(table.lower(), table.replace("_", " "))


@lru_cache(maxsize=4096)
def read_query(query: str) -> tuple[tuple[str, ...], tuple[Condition, ...]] | None:
    """The tables that a SELECT reads and the values that it looks for; None for anything else."""
    if len(query) > _LONGEST_QUERY:
        return None
    try:
        tree = sqlglot.parse_one(query, dialect="sqlite")
    except (sqlglot.errors.SqlglotError, RecursionError):
        return None
    if not isinstance(tree, exp.Query):
        return None
    named = {cte.alias for cte in tree.find_all(exp.CTE)}
    tables = [table.name for table in tree.find_all(exp.Table, bfs=False) if table.name not in named]
    conditions = [
        (_lead_in(test), literal.name.replace("%", " ").strip())
        for literal in tree.find_all(exp.Literal, bfs=False)
        if isinstance(test := literal.find_ancestor(exp.Predicate, exp.Select), exp.Predicate)
        and not isinstance(literal.parent, exp.Substring)
    ]
    return tuple(dict.fromkeys(tables)), tuple(dict.fromkeys(conditions))


def query_title(query: str, outcome: str, names: Mapping[str, str]) -> str:
    """`names` spells out codes: "Looked up appetite: 238220, Ohio, workers' compensation: no"."""
    tables, conditions = read_query(query) or ((), ())
    if not tables:
        return f"Ran a query: {outcome}"
    searched = any(lead_in == "like" for lead_in, _ in conditions)
    values = [
        f"“{value}”" if lead_in == "like" else f"{lead_in} {names.get(value, value)}".strip()
        for lead_in, value in conditions
    ]
    subject = f"{'Searched' if searched else 'Looked up'} {' and '.join(map(table_words, tables))}"
    shown = ", ".join(values[:6]) + (f" and {len(values) - 6} more" if len(values) > 6 else "")
    return f"{subject}{' for' if searched else ':'} {shown}: {outcome}" if values else f"{subject}: {outcome}"


def rows_outcome(query: str, rows: Sequence[Sequence[object]], truncated: bool = False) -> str:
    """A short result itself, less what the query already said; otherwise how many rows there were."""
    if not rows:
        return "nothing found"
    asked = {value for _, value in (read_query(query) or ((), ()))[1]}
    news = [[_cell(cell) for cell in row if cell is not None and str(cell) not in asked] for row in rows[:7]]
    text = "; ".join(", ".join(dict.fromkeys(row)) for row in news)
    if len(rows) <= 6 and all(news) and len(text) <= 90:
        return text
    return f"{'over ' if truncated else ''}{len(rows)} row{'s' if len(rows) > 1 else ''}"


def _cell(cell: object) -> str:
    # Someone else's database may hold a six-digit code as a number, which must not gain a comma.
    if isinstance(cell, int | float) and not re.fullmatch(r"\d{4}(?!00)\d\d", str(cell)):
        return format_figure(cell)
    return str(cell)


def _lead_in(test: exp.Predicate) -> str:
    if isinstance(test.parent, exp.Not) or test.args.get("negate"):
        return "not"
    if isinstance(test, exp.Like | exp.ILike | exp.Glob):
        return "like"
    return next((words for kind, words in _BOUNDS.items() if isinstance(test, kind)), "")
