"""What changed between two versions of an item, and what became of a place that a flag pointed at."""

from collections.abc import Iterable, Iterator, Sequence
from difflib import SequenceMatcher
from itertools import zip_longest
from typing import NamedTuple

from task_packs.model.exhibits import Cell, Column, Database, Exhibit, Prose, Table, format_cell, tables_of
from task_packs.model.forms import (
    Choice,
    ChoiceSet,
    Field,
    Figure,
    Grid,
    label_with_unit,
    show_tolerance,
    show_value,
)
from task_packs.model.identity import digest
from task_packs.model.instances import Instance
from task_packs.model.keys import Key
from task_packs.model.places import Anchor

_MOST_ALIGNED = 2000
"""Aligning is quadratic at worst, so longer runs that differ are compared place by place."""


class Difference(NamedTuple):
    place: str
    before: str
    after: str


def differences(old: Instance, old_key: Key, new: Instance, new_key: Key) -> Iterator[Difference]:
    yield from _text("Question", old.question, new.question)
    yield from _exhibits(old.exhibits, new.exhibits)
    before, after = ({field.id: field for field in each.form} for each in (old, new))
    for name in before | after:
        was, now = before.get(name), after.get(name)
        label = label_with_unit((before | after)[name])
        if was != now:
            yield Difference(f"Answer form, {label}", _field(was), _field(now))
        if old_key.answer.get(name) != new_key.answer.get(name):
            shown = (
                show_value(f, key.answer.get(name)) if f else ""
                for f, key in ((was, old_key), (now, new_key))
            )
            yield Difference(f"Key, {label}", *shown)
    if old.environment != new.environment:
        yield Difference("Data reached through tools", "", "Changed")
    yield from _text("Tier", str(old_key.tier or ""), str(new_key.tier or ""))
    yield from _text(
        "What was planted",
        *(k.planted.text or k.planted.label if k.planted else "" for k in (old_key, new_key)),
    )
    yield from _text(
        "Key's working", *("\n".join(step.text for step in k.working) for k in (old_key, new_key))
    )
    yield from _exhibits(old_key.exhibits, new_key.exhibits)


def fate(anchor: Anchor, old: Iterable[Exhibit], new: Instance, new_key: Key) -> str:
    """In words. An anchor is never moved: it is only drawn on the very text or table that it was made on."""
    if anchor.attempt:
        return "It points into an attempt, which stays with the earlier version."
    now = next((e for e in (*new.exhibits, *new_key.exhibits) if e.id == anchor.exhibit), None)
    if anchor.target_hash == (now.hash if now else digest(new.shown_question)):
        return "The place that it points at is unchanged."
    if anchor.exhibit and not now:
        return "The exhibit that it points at is gone."
    if now is None or isinstance(now, Prose):
        if not anchor.quote:
            return "The text that it points at has changed."
        if anchor.quote in (now.text if now else new.shown_question):
            return "The words that it quotes still occur, but the text around them has changed."
        return "The words that it points at are gone."
    was = next((exhibit for exhibit in old if exhibit.id == anchor.exhibit), None)
    if not (was and anchor.cells) or anchor.view:
        return "The exhibit that it points at has changed."
    if _cells(was, anchor) == _cells(now, anchor):
        return "The cells that it points at read the same, but others in the exhibit have changed."
    return "The cells that it points at have changed, moved or gone."


def _cells(exhibit: Exhibit, anchor: Anchor) -> list[tuple[Cell, Cell]]:
    """Each with the first cell of its row."""
    table = next((table for table in tables_of(exhibit) if anchor.table in ("", table.id)), None)
    if table is None:
        return []
    at = {column.id: place for place, column in enumerate(table.columns)}
    held = ((row, at[column]) for row, column in anchor.cells if row < len(table.rows) and column in at)
    return [(table.rows[row][0], table.rows[row][column]) for row, column in held]


def _field(field: Field | None) -> str:
    if isinstance(field, Choice | ChoiceSet):
        return "; ".join(option.label for option in field.options)
    if isinstance(field, Figure | Grid):
        return f"{label_with_unit(field)}, {show_tolerance(field)}"
    return field.label if field else ""


