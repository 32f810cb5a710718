"""Which formulas read which cells. The engine keeps no such record."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from widgets.spreadsheet.areas import Area, Cell, references, without_references
from widgets.spreadsheet.formulas import brackets

_Range = tuple[int, Area]
_BAND = 128
"""A range is filed under each column and each band of this many rows that it reaches."""

_VOLATILE = re.compile(r"\b(OFFSET|INDIRECT|RAND\w*|NOW|TODAY|CELL|INFO)\(|[:!]|[^\x00-\x7f§]")
"""A colon, a sheet's mark or a letter of its name, left outside the references, is one that was not read."""
_INSPECTS = re.compile(r"\b(ISFORMULA|FORMULATEXT)\(|[§)]#")
_STRETCHES = re.compile(r"(IFS?|\bLOOKUP)\(")
_RANGES_OF = {
    "SUMIF": slice(0, None, 2),
    "AVERAGEIF": slice(0, None, 2),
    "COUNTIFS": slice(0, None, 2),
    "LOOKUP": slice(1, None),
}
_TOTAL_FIRST = ("SUMIFS", "AVERAGEIFS", "MINIFS", "MAXIFS")


class Dependencies:
    def __init__(self, sheets: list[str], locale: str) -> None:
        self._sheets, self._locale = {name: at for at, name in enumerate(sheets)}, locale
        self.volatile: set[Cell] = set()
        """Formulas whose text does not say all that they depend on."""
        self.inspecting: set[Cell] = set()
        """Formulas that ask about other formulas, and not only for their values."""
        self._reads: dict[Cell, set[_Range]] = {}
        self._readers: dict[_Range, set[Cell]] = {}
        self._filed: dict[Cell, set[_Range]] = defaultdict(set)

    def add(self, cell: Cell, formula: str) -> None:
        named = references(formula)
        reads = {(self._sheets.get(ref.sheet, -1) if ref.sheet else cell[0], ref.area) for ref in named}
        rest = without_references(formula.replace("#REF!", "0"))
        unknown = any(sheet < 0 for sheet, _ in reads)
        if unknown or _VOLATILE.search(rest) or (_STRETCHES.search(rest) and self._is_uneven(formula)):
            self.volatile.add(cell)
        if _INSPECTS.search(rest):
            self.inspecting.add(cell)
        self._reads[cell] = reads
        for read in reads:
            if read not in self._readers:
                self._readers[read] = set()
                for band in _bands(read):
                    self._filed[band].add(read)
            self._readers[read].add(cell)

    def remove(self, cell: Cell) -> None:
        self.volatile.discard(cell)
        self.inspecting.discard(cell)
        for read in self._reads.pop(cell, ()):
            self._readers[read].remove(cell)
            if not self._readers[read]:
                del self._readers[read]
                for band in _bands(read):
                    self._filed[band].remove(read)

    def affected_by(self, cells: Iterable[Cell], spills: dict[Cell, list[Cell]]) -> set[Cell]:
        """The formulas that read these cells, at any remove."""
        found: set[Cell] = set()
        waiting, met = list(cells), set[_Range]()
        unmet: dict[Cell, list[_Range]] = {}
        while waiting:
            sheet, row, column = waiting.pop()
            band = (sheet, row // _BAND, column)
            filed, unmet[band] = unmet[band] if band in unmet else self._filed.get(band, ()), []
            for read in filed:
                if not read[1].top <= row <= read[1].bottom:
                    unmet[band].append(read)
                elif read not in met:
                    met.add(read)
                    for reader in self._readers[read] - found:
                        found.add(reader)
                        waiting += (reader, *spills.get(reader, ()))
        return found

    def _is_uneven(self, formula: str) -> bool:
        """SUMIF and its kin stretch one range to the size of another, so read cells that neither names."""
        for function, _, _, arguments, _ in brackets(formula, self._locale):
            if function in _TOTAL_FIRST:
                ranges = [arguments[0], *arguments[1::2]]
            else:
                ranges = arguments[_RANGES_OF.get(function, slice(0))]
            if len(ranges) > 1:
                if any(without_references(each).strip() != "§" for each in ranges):
                    return True
                if len({ref.area.shape for each in ranges for ref in references(each)}) > 1:
                    return True
        return False


def _bands(read: _Range) -> Iterator[Cell]:
    sheet, area = read
    for band in range(area.top // _BAND, area.bottom // _BAND + 1):
        for column in area.columns:
            yield sheet, band, column
