"""A workbook or CSV file as a whole: which sheets list items, which list answers, and which are exhibits."""

from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path

from task_packs.files.sheets import Row, Sheet
from task_packs.importers.faults import Malformed, NotRecognised
from task_packs.importers.fitting import fitted
from task_packs.importers.format import ANSWER_SHEET, ITEM_SHEET
from task_packs.importers.own_exports import refuse_own_export
from task_packs.importers.spreadsheets.answers import trial_in
from task_packs.importers.spreadsheets.exhibits import Shelf
from task_packs.importers.spreadsheets.figures import Figures
from task_packs.importers.spreadsheets.headings import Role, folded
from task_packs.importers.spreadsheets.items import Items, benchmark_of
from task_packs.importers.spreadsheets.listings import Layout, Listing, is_footer, listing_of
from task_packs.importers.spreadsheets.remarks import Remarks
from task_packs.importers.spreadsheets.tables import require_fit
from task_packs.importers.trials import Assembly
from task_packs.model.entries import Entry, Marked, PackInfo, Source
from task_packs.model.errors import Unreadable
from task_packs.model.wording import some_of

GUIDE_SHEET = "How to fill this in"

_FIGURE_ROLES = (Role.REFERENCE, Role.TOLERANCE, Role.ANSWER, Role.SCORE, Role.MINUTES)


@dataclass
class SheetSource(Source):
    exhibit_files: set[Path] = field(default_factory=set)
    """Files beside it that were read as part of it."""
    exhibit_sheets: set[str] = field(default_factory=set)


@dataclass
class Book:
    path: Path
    layout: Layout
    listings: list[Listing]
    """The sheets of items and answers. The first may be only the likeliest, for the user to map."""
    others: list[Sheet]
    spare: list[Listing]
    """Those of the others that no item names, as they would be read if the user mapped their columns."""

    @staticmethod
    def of(path: Path, sheets: list[Sheet], layout: Layout) -> "Book":
        sheets = [sheet for sheet in sheets if sheet.rows and sheet.name != GUIDE_SHEET]
        every = [listing_of(sheet, layout) for sheet in sheets if not sheet.hidden]
        shelf = Shelf(path, sheets, "", "")
        cells = {cell for listing in every for cell in listing.cells(Role.EXHIBITS)}
        exhibits = {folded(name) for cell in cells for name in shelf.names_in(cell)} | set(
            map(folded, layout.exhibits)
        )
        free = [each for each in every if each.sheet.separator or folded(each.sheet.name) not in exhibits]
        # An application form is an exhibit with a Question column, but it has no ids.
        numbered = any(each.has_items and each.of(Role.ID) for each in free)
        chosen = [
            each
            for each in free
            if each.has_answers or (each.has_items and (each.of(Role.ID) or not numbered))
        ]
        if not any(each.has_items for each in chosen):
            chosen[:0] = [each for each in free if each.lacks_only_questions and not each.has_answers][:1]
        chosen = chosen or sorted(free, key=lambda each: -len(each.roles))[:1]
        others = [sheet for sheet in sheets if all(sheet is not each.sheet for each in chosen)]
        spare = [each for each in free if all(each is not other for other in chosen)]
        return Book(path, layout, chosen, others, spare)

    def source(self) -> SheetSource:
        self._require_recognised()
        return _Reading(self).source()

    def _require_recognised(self) -> None:
        if not self.listings:
            raise NotRecognised(self.path.name, "", "it is empty")
        first = self.listings[0]
        for listing in self.listings:
            refuse_own_export(self.path.name, listing.header.cells)
        if not (first.has_items or first.has_answers):
            found = ", ".join(f"“{heading.text[:30]}”" for heading in first.headings[:8])
            raise NotRecognised(
                self.path.name,
                first.sheet.place(),
                f"items need a Question column, and answers need Id, Model and Answer; it has {found}",
            )