def _exhibits(old: Sequence[Exhibit], new: Sequence[Exhibit]) -> Iterator[Difference]:
    before, after = ({exhibit.id: exhibit for exhibit in each} for each in (old, new))
    for name, either in (before | after).items():
        was, now = before.get(name), after.get(name)
        if was is None or now is None:
            yield Difference(either.title, "" if now else "The whole exhibit", "A new exhibit" if now else "")
        elif was.hash != now.hash:
            found = [*_text(f"{was.title}, title", was.title, now.title), *_exhibit(was, now)]
            yield from found or [Difference(now.title, "", "Its layout or format has changed")]


def _exhibit(was: Exhibit, now: Exhibit) -> Iterator[Difference]:
    if isinstance(was, Prose) and isinstance(now, Prose):
        yield from _text(now.title, was.text, now.text)
    elif isinstance(was, Database) and isinstance(now, Database):
        yield from _exhibits(was.tables, now.tables)
    elif isinstance(was, Prose | Database) or isinstance(now, Prose | Database):
        yield Difference(now.title, "The whole exhibit", "An exhibit of another kind")
    else:
        yield from _text(f"{now.title}, note", was.note, now.note)
        yield from _table(tables_of(was)[0], tables_of(now)[0])


def _table(was: Table, now: Table) -> Iterator[Difference]:
    before, after = ({column.id: (at, column) for at, column in enumerate(t.columns)} for t in (was, now))
    for name, (_, column) in (before | after).items():
        titles = (each[name][1].title if name in each else "" for each in (before, after))
        yield from _text(f"{now.title}, column {column.title}", *titles)
    shared = [name for name in after if name in before]
    columns = [after[name][1] for name in shared]
    old, new = (
        [tuple(row[at[name][0]] for name in shared) for row in t.rows]
        for t, at in ((was, before), (now, after))
    )
    by_name = bool(columns) and columns[0].kind in ("text", "plain") and len({r[0] for r in new}) == len(new)
    for a, b in _unlike(old, new):
        if a is None or b is None:
            place = f"{now.title}, row {(a or b or 0) + 1}"
            yield Difference(
                place, *("" if at is None else _row(rows[at], columns) for at, rows in ((a, old), (b, new)))
            )
            continue
        named = by_name and old[a][0] == new[b][0] and new[b][0]
        for column, x, y in zip(columns, old[a], new[b], strict=True):
            if x != y:
                shown = format_cell(x, column), format_cell(y, column)
                # A change too small for the column's decimals is shown in full.
                shown = (str(x), str(y)) if shown[0] == shown[1] else shown
                yield Difference(f"{now.title}, {named or f'row {b + 1}'}, {column.title}", *shown)


def _row(cells: Sequence[Cell], columns: Sequence[Column]) -> str:
    return "; ".join(filter(None, map(format_cell, cells, columns)))


def _text(place: str, was: str, now: str) -> Iterator[Difference]:
    old, new = ([line for line in text.splitlines() if line.strip()] for text in (was, now))
    for a, b in _unlike(old, new):
        yield Difference(place, "" if a is None else old[a], "" if b is None else new[b])


def _unlike(old: Sequence[object], new: Sequence[object]) -> Iterator[tuple[int | None, int | None]]:
    """The places of lines that differ, paired so that one inserted line does not shift all the rest."""
    start, end, shorter = 0, 0, min(len(old), len(new))
    while start < shorter and old[start] == new[start]:
        start += 1
    while end < shorter - start and old[-1 - end] == new[-1 - end]:
        end += 1
    a, b = old[start : len(old) - end], new[start : len(new) - end]
    aligned = max(len(a), len(b)) <= _MOST_ALIGNED
    runs = SequenceMatcher(None, a, b).get_opcodes() if aligned else [("replace", 0, len(a), 0, len(b))]
    for _, a1, a2, b1, b2 in runs:
        for x, y in zip_longest(range(start + a1, start + a2), range(start + b1, start + b2)):
            if x is None or y is None or old[x] != new[y]:
                yield x, y
