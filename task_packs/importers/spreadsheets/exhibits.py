"""Finds the sheets and files that items name, and reads each once."""

import re
from pathlib import Path

from msgspec.structs import replace

from task_packs.files.sheets import Sheet, read_sheets, read_text
from task_packs.importers.faults import Malformed
from task_packs.importers.spreadsheets.figures import Figures
from task_packs.importers.spreadsheets.headings import folded, in_words, slug
from task_packs.importers.spreadsheets.tables import Placed, header_position, note_of, table_of
from task_packs.importers.spreadsheets.triangles import long_triangles, wide_triangles
from task_packs.model.exhibits import Prose

_PROSE = (".md", ".txt")
_SUFFIXES = (".csv", ".tsv", ".xlsx", ".xlsm", *_PROSE)


class Shelf:
    def __init__(self, path: Path, sheets: list[Sheet], stated_mark: str, usual_mark: str) -> None:
        self._folder = path.resolve().parent
        self._path = path.resolve()
        self.sheets = {sheet.name.casefold(): sheet for sheet in sheets}
        self._marks = stated_mark, usual_mark
        self._read: dict[str, list[Placed]] = {}
        self.used = set[str]()
        """The names of the workbook's own sheets that were asked for."""
        self.files = set[Path]()

    def names_in(self, cell: str) -> list[str]:
        """A comma separates names, unless it is part of one."""
        parts = (part.strip() for part in re.split(r"[;|\n]", cell))
        names = (
            [part] if "," not in part or self._sheet(part) or self._file(part) else part.split(",")
            for part in parts
        )
        return [name.strip() for group in names for name in group if name.strip()]

    def get(self, name: str) -> list[Placed]:
        if name not in self._read:
            self._read[name] = self._load(name)
        return self._read[name]

    def _load(self, name: str) -> list[Placed]:
        if sheet := self._sheet(name):
            self.used.add(sheet.name)
            return self._exhibits(sheet)
        path = self._file(name)
        if path is None:
            known = ", ".join(f"“{sheet.name}”" for sheet in list(self.sheets.values())[:12])
            raise Malformed(
                f"the exhibit “{name}” is not a sheet, or a CSV, workbook or text file beside this one"
                + (f"; the sheets are {known}" if known else "")
            )
        self.files.add(path.resolve())
        if path.suffix.lower() in _PROSE:
            return [Placed(Prose(slug(path.stem) or "text", in_words(path.stem), read_text(path).strip()))]
        sheets = [sheet for sheet in read_sheets(path) if sheet.rows and not sheet.hidden]
        if len(sheets) == 1:
            sheets[0].name = path.stem
        return [placed for sheet in sheets for placed in self._exhibits(sheet)]

    def _sheet(self, name: str) -> Sheet | None:
        alike = (sheet for sheet in self.sheets.values() if folded(sheet.name) == folded(name))
        return self.sheets.get(name.casefold()) or next(alike, None)

    def _file(self, name: str) -> Path | None:
        """A workbook from someone else must not be able to name, and so send to a model, any file at all."""
        try:
            named = self._folder / name.replace("\\", "/")
            if (
                name.startswith(("/", "\\"))
                or ":" in name
                or not named.parent.resolve().is_relative_to(self._folder)
            ):
                return None
            wanted = [f"{named.name}{suffix}".casefold() for suffix in ("", *_SUFFIXES)]
            found = (
                [named]
                if named.is_file()
                else sorted(path for path in named.parent.iterdir() if path.name.casefold() in wanted)
            )
            allowed = (path for path in found if path.suffix.lower() in _SUFFIXES and path.is_file())
            return next(
                (
                    path
                    for path in allowed
                    if path.resolve().is_relative_to(self._folder) and path.resolve() != self._path
                ),
                None,
            )
        except (OSError, ValueError):
            return None

    def _exhibits(self, sheet: Sheet) -> list[Placed]:
        title = in_words(sheet.name)
        if not sheet.rows:
            raise Malformed(f"the exhibit “{sheet.name}” is empty")
        lone = [row.filled()[0] for row in sheet.rows if len(row.filled()) == 1]
        if len(lone) == len(sheet.rows) and any(len(cell.split()) > 3 for cell in lone):
            return [Placed(Prose(slug(title) or "text", title, "\n\n".join(lone)))]
        at = header_position(sheet.rows)
        figures = Figures.of(
            sheet, (cell for row in sheet.rows[at + 1 :] for cell in row.cells), *self._marks
        )
        if wide := wide_triangles(sheet, title, figures):
            return wide
        body, below = sheet.rows[at + 1 :], []
        while (
            len(lone) < len(sheet.rows)
            and body
            and len(body[-1].filled()) == 1
            and len(body[-1].filled()[0].split()) > 2
        ):
            below.append(body.pop())
        table = table_of(
            sheet, title, sheet.rows[at], body, note_of([*sheet.rows[:at], *reversed(below)]), figures
        )
        return long_triangles(table) or [table]


def with_distinct_ids(named: dict[str, list[Placed]]) -> dict[str, list[Placed]]:
    """Two sheets can hold exhibits of one title, and an item's ids must differ."""
    taken, distinct = set[str](), dict[str, list[Placed]]()
    for name, group in named.items():
        distinct[name] = []
        for placed in group:
            while placed.exhibit.id in taken:
                placed = Placed(replace(placed.exhibit, id=f"{placed.exhibit.id}_{len(taken)}"), placed.rows)
            taken.add(placed.exhibit.id)
            distinct[name].append(placed)
    return distinct
