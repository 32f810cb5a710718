"""A row's answer form and key, from its reference answers and their terms."""

import re
from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from task_packs.files.sheets import Row
from task_packs.importers.faults import Malformed
from task_packs.importers.spreadsheets.figures import Figures
from task_packs.importers.spreadsheets.headings import Role, aside, folded, slug
from task_packs.importers.spreadsheets.listings import Heading, Listing
from task_packs.importers.spreadsheets.tables import is_label
from task_packs.importers.spreadsheets.terms import (
    option_named,
    options_of,
    parts_of,
    tolerance_of,
    unit_named,
    unit_shown,
)
from task_packs.model.forms import (
    FREE_TEXT,
    Answer,
    AnswerForm,
    Choice,
    ChoiceSet,
    Field,
    Figure,
    Grid,
    Option,
    Text,
    When,
)

_VERDICTS = options_of("correct; incorrect")
_NOTHING = ("", "-", "–", "—", "n/a", "nan")
_AS_TEXT = ("text", "code")
_SHORT_WORDS = 4
"""A key this short is matched; a longer one that differs waits for a person."""


class Forms:
    """One task's rows. A form must not betray its key, so a blank cell keeps the field that others have."""

    def __init__(self, listing: Listing, rows: Sequence[Row], figures: Figures) -> None:
        self._listing, self._figures = listing, figures
        self._rows = rows
        self._several: dict[Heading, bool] = {}
        self._usual = {
            heading: next(filter(None, (row.cell(heading.column) for row in rows)), "")
            for role in (Role.CHOICES, Role.UNIT, Role.TOLERANCE)
            for heading in listing.of(role)
        }
        self._examples = {
            heading: cell
            for heading in listing.of(Role.REFERENCE)
            if (cell := next(filter(None, (self._stated(heading, row) for row in rows)), ""))
        }

    def of(self, row: Row) -> tuple[AnswerForm, Answer]:
        fields, answer = [], {}
        for heading, example in self._examples.items():
            cell = row.cell(heading.column)
            if re.fullmatch(r"#(N/A|NAME\?|[A-Z/0]+!)", cell):
                raise Malformed(f"“{heading.text}” holds the spreadsheet error {cell}")
            if not self._stated(heading, row):
                alone = len(self._examples) == 1 and not self._term(Role.UNIT, heading, row)[0]
                fields.append(self._field(heading, row, "" if alone else example, keyed=False)[0])
            else:
                field, answer[slug(heading.field) or "answer"] = self._field(heading, row, cell, keyed=True)
                fields.append(field)
        if not fields and (options := self._options(Heading(-1, "", Role.REFERENCE), row)):
            return (Choice(id="answer", label="Answer", options=options),), {}
        return _conditional(fields) or FREE_TEXT, answer

    def _stated(self, heading: Heading, row: Row) -> str:
        """The cell, unless it only marks a gap: a dash, or "none" for the error of a correct figure."""
        cell = row.cell(heading.column)
        if _is_error(heading) and folded(cell) == "none":
            verdicts = (h for h in self._listing.of(Role.REFERENCE) if h.field == "Verdict")
            return "" if any(folded(row.cell(h.column)) == "correct" for h in verdicts) else cell
        is_listed = any(cell in row.cell(column.column) for column in self._listing.of(Role.CHOICES))
        return "" if cell.casefold() in _NOTHING and not (is_listed and len(cell) > 1) else cell

    def _field(self, heading: Heading, row: Row, cell: str, *, keyed: bool) -> tuple[Field, Any]:
        named: dict[str, Any] = {"id": slug(heading.field) or "answer", "label": heading.field or "Answer"}
        if options := self._options(heading, row):
            chosen = _chosen(options, cell) if keyed else []
            if self._takes_several(heading):
                return ChoiceSet(**named, options=options), chosen
            return Choice(**named, options=options), chosen[0] if chosen else None
        stated = self._term(Role.UNIT, heading, row)[0] or _unit_in(heading.text)
        unit = unit_named(stated) if stated else unit_shown(cell)
        tolerance_cell, tolerance_heading = self._term(Role.TOLERANCE, heading, row)
        is_code = unit.casefold() in _AS_TEXT or (is_label(heading.field) and not tolerance_cell)
        labelled = {} if is_code else self._labelled_figures(cell, unit)
        if labelled:
            named |= {
                "unit": unit,
                "tolerance": tolerance_of(tolerance_cell, tolerance_heading, unit, self._figures),
            }
            if list(labelled) == [""]:
                return Figure(**named), labelled[""]
            grid = Grid(**named, rows=tuple(labelled), columns=(named["label"],))
            return grid, [[figure] for figure in labelled.values()]
        if (
            keyed
            and not is_code
            and len(self._examples) == 1
            and re.search("[1-9]", tolerance_cell)
            and re.search("[0-9]", cell)
            and not cell.isdigit()
        ):
            raise Malformed(f"the answer “{cell[:60]}” is not a figure, but has a tolerance")
        is_short = 0 < len(cell.split()) <= _SHORT_WORDS
        return Text(**named, marked_by="match" if is_short else "reviewer"), str(cell)

    def _labelled_figures(self, cell: str, unit: str) -> dict[str, int | float]:
        """One figure, under no label, or a list such as "2021: 1,200; 2022: 1,350"; else nothing."""
        parts = parts_of(cell)
        found = {}
        for number, part in enumerate(parts if len(parts) > 1 else [cell], 1):
            label, value = (
                re.split(r"\s*[:=]\s*", part)[-2:]
                if len(parts) > 1 and re.search("[:=]", part)
                else ("", part)
            )
            figure = self._figures.read(value, unit)
            if figure is None or label in found:
                return {}
            found[label or (str(number) if len(parts) > 1 else "")] = figure
        return found

    def _term(self, role: Role, heading: Heading, row: Row) -> tuple[str, str]:
        """The cell and its heading. The field's own column comes before one for every field."""
        columns = self._listing.of(role)
        own = [column for column in columns if folded(column.field) == folded(heading.field)]
        for column in (*own, *(column for column in columns if not column.field)):
            cell = row.cell(column.column)
            # Rows whose figures are not needed tend to be left without terms, which the form would show.
            if (
                not cell
                and len(self._examples) > 1
                and (role is Role.CHOICES or not self._stated(heading, row))
            ):
                cell = self._usual[column]
            if cell:
                return cell, column.text
        return "", ""

    def _options(self, heading: Heading, row: Row) -> tuple[Option, ...]:
        columns = self._listing.of(Role.CHOICES)
        if not heading.field and (
            lettered := [c for c in columns if c.field.startswith("(") and row.cell(c.column)]
        ):
            return tuple(Option(column.field[1], str(row.cell(column.column))) for column in lettered)
        cell, column = self._term(Role.CHOICES, heading, row)
        options = options_of(cell) if cell else ()
        is_shared = len(self._examples) > 1 and not any(c.text == column and c.field for c in columns)
        example = self._examples.get(heading, "")
        if is_shared:
            # One list for several fields is the error's, or belongs to the field whose key it holds.
            is_verdicts = {option.id.casefold() for option in options} == {"correct", "incorrect"}
            fits = (
                not is_verdicts
                if _is_error(heading)
                else option_named(options, self._stated(heading, row) or example)
            )
            options = options if fits else ()
        if not options and heading.field == "Verdict" and option_named(_VERDICTS, example):
            return _VERDICTS
        return options

    def _takes_several(self, heading: Heading) -> bool:
        if heading not in self._several:
            self._several[heading] = any(self._names_several(heading, row) for row in self._rows)
        return self._several[heading]

    def _names_several(self, heading: Heading, row: Row) -> bool:
        cell = row.cell(heading.column)
        with self._listing.place(row):
            options = self._options(heading, row) if len(parts_of(cell, commas=True)) > 1 else ()
            return bool(options) and not option_named(options, cell)


