"""What would be understood of a spreadsheet, for the user to check before anything is imported."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from task_packs.files.sheets import read_sheets
from task_packs.importers.faults import NotRecognised
from task_packs.importers.spreadsheets.book import Book
from task_packs.importers.spreadsheets.headings import PER_FIELD, Role
from task_packs.importers.spreadsheets.items import benchmark_of
from task_packs.importers.spreadsheets.listings import Heading, Layout, Listing
from task_packs.model.entries import Entry
from task_packs.model.errors import Unreadable
from task_packs.model.progress import Progress
from task_packs.model.wording import shortened

SHOWN_ENTRIES = 100
_SHOWN_COLUMNS = 100


class Use(StrEnum):
    ITEMS = "items"
    ANSWERS = "model answers"
    BOTH = "items and model answers"
    EXHIBIT = "an exhibit"
    UNMAPPED = "not yet understood"
    NONE = "left out"


class SheetSeen(NamedTuple):
    name: str
    use: Use
    header_row: int = 0
    columns: tuple[tuple[Heading, str], ...] = ()
    """Each with an example of its cells."""


@dataclass
class Preview:
    path: Path
    layout: Layout
    benchmark: str
    sheets: list[SheetSeen] = field(default_factory=list)
    recognised: bool = True
    problem: str = ""
    notes: list[str] = field(default_factory=list)
    items: int = 0
    answers: int = 0
    entries: list[Entry] = field(default_factory=list)
    """The first few."""
    exhibit_files: set[Path] = field(default_factory=set)

    @property
    def needs_mapping(self) -> bool:
        return any(sheet.use is Use.UNMAPPED for sheet in self.sheets)


def preview(path: Path, layout: Layout, progress: Progress) -> Preview:
    """A file that would be refused still shows its columns, since mapping them may be the cure."""
    seen, book, exhibit_sheets = (
        Preview(path, layout, layout.benchmark or benchmark_of(path)),
        None,
        set[str](),
    )
    try:
        sheets = read_sheets(path, progress)
        names = {sheet.name for sheet in sheets}
        # A layout kept from an earlier version may name a sheet that has gone.
        seen.layout = replace(layout, exhibits=tuple(name for name in layout.exhibits if name in names))
        book = Book.of(path, sheets, seen.layout)
        source = book.source()
    except Unreadable as error:
        nearly = book is not None and any(listing.lacks_only_questions for listing in book.listings)
        seen.recognised = nearly or not isinstance(error, NotRecognised)
        problem = f"{error.place}: {error.cause}".removeprefix(": ")
        seen.problem = f"{problem[0].upper()}{problem[1:]}."
    else:
        entries = list(source.entries)
        seen.items, seen.answers = len(entries) * bool(source.pack), sum(len(e.attempts) for e in entries)
        seen.entries, seen.notes = entries[:SHOWN_ENTRIES], source.notes
        seen.exhibit_files, exhibit_sheets = source.exhibit_files, source.exhibit_sheets
        seen.benchmark = source.pack.name if source.pack else seen.benchmark
    seen.sheets = list(_sheets(book, exhibit_sheets)) if book else []
    return seen


def _sheets(book: Book, exhibit_sheets: set[str]) -> Iterator[SheetSeen]:
    for listing in book.listings:
        both = Use.BOTH if listing.has_answers else Use.ITEMS
        yield _seen(
            listing, both if listing.has_items else Use.ANSWERS if listing.has_answers else Use.UNMAPPED
        )
    spare = {each.sheet.name: each for each in book.spare if each.sheet.name not in exhibit_sheets}
    for sheet in book.others:
        if sheet.name in spare:
            yield _seen(spare[sheet.name], Use.NONE)
        elif not sheet.hidden or sheet.name in exhibit_sheets:
            yield SheetSeen(sheet.name, Use.EXHIBIT)


def _seen(listing: Listing, use: Use) -> SheetSeen:
    def example(heading: Heading) -> str:
        cells = (row.cell(heading.column) for row in islice(listing.rows, SHOWN_ENTRIES))
        return shortened(next(filter(None, cells), ""), 200)

    columns = tuple((heading, example(heading)) for heading in listing.headings[:_SHOWN_COLUMNS])
    return SheetSeen(listing.sheet.name, use, listing.header.number, columns)


def mapped(columns: Mapping[str, Role], sheet: SheetSeen, heading: str, role: Role) -> dict[str, Role]:
    """The user's mapping with one more choice. A role that only one column can have moves to this one."""
    single = role not in (*PER_FIELD, Role.DETAIL, Role.IGNORE)
    rivals = {f"{sheet.name}!{other.text}" for other, _ in sheet.columns if single}
    kept = {name: told for name, told in columns.items() if told is not role or name not in rivals}
    return kept | {f"{sheet.name}!{heading}": role}
