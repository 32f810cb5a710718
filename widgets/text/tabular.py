"""Finds tables in a tool's output: JSON rows, delimited lines and printed data frames."""

import json
import re
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple


class Piece(NamedTuple):
    text: str
    start: int | None = None
    end: int | None = None
    """Where it lies in the output, if it is there to be found."""


class Grid(NamedTuple):
    rows: list[list[Piece]]
    headed: bool = True


_NUMBER = re.compile(r"[-+−(]?[$£€]?-?(\d[\d,]*\.?\d*|\.\d+)([eE][-+]?\d+)?[%)]?|NaN|nan|None|[-–—]")
_THOUSANDS = re.compile(r"(?<=\d),(?=\d{3}\b)")
_FEWEST_LINES = 3
_MOST_CELLS = 5000


def is_number(text: str) -> bool:
    return len(text) < 40 and bool(_NUMBER.fullmatch(text))


def parts_of(output: str) -> Iterator[Piece | Grid]:
    """The whole output, in order, as stretches of text and tables."""
    if grid := _from_json(output):
        yield grid
        return
    lines = [Piece(line[0], line.start()) for line in re.finditer(r"^[^\r\n]*", output, re.MULTILINE)]
    at = row = 0
    while row < len(lines):
        rows = next(filter(None, (find(lines, row) for find in _FINDERS)), None)
        if not rows:
            row += 1
            continue
        start = lines[row].start or 0
        if before := output[at:start].rstrip():
            yield Piece(before, at)
        # The rule under a Markdown table's headings is no row of it.
        yield Grid([cells for cells in rows if {cell.text for cell in cells} - {""} != {"---"}])
        row += len(rows)
        at = (lines[row].start or 0) if row < len(lines) else len(output)
    if rest := output[at:].rstrip():
        yield Piece(rest, at)


def _delimited(mark: str) -> Callable[[list[Piece], int], list[list[Piece]]]:
    field = re.compile(rf'(?:^|(?<={re.escape(mark)}))(?:"[^"]*"(?={re.escape(mark)}|$)|[^{mark}]*)')

    def cells(line: Piece) -> list[Piece]:
        found, at = [], 0
        while at <= len(line.text) and (match := field.match(line.text, at)):
            text = match[0].strip()
            found.append(Piece(text, (line.start or 0) + at + match[0].find(text)))
            at = match.end() + 1
        return found

    def find(lines: list[Piece], first: int) -> list[list[Piece]]:
        # Commas in a sentence, or between thousands, do not make columns.
        heading = _THOUSANDS.sub("", lines[first].text)
        if mark not in heading or (mark == "," and ", " in heading):
            return []
        count = len(cells(lines[first]))
        return _run(lines, first, cells, lambda row: len(row) == count > 1, _FEWEST_LINES)

    return find


def _words(line: Piece, pattern: str = r"\S+") -> list[Piece]:
    return [Piece(word[0], (line.start or 0) + word.start()) for word in re.finditer(pattern, line.text)]


def _data_frame(lines: list[Piece], first: int) -> list[list[Piece]]:
    if first + 1 >= len(lines) or "  " not in lines[first].text:
        return []
    count = len(_words(lines[first + 1]))
    headings = (_words(lines[first]), _words(lines[first], r"\S+(?: \S+)*"))
    heading = next((words for words in headings if count > 1 and count - len(words) in (0, 1)), None)
    if not heading:
        return []

    def fits(row: list[Piece]) -> bool:
        return len(row) == count and all(is_number(cell.text) for cell in row[1:])

    body = _run(lines, first + 1, _words, fits, _FEWEST_LINES - 1)
    return [[Piece("")] * (count - len(heading)) + heading, *body] if body else []


def _run(
    lines: list[Piece],
    first: int,
    split: Callable[[Piece], list[Piece]],
    fits: Callable[[list[Piece]], bool],
    fewest: int,
) -> list[list[Piece]]:
    rows: list[list[Piece]] = []
    for at in range(first, len(lines)):
        if not fits(row := split(lines[at])) or len(rows) * len(row) > _MOST_CELLS:
            break
        rows.append(row)
    return rows if len(rows) >= fewest else []


_FINDERS = (*map(_delimited, "\t,|;"), _data_frame)


def _from_json(output: str) -> Grid | None:
    if not output.lstrip().startswith(("[", "{")):
        return None
    try:
        # Figures stay as they were written.
        value = json.loads(output, parse_float=str, parse_int=str, parse_constant=str)
        grid = _JsonGrid(output).of(value)
    except (ValueError, RecursionError):
        return None
    return grid if grid.rows and 0 < len(grid.rows) * len(grid.rows[0]) <= _MOST_CELLS else None


class _JsonGrid:
    def __init__(self, output: str) -> None:
        self._output, self._at = output, 0

    def of(self, value: Any) -> Grid:
        if isinstance(value, dict):
            return Grid([[self._piece(name), self._piece(part)] for name, part in value.items()], False)
        if not all(isinstance(row, dict) for row in value):
            return Grid([[self._piece(part)] for part in value], False)
        headings: dict[str, Piece] = {}
        rows = []
        for row in value:
            cells = {}
            for name, part in row.items():
                headings.setdefault(name, self._piece(name))
                cells[name] = self._piece(part)
            rows.append(cells)
        if len(headings) * len(rows) > _MOST_CELLS:
            return Grid([])
        return Grid(
            [[*headings.values()], *([row.get(name, Piece("")) for name in headings] for row in rows)]
        )

    def _piece(self, value: Any) -> Piece:
        if isinstance(value, dict | list):
            named = isinstance(value, dict)
            parts = [
                self._piece(part)
                for entry in value
                for part in ((entry, value[entry]) if named else (entry,))
            ]
            texts = [part.text for part in parts]
            text = (
                "; ".join(map(": ".join, zip(texts[::2], texts[1::2], strict=True)))
                if named
                else ", ".join(texts)
            )
            return Piece(f"({text})", parts[0].start, parts[-1].end) if parts else Piece("")
        text = value if isinstance(value, str) else json.dumps(value)
        for spelling in (json.dumps(text, ensure_ascii=False)[1:-1], json.dumps(text)[1:-1]):
            at = self._output.find(spelling, self._at, self._at + len(spelling) + 200)
            if at >= 0:
                self._at = at + len(spelling)
                return Piece(_drawable(text) if value is not None else "", at, self._at)
        return Piece(_drawable(text))


def _drawable(text: str) -> str:
    """JSON escapes can spell half a surrogate pair."""
    return text.encode("utf-8", "replace").decode()