def _is_error(heading: Heading) -> bool:
    return heading.field.casefold().startswith("error")


def _unit_in(heading: str) -> str:
    """Brackets after a heading may hold a unit, or any remark."""
    stated = aside(heading)[1]
    return stated if unit_named(stated) in ("$", "$000", "$m", "%") else ""


def _chosen(options: tuple[Option, ...], cell: str) -> list[str]:
    names = [cell] if option_named(options, cell) else parts_of(cell, commas=True)
    chosen = [found for name in names if (found := option_named(options, name))]
    if len(chosen) < len(names) or not chosen:
        listed = ", ".join(option.id for option in options)
        raise Malformed(f"the answer “{cell[:60]}” is not among the choices ({listed[:200]})")
    return list(dict.fromkeys(chosen))


def _conditional(fields: list[Field]) -> AnswerForm:
    """With a verdict of correct or incorrect, the rest is needed only after "incorrect"."""
    verdict = next((field for field in fields if field.id == "verdict" and isinstance(field, Choice)), None)
    named = {option.id.casefold(): option.id for option in verdict.options} if verdict else {}
    if verdict is None or named.keys() != {"correct", "incorrect"}:
        return tuple(fields)
    when = When(verdict.id, (named["incorrect"],))
    return (verdict, *(replace(field, when=when) for field in fields if field is not verdict))
