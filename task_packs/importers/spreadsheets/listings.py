"""A sheet that lists items or answers: where its headings are, and what each column holds."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from task_packs.files.sheets import Row, Sheet
from task_packs.importers.faults import Place
from task_packs.importers.spreadsheets.headings import (
    PER_FIELD,
    Meaning,
    Role,
    aside,
    folded,
    in_words,
    meaning_of,
)
from task_packs.importers.spreadsheets.tables import header_position
from task_packs.model.errors import UserError

_TOP = 30
"""How far down the headings may be."""


@dataclass(frozen=True)
class Layout:
    """What the user says about a spreadsheet, where its own headings and figures are not enough."""

    columns: Mapping[str, Role] = field(default_factory=dict)
    """By heading, or for one sheet only by `Sheet!Heading`."""
    decimal_mark: str = ""
    benchmark: str = ""
    exhibits: tuple[str, ...] = ()
    """Sheets or files that every item shows."""

    @staticmethod
    def typed(columns: Iterable[str], decimal_mark: str, benchmark: str, exhibits: Iterable[str]) -> "Layout":
        """From the command line's words, where a column is `HEADING=ROLE`."""
        roles = {
            heading: role.strip().lower() for heading, _, role in (each.rpartition("=") for each in columns)
        }
        if "" in roles or not set(roles.values()) <= set(Role):
            raise UserError(f"Give a column as HEADING=ROLE, where the role is one of: {', '.join(Role)}.")
        mark = {"point": ".", "comma": ","}.get(decimal_mark.lower(), decimal_mark)
        if mark not in ("", ".", ","):
            raise UserError("The decimal mark is “point” or “comma”.")
        return Layout(
            {heading: Role(role) for heading, role in roles.items()}, mark, benchmark, tuple(exhibits)
        )


class Heading(NamedTuple):
    column: int
    text: str
    role: Role
    field: str = ""


@dataclass
class Listing:
    sheet: Sheet
    headings: list[Heading]
    header: Row
    rows: list[Row]

    @cached_property
    def _by_role(self) -> dict[Role, list[Heading]]:
        return {role: [heading for heading in self.headings if heading.role is role] for role in Role}

    def of(self, role: Role) -> list[Heading]:
        return self._by_role[role]

    def cell(self, row: Row, role: Role) -> str:
        headings = self._by_role[role]
        return row.cell(headings[0].column) if headings else ""

    def cells(self, *roles: Role) -> Iterator[str]:
        return (row.cell(heading.column) for role in roles for heading in self.of(role) for row in self.rows)

    def details(self, row: Row) -> dict[str, str]:
        return {in_words(h.text): str(cell) for h in self.of(Role.DETAIL) if (cell := row.cell(h.column))}

    def place(self, row: Row) -> Place:
        return Place(self.sheet.file, self.sheet.place(row.number))

    @property
    def has_items(self) -> bool:
        return bool(self.of(Role.QUESTION))

    @property
    def roles(self) -> set[Role]:
        return {heading.role for heading in self.headings} - {Role.DETAIL, Role.IGNORE}

    @property
    def lacks_only_questions(self) -> bool:
        """It lists items, under a heading for the question that is not a usual one."""
        terms = {Role.EXHIBITS, Role.CHOICES, Role.TOLERANCE, Role.PLANTED}
        keyed = {Role.ID, Role.REFERENCE} <= self.roles and not self.has_items
        return keyed and len(self.roles) > 3 and bool(self.roles & terms)

    @property
    def has_answers(self) -> bool:
        answered = self.of(Role.ANSWER) or self.of(Role.REASONING) or self.of(Role.SCORE)
        return bool(self.of(Role.MODEL) and answered and (self.of(Role.ID) or self.has_items))


def listing_of(sheet: Sheet, layout: Layout) -> Listing:
    """The sheet must have a row. Titles and notes above the headings are passed over."""
    told, own = {folded(heading): role for heading, role in layout.columns.items()}, f"{sheet.name}!"
    for heading, role in layout.columns.items():
        if heading.casefold().startswith(own.casefold()):
            told[folded(heading[len(own) :])] = role

    def known(at: int) -> int:
        roles = {
            told.get(folded(cell)) or meaning_of(cell).role
            for cell in sheet.rows[at].filled()[:200]
            if len(cell) < 200
        }
        return len(roles - {Role.DETAIL}) if roles & {Role.QUESTION, Role.MODEL} else 0

    at = max(range(min(_TOP, len(sheet.rows))), key=known)
    if not known(at):
        at = header_position(sheet.rows)
    header = sheet.rows[at]
    rows = [row for row in sheet.rows[at + 1 :] if row.cells != header.cells]
    return Listing(sheet, _headings(header, told), header, rows)


def _headings(header: Row, told: dict[str, Role]) -> list[Heading]:
    meanings = {at: _meaning(text, told.get(folded(text))) for at, text in enumerate(header.cells) if text}
    roles = {meaning.role for meaning in meanings.values()}
    unqualified = {meaning.role for meaning in meanings.values() if not meaning.field}
    fields = {folded(meaning.field) for meaning in meanings.values()}
    taken, headings = set[tuple[Role, str]](), []
    for at, (role, name, rank) in sorted(meanings.items(), key=lambda pair: pair[1].rank):
        if rank >= 0:
            role, name = _in_context(role, name, roles, unqualified, fields)
        if (role, folded(name) or "answer") in taken:
            # A second column that the user calls an answer is another field of it.
            is_field = rank < 0 and role in (Role.REFERENCE, Role.ANSWER)
            name = in_words(aside(header.cells[at])[0])
            if not is_field or (role, folded(name) or "answer") in taken:
                role, name = Role.DETAIL, ""
        if role not in (Role.DETAIL, Role.IGNORE):
            taken.add((role, folded(name) or "answer"))
        headings.append(Heading(at, header.cells[at], role, name))
    return sorted(headings)


def _meaning(heading: str, told: Role | None) -> Meaning:
    own = meaning_of(heading)
    if told is None:
        return own
    return Meaning(told, own.field if told in PER_FIELD else "", -1)


def _in_context(
    role: Role, name: str, roles: set[Role], unqualified: set[Role], fields: set[str]
) -> tuple[Role, str]:
    """Without a Model column nothing is a model's, so "Answer" is the reference answer."""
    if Role.MODEL not in roles:
        if role is Role.ANSWER:
            return (Role.DETAIL, "") if not name and Role.REFERENCE in unqualified else (Role.REFERENCE, name)
        if role is Role.WORKING and not roles & {Role.REFERENCE, Role.ANSWER}:
            return Role.REFERENCE, ""
        return (Role.DETAIL, "") if role in (Role.REASONING, Role.SCORE) else (role, name)
    marks_the_answer = folded(name) == "verdict" and fields <= {"", "verdict"} and Role.ANSWER in unqualified
    if role is Role.ANSWER and marks_the_answer and Role.SCORE not in roles:
        return Role.SCORE, ""
    if Role.QUESTION not in roles and role in (Role.MINUTES, Role.WORKING, Role.PLANTED, Role.EVIDENCE):
        return Role.DETAIL, ""
    return role, name


def is_footer(row: Row) -> bool:
    """A total, a note or a section title, among rows that otherwise list something."""
    filled = row.filled()
    return len(filled) == 1 or re.fullmatch(r"(grand )?totals?:?", filled[0].casefold()) is not None
