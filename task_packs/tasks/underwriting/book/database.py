"""The carrier's tables, built from the class cards and the rule set."""

import zlib
from collections.abc import Iterable
from functools import cache

from task_packs.model.exhibits import Cell, Column, Database, Table
from task_packs.model.wording import shortened
from task_packs.tasks.underwriting.book.cards import cards, resource, states
from task_packs.tasks.underwriting.book.citations import TABLES
from task_packs.tasks.underwriting.book.rules import CONDITIONS, DECLINED, LINES, appetite_status

_STATUSES = ("yes", "no", "qualified")
_CHANGED_PERCENT = 15
_NAMED_STATES = {state for scope in (*DECLINED, *CONDITIONS.values()) for state in scope.states}

Row = tuple[Cell, ...]


def status(code: str, state: str, line: str) -> str:
    # Most states are in no rule, and share one answer.
    return _status(code, state if state in _NAMED_STATES else "", line)


_status = cache(appetite_status)


def superseded_status(code: str, state: str, line: str) -> str:
    """The decoy's entry for a 2022 class: the current one, changed for a fixed 15% of rows."""
    now, luck = status(code, state, line), zlib.crc32(f"{code}{state}{line}".encode())
    changed = luck % 100 < _CHANGED_PERCENT
    return _STATUSES[(_STATUSES.index(now) + 1 + luck // 100 % 2) % 3] if changed else now


@cache
def database() -> Database:
    book = cards().values()
    paths = [(card, path, path.title_2017 or path.title) for card in book for path in card.paths]
    # A 2017 code that several classes share, such as electronic shopping, belongs to none of them.
    heirs = {
        path.code_2017: {c.code for c, p, _ in paths if p.code_2017 == path.code_2017} for _, path, _ in paths
    }
    carried_back = sorted((old, *new) for old, new in heirs.items() if len(new) == 1)
    places = [(state, line) for state in sorted(states()) for line in LINES]
    rows: dict[str, Iterable[Row]] = {
        "naics": [(c.code, c.title, c.description, "; ".join(c.everyday_names)) for c in book],
        "appetite": [(code, *place, status(code, *place)) for code in cards() for place in places],
        "appetite_2019": [
            (old, *place, superseded_status(code, *place)) for old, code in carried_back for place in places
        ],
        "naics_2022_to_2017": sorted({(c.code, p.code_2017, title, c.title) for c, p, title in paths}),
        "naics_2017_to_2012": sorted({(p.code_2017, p.code_2012, p.title, title) for _, p, title in paths}),
        "sba_size_standards": sorted({(p.code_2012, p.basis, p.threshold, p.title) for _, p, _ in paths}),
        "states": [(code, state.name) for code, state in sorted(states().items())],
        "lines": list(LINES.items()),
    }
    tables = [_table(name, listed) for name, listed in rows.items()]
    return Database(TABLES, "Carrier's tables", (*tables, _table("data_dictionary", _dictionary(tables))))


def table(name: str) -> Table:
    return next(table for table in database().tables if table.id == name)


def row_number(name: str, *key: str) -> int:
    """Of the row that starts with these codes."""
    return _row_numbers(name, len(key))[key]


@cache
def _row_numbers(name: str, width: int) -> dict[Row, int]:
    return {row[:width]: number for number, row in enumerate(table(name).rows)}


def _table(name: str, rows: Iterable[Row]) -> Table:
    about = resource("tables")[name]
    columns = (
        Column(id, c["title"], "number" if "unit" in c else "text") for id, c in about["columns"].items()
    )
    return Table(name, about["title"], tuple(columns), tuple(rows), about["note"])


def _dictionary(tables: list[Table]) -> Iterable[Row]:
    for described in tables:
        columns = resource("tables")[described.id]["columns"].items()
        for (name, about), example in zip(columns, described.rows[0], strict=True):
            yield described.id, name, about["meaning"], about.get("unit", ""), shortened(str(example), 60)
