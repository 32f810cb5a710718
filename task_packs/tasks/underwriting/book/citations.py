"""The manual's paragraphs and the tables' rows as rules, so that one flag reaches every item using them."""

import re
from functools import lru_cache
from typing import NamedTuple

from task_packs.model.exhibits import Database, Exhibit, Prose, Table
from task_packs.model.keys import Rule
from task_packs.model.places import Anchor, Evidence

MANUAL, TABLES = "manual", "carrier"
"""The ids of the two exhibits that every item shares."""

_PARAGRAPH = re.compile(r"^\*\*((\d+\.\d+) .+?)\.\*\*.*$", re.MULTILINE)


class Paragraph(NamedTuple):
    rule: Rule
    span: tuple[int, int]


@lru_cache(maxsize=4)
def paragraphs(manual: str) -> dict[str, Paragraph]:
    """By number, such as "4.2"."""
    return {
        found[2]: Paragraph(
            Rule(f"{MANUAL}/{found[2]}", found[1], Evidence(MANUAL, quote=found[1])), found.span()
        )
        for found in _PARAGRAPH.finditer(manual)
    }


def row_rules(table: Table, row: int) -> list[Rule]:
    """What a row states. An appetite row speaks for its class and for its state."""
    cells = dict(zip((column.id for column in table.columns), table.rows[row], strict=True))
    match table.id:
        case "appetite":
            code, state, line = cells["naics_code"], cells["state"], cells["line"]
            named = {f"{code}/{line}": f"{line} appetite for class {code}"}
            named[f"{state}/{line}"] = f"{line} appetite in {state}"
        case "naics":
            named = {f"{cells['code']}": f"Class {cells['code']}"}
        case "sba_size_standards":
            named = {f"{cells['naics_2012']}": f"Size standard for {cells['naics_2012']}"}
        case _:
            named = {f"{table.rows[row][0]}": f"{table.title}: {table.rows[row][0]}"}
    return [Rule(f"{table.id}/{name}", label, row_evidence(table, row)) for name, label in named.items()]


def row_evidence(table: Table, row: int) -> Evidence:
    return Evidence(TABLES, tuple((row, column.id) for column in table.columns), table=table.id)


def rules_at(exhibit: Exhibit, anchor: Anchor) -> list[Rule]:
    """The rules that a place in the manual or the tables belongs to; its first row, if it has several."""
    if isinstance(exhibit, Prose) and anchor.span:
        start, end = anchor.span
        return [p.rule for p in paragraphs(exhibit.text).values() if p.span[0] < end and start < p.span[1]]
    if isinstance(exhibit, Database) and anchor.cells:
        table = next(table for table in exhibit.tables if table.id == anchor.table)
        return row_rules(table, anchor.cells[0][0])
    return []