class _Reading:
    def __init__(self, book: Book) -> None:
        self._book, self._remarks, self._notes = book, Remarks(), list[str]()
        self._assembly = Assembly(self._notes)
        self._items: dict[str, Entry] = {}
        self._by_id: dict[str, list[Entry]] = defaultdict(list)
        self._attempts: dict[str, list[Marked]] = defaultdict(list)
        self._loose: list[Entry] = []

    def source(self) -> SheetSource:
        book = self._book
        of_items = [each for each in book.listings if each.has_items]
        # Beside a sheet of items, a sheet of answers may repeat the questions.
        of_items = [each for each in of_items if not each.has_answers] or of_items
        shelf = Shelf(book.path, book.others, book.layout.decimal_mark, self._figures(book.listings[0]).mark)
        for listing in of_items:
            self._read_items(listing, shelf, listing.sheet.name if len(of_items) > 1 else "")
        for listing in book.listings:
            if all(listing is not each for each in of_items):
                self._read_answers(listing)
        if unused := [f"“{sheet.name}”" for sheet in book.others if sheet.name not in shelf.used]:
            self._notes.append(
                f"Sheets that no item names in its Exhibits column were left out: {some_of(unused)}."
            )
        entries = [
            Entry(e.instance, e.key, tuple(self._attempts[item])) for item, e in self._items.items()
        ] + self._loose
        if not entries:
            raise Unreadable(book.path.name, book.listings[0].sheet.place(), "it has headings but no rows")
        pack = PackInfo(entries[0].instance.benchmark) if self._items else None
        notes = self._remarks.notes() + self._notes
        return SheetSource(
            book.path.name,
            ITEM_SHEET if pack else ANSWER_SHEET,
            entries,
            len(entries),
            pack,
            notes,
            shelf.files,
            shelf.used,
        )

    def _read_items(self, listing: Listing, shelf: Shelf, task: str) -> None:
        figures, first_rows = self._figures(listing), dict[str, int]()
        items = Items(listing, figures, shelf, self._book.layout, self._remarks)
        for row, entry in items.entries(self._rows(listing), benchmark_of(self._book.path), task):
            item = entry.instance.item_id
            known = self._items.setdefault(item, entry)
            with listing.place(row):
                if known.key.answer != entry.key.answer:
                    raise Malformed(
                        f"it repeats the item of row {first_rows.get(item, 'above')} with another answer"
                    )
                if listing.has_answers and listing.cell(row, Role.MODEL):
                    self._attach(known, self._attempt(listing, row, figures))
            if known is entry:
                first_rows[item] = row.number
                self._by_id[entry.instance.id].append(entry)
                if entry.instance.id and len(self._by_id[entry.instance.id]) > 1:
                    self._remarks.add("An id is used again for a different item; both are kept", listing, row)
            elif not listing.has_answers:
                self._remarks.add("An item is listed again, and is kept once", listing, row)

    def _read_answers(self, listing: Listing) -> None:
        figures = self._figures(listing)
        for row in self._rows(listing):
            with listing.place(row):
                entry = self._attempt(listing, row, figures)
                if self._items:
                    self._attach(self._item_for(entry), entry)
                else:
                    self._loose.append(entry)

    def _item_for(self, answer: Entry) -> Entry:
        given = answer.instance
        found = self._by_id.get(given.id, []) if given.id else list(self._items.values())
        if len(found) > 1 or not given.id:
            found = [
                e
                for e in found
                if given.question == e.instance.question or (given.id and given.task == e.instance.task)
            ]
        if len(found) != 1:
            holders = "several items have" if given.id in self._by_id else "no item in this workbook has"
            raise Malformed(f"{holders} the id “{given.id}”")
        return found[0]

    def _attempt(self, listing: Listing, row: Row, figures: Figures) -> Entry:
        trial = trial_in(listing, row, figures)
        return self._assembly.entry(
            trial, (trial.id, trial.question, trial.model, trial.steps, trial.metadata)
        )

    def _attach(self, item: Entry, answer: Entry) -> None:
        self._attempts[item.instance.item_id] += [
            fitted(item.instance.form, item.key, marked) for marked in answer.attempts
        ]

    def _figures(self, listing: Listing) -> Figures:
        return Figures.of(listing.sheet, listing.cells(*_FIGURE_ROLES), self._book.layout.decimal_mark)

    def _rows(self, listing: Listing) -> list[Row]:
        rows = []
        for row in listing.rows:
            if not listing.cell(row, Role.QUESTION) and is_footer(row):
                self._remarks.add("A title, note or total was left out", listing, row)
                continue
            with listing.place(row):
                if listing.sheet.separator:
                    require_fit(row, listing.header)
            if any(cell and not listing.header.cell(at) for at, cell in enumerate(row.cells)):
                self._remarks.add("Cells under no heading were left out", listing, row)
            rows.append(row)
        return rows
