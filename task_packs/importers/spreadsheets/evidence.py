"""Where the evidence is, as an author writes it: `Paid!C5:D6`, `Paid, 2021, 24` or `Memo: words`."""

import re
from collections.abc import Iterator

from task_packs.importers.spreadsheets.headings import folded
from task_packs.importers.spreadsheets.tables import Placed
from task_packs.model.exhibits import Prose, tables_of
from task_packs.model.places import CellId, Evidence

_RANGE = re.compile(r"\$?([A-Z]{1,3})\$?([0-9]{1,7})(?::\$?([A-Z]{1,3})\$?([0-9]{1,7}))?", re.IGNORECASE)
_ASIDES = re.compile(r"^(ay|row|column|age|at)\s+|\s+months?$", re.IGNORECASE)


def evidence_in(cell: str, named: dict[str, list[Placed]], question: str) -> tuple[list[Evidence], list[str]]:
    """The places that were found, and the words of those that were not."""
    if whole := _located(cell, named, question):
        return whole, []
    located = {
        part.strip(): _located(part.strip(), named, question)
        for part in re.split(r"[;\n]", cell)
        if part.strip()
    }
    return [place for found in located.values() for place in found], [
        part for part in located if not located[part]
    ]


def _located(words: str, named: dict[str, list[Placed]], question: str) -> list[Evidence]:
    every = [placed for group in named.values() for placed in group]
    titles = {placed.exhibit.title: [placed] for placed in every} | named
    titles |= {
        name.rpartition("/")[2].rpartition(".")[0]: group for name, group in named.items() if "." in name
    }
    words = words.lstrip("='")
    for title in sorted(titles, key=len, reverse=True):
        if words.casefold().startswith(title.casefold()) and not words[len(title) :][:1].isalnum():
            rest = words[len(title) :].lstrip("'!:, ")
            if found := [place for placed in titles[title] for place in _within(placed, rest)]:
                return found
    quote = _unquoted(re.sub(r"^question\s*[:,]\s*", "", words, flags=re.IGNORECASE))
    texts = {p.exhibit.id: p.exhibit.text for p in every if isinstance(p.exhibit, Prose)} | {"": question}
    return [Evidence(name, quote=quote) for name, text in texts.items() if len(quote) > 9 and quote in text][
        :1
    ]


def _within(placed: Placed, rest: str) -> Iterator[Evidence]:
    exhibit = placed.exhibit
    if not rest or (isinstance(exhibit, Prose) and _RANGE.fullmatch(rest)):
        yield Evidence(exhibit.id)
    elif isinstance(exhibit, Prose):
        if found := re.search(
            r"\s+".join(map(re.escape, _unquoted(rest).split())), exhibit.text, re.IGNORECASE
        ):
            yield Evidence(exhibit.id, quote=found[0])
    elif cells := _by_label(placed, rest) or _by_address(placed, rest):
        yield Evidence(exhibit.id, cells)


def _by_address(placed: Placed, address: str) -> tuple[CellId, ...]:
    found = _RANGE.fullmatch(address)
    if not found:
        return ()
    top, bottom = sorted((int(found[2]), int(found[4] or found[2])))
    left, right = sorted((_column(found[1]), _column(found[3] or found[1])))
    rows = (row for number, row in placed.rows.items() if top <= number <= bottom)
    return tuple((at, name) for at, ids in rows for column, name in ids.items() if left <= column <= right)


def _by_label(placed: Placed, labels: str) -> tuple[CellId, ...]:
    """A row's first cell and a column's heading; either alone is the whole row or column."""
    table = tables_of(placed.exhibit)[0]
    wanted = {folded(_ASIDES.sub("", label.strip())) for label in labels.split(",")}
    rows = {at: name for at, row in enumerate(table.rows) if (name := folded(str(row[0]))) in wanted}
    columns = {
        at: name for at, column in enumerate(table.columns) if (name := folded(column.title)) in wanted
    }
    if wanted - {*rows.values(), *columns.values()}:
        return ()
    return tuple(
        (row, table.columns[column].id)
        for row in rows or range(len(table.rows))
        for column in columns or range(len(table.columns))
        if table.rows[row][column] is not None
    )


def _column(letters: str) -> int:
    return sum((ord(letter) - 64) * 26**power for power, letter in enumerate(reversed(letters.upper()))) - 1


def _unquoted(words: str) -> str:
    return words.strip().strip('"“”')
