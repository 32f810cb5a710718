"""A row of a listing as an item with its key."""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from task_packs.files.sheets import Row
from task_packs.importers.faults import Malformed
from task_packs.importers.spreadsheets.evidence import evidence_in
from task_packs.importers.spreadsheets.exhibits import Shelf, with_distinct_ids
from task_packs.importers.spreadsheets.fields import Forms
from task_packs.importers.spreadsheets.figures import Figures
from task_packs.importers.spreadsheets.headings import Role, folded, in_words, slug
from task_packs.importers.spreadsheets.listings import Layout, Listing
from task_packs.importers.spreadsheets.remarks import Remarks
from task_packs.importers.spreadsheets.tables import Placed
from task_packs.importers.spreadsheets.terms import minutes_of
from task_packs.importers.trials import UNNAMED_TASK, tier_of
from task_packs.model.entries import Entry
from task_packs.model.forms import Answer, AnswerForm, Figure, Grid
from task_packs.model.instances import Instance
from task_packs.model.keys import Key, Planted, Working

_COPY_MARKS = re.compile(
    r"([ _-]+(v[0-9.]+|copy|final|draft|[0-9]{4}-?[0-9]{2}-?[0-9]{2})| ?\([0-9]+\))+$", re.IGNORECASE
)
_TIER_WORDS = {"easy": 1, "medium": 2, "hard": 3}
_NO_CONDITION = ("", "none", "na", "no", "nothing")


def benchmark_of(path: Path) -> str:
    """The file's name without the marks of a later copy, so that "Reserving v2" revises "Reserving"."""
    return _COPY_MARKS.sub("", path.stem) or path.stem


class Items:
    def __init__(
        self, listing: Listing, figures: Figures, shelf: Shelf, layout: Layout, remarks: Remarks
    ) -> None:
        self._listing, self._figures, self._shelf = listing, figures, shelf
        self._layout, self._remarks = layout, remarks

    def entries(self, rows: list[Row], benchmark: str, task: str) -> Iterator[tuple[Row, Entry]]:
        """`benchmark` and `task` stand in for missing columns."""
        listing, by_task, placed = self._listing, defaultdict(list), []
        for row in rows:
            # Merged cells, and tidy people, state these once for a run of rows.
            task = str(listing.cell(row, Role.TASK)) or task
            benchmark = self._layout.benchmark or str(listing.cell(row, Role.BENCHMARK)) or benchmark
            by_task[task].append(row)
            placed.append((row, benchmark, task))
        forms = {task: Forms(listing, rows, self._figures) for task, rows in by_task.items()}
        for row, benchmark, task in placed:
            with listing.place(row):
                entry = self._entry(row, benchmark, task or UNNAMED_TASK, *forms[task].of(row))
            yield row, entry

    def _entry(self, row: Row, benchmark: str, task: str, form: AnswerForm, answer: Answer) -> Entry:
        listing = self._listing
        item_id, question = str(listing.cell(row, Role.ID)), str(listing.cell(row, Role.QUESTION))
        if not question:
            raise Malformed("it has no question")
        named = with_distinct_ids(
            {name: self._shelf.get(name) for name in self._exhibit_names(row, item_id, task)}
        )
        instance = Instance(
            benchmark=benchmark,
            id=item_id,
            task=task,
            title=str(listing.cell(row, Role.TITLE)),
            question=question,
            exhibits=tuple(placed.exhibit for group in named.values() for placed in group),
            form=form,
        )
        details, stated_tier = listing.details(row), listing.cell(row, Role.TIER)
        tier = _TIER_WORDS.get(stated_tier.casefold()) or tier_of(stated_tier.removesuffix(".0"))
        if stated_tier and tier is None:
            details["Tier"] = str(stated_tier)
            self._remarks.add("A tier that is not a number was kept as a detail", listing, row)
        if not answer:
            self._remarks.add("There is no reference answer", listing, row)
        self._query_tolerances(row, form, answer)
        time_heading = "".join(heading.text for heading in listing.of(Role.MINUTES))
        planted, working = self._reasons(row, named, question)
        minutes = minutes_of(listing.cell(row, Role.MINUTES), time_heading, self._figures)
        key = Key(
            answer=answer, tier=tier, planted=planted, working=working, minutes=minutes, metadata=details
        )
        return Entry(instance, key)

    def _exhibit_names(self, row: Row, item_id: str, task: str) -> list[str]:
        """Only what the author points to: another sheet may well hold the workings."""
        if self._listing.of(Role.EXHIBITS):
            cell = self._listing.cell(row, Role.EXHIBITS)
            names = [] if folded(cell) in _NO_CONDITION else self._shelf.names_in(cell)
        else:
            question = f"_{slug(self._listing.cell(row, Role.QUESTION))}_" if self._shelf.sheets else ""
            openings = tuple(
                f"{slug(name)}_" for name in (item_id, task, "exhibit", "guideline", "guidelines") if name
            )
            names = [
                sheet.name
                for sheet in self._shelf.sheets.values()
                if sheet.rows
                and not sheet.hidden
                and not re.search(r"answer|key|solution|working|calc|result|note", sheet.name.casefold())
                and (f"_{slug(sheet.name)}_" in question or f"{slug(sheet.name)}_".startswith(openings))
            ]
        return list({name.casefold(): name for name in (*names, *self._layout.exhibits)}.values())

    def _reasons(
        self, row: Row, named: dict[str, list[Placed]], question: str
    ) -> tuple[Planted | None, tuple[Working, ...]]:
        condition, cell, working = (
            str(self._listing.cell(row, role)) for role in (Role.PLANTED, Role.EVIDENCE, Role.WORKING)
        )
        evidence, lost = evidence_in(cell, named, question) if folded(cell) not in _NO_CONDITION else ([], [])
        if lost:
            self._remarks.add(
                "The evidence was not found in the item's exhibits, so it is kept as words",
                self._listing,
                row,
            )
        where = f"Evidence: {'; '.join(lost)}" if lost else ""
        if folded(condition) in _NO_CONDITION:
            words = "\n\n".join(filter(None, (working, where))) or ("Evidence" if evidence else "")
            return None, (Working(words, evidence=tuple(evidence)),) if words else ()
        label, _, text = condition.partition(": ")
        planted = Planted(
            slug(label), in_words(label), "\n\n".join(filter(None, (text, where))), tuple(evidence)
        )
        return planted, (Working(working),) if working else ()

    def _query_tolerances(self, row: Row, form: AnswerForm, answer: Answer) -> None:
        for field in form:
            if isinstance(field, Figure | Grid) and field.unit == "%" and field.tolerance.relative:
                remark = "A tolerance in % is a share of the answer; write “0.5 points” for percentage points"
                self._remarks.add(remark, self._listing, row)
            if (
                isinstance(field, Figure)
                and 0 < field.tolerance.absolute < 0.2
                and abs(answer.get(field.id, 0)) >= 1000
            ):
                remark = "A bare tolerance is in the answer's own unit; write “1%” for a share of the answer"
                self._remarks.add(remark, self._listing, row)
