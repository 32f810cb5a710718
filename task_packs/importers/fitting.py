"""Reads an imported answer, which is text, into an authored item's form. It never guesses among several."""

import re
from contextlib import suppress
from typing import Any

from msgspec.structs import replace

from task_packs.importers.faults import Malformed
from task_packs.importers.loose import decode, in_lines, text
from task_packs.importers.spreadsheets.figures import WITHOUT_CURRENCY
from task_packs.importers.spreadsheets.headings import aside, folded
from task_packs.importers.spreadsheets.terms import option_named, parts_of
from task_packs.model.entries import Marked
from task_packs.model.figure_entry import NotAFigure, read_figure
from task_packs.model.forms import Answer, AnswerForm, Choice, ChoiceSet, Field, Figure, Grid, Text, is_figure
from task_packs.model.keys import Key
from task_packs.model.verdicts import Outcome, Verdict
from task_packs.scoring.scorer import SCORER, score_answer

_LINE = re.compile(r"[-*#\s]{0,8}([^:\n]{1,60}):\**[ \t]*(.*)")
_LISTED = re.compile(r"\s*[-*•]\s+|\s+")
_CONCLUSION = re.compile(
    r"\banswer\**(?: is\b|:)\**:?[ \t]*(.+)|<answer>([^<]{1,2000})</answer>", re.IGNORECASE
)
_FIGURES = {"figure", "figures"}
"""These name a form's only field of figures, whatever its label."""
_SHORT_WORDS = 4
_UNREAD = "The answer could not be read as the form asks, so a person needs to mark it."


class _Unread(Exception):
    """The words may hold the right answer, or several."""


def fitted(form: AnswerForm, key: Key, marked: Marked) -> Marked:
    """An answer that cannot be read stays as its words, and is unscored rather than wrong."""
    attempt = marked.attempt
    reply = text(attempt.answer.get("answer"))
    stated = (
        {folded(aside(name)[0]): text(value) for name, value in attempt.metadata.items()}
        if len(form) > 1
        else {}
    )
    stated |= _stated(form, reply)
    if len(figures := [field for field in form if isinstance(field, Figure | Grid)]) == 1:
        for name in (stated.keys() & _FIGURES) - {folded(field.id) for field in form}:
            stated.setdefault(folded(figures[0].label), stated[name])
    answer: Answer = {}
    unread = set[str]()
    for field in form:
        words = (
            _alone(field, reply, stated)
            if len(form) == 1
            else stated.get(folded(field.id)) or stated.get(folded(field.label))
        )
        if words:
            try:
                answer[field.id] = _value(field, words, key.answer.get(field.id))
            except _Unread:
                answer[field.id] = words
                unread.add(field.id)
    if reply and form and not answer:
        answer, unread = {form[0].id: reply}, {field.id for field in form}
    verdicts = marked.verdicts
    if unread and not verdicts:
        wrong = {part.field for part in score_answer(form, key, answer).parts if part.correct is False}
        if wrong and wrong <= unread:
            verdicts = (Verdict(scorer=SCORER, outcome=Outcome.UNSCORED, reason=_UNREAD),)
    return Marked(replace(attempt, answer=answer), verdicts)


def _stated(form: AnswerForm, reply: str) -> dict[str, str]:
    """From the reply's JSON object, or from its `name: value` lines, of which a later revises an earlier."""
    if "{" in reply:
        from task_packs.harness.clean_up import read_answer

        reading = read_answer(form, reply)
        if reading.answer or reading.conflict:
            return {folded(name): text(value) for name, value in reading.answer.items()}
    return _by_line(form, reply)


def _by_line(form: AnswerForm, reply: str) -> dict[str, str]:
    """A list or a text runs on over lines that are indented, bulleted or headed by a grid's rows."""
    fields: dict[str, Field] = {name: field for field in form if isinstance(field, Grid) for name in _FIGURES}
    fields |= {folded(name): field for field in form for name in (field.id, field.label)}
    found, running = dict[str, list[str]](), ""
    for line in filter(str.strip, reply.splitlines()):
        named, listed, field = _LINE.fullmatch(line), _LISTED.match(line), fields.get(running)
        name = folded(named[1]) if named else ""
        is_row = isinstance(field, Grid) and name in map(folded, field.rows)
        if is_row or (listed and name not in fields and isinstance(field, Grid | ChoiceSet | Text)):
            found[running].append(line[listed.end() if listed else 0 :].strip())
        elif running := name:
            found[name] = [named[2].strip()] if named else []
    return {name: words for name, lines in found.items() if (words := "\n".join(lines).strip())}


def _alone(field: Field, reply: str, stated: dict[str, str]) -> str:
    if isinstance(field, Text) and field.marked_by == "reviewer":
        return reply
    if "\n" in (lines := stated.get(folded(field.id), "")) and not isinstance(field, Text):
        return lines
    conclusions = [said or tagged for said, tagged in _CONCLUSION.findall(reply)]
    return (
        conclusions[-1]
        if conclusions
        else stated.get(folded(field.id)) or stated.get(folded(field.label)) or reply
    )


def _value(field: Field, words: str, expected: Any) -> Any:
    if isinstance(field, Text) and field.marked_by == "reviewer":
        return words
    words = words.strip().strip("*`").removesuffix(".").strip("*`")
    match field:
        case Figure():
            return _figure(words, field.unit, expected)
        case Grid():
            return _grid(field, words, expected)
        case Choice():
            return option_named(field.options, words) or _plainly_another(
                words, [name for o in field.options for name in (o.id, o.label)]
            )
        case ChoiceSet():
            names = [] if words == "[]" else parts_of(words, commas=True)
            return [
                option_named(field.options, name) or _plainly_another(name, [o.label for o in field.options])
                for name in names
            ]
        case Text():
            return (
                expected
                if words.casefold() == text(expected).casefold().removesuffix(".")
                else _plainly_another(words, [text(expected)])
            )


def _plainly_another(words: str, right: list[str]) -> str:
    """A few words that name nothing on offer are a wrong answer. A sentence needs a reader."""
    mentions = (re.search(rf"(?<!\w){re.escape(name)}(?!\w)", words, re.IGNORECASE) for name in right if name)
    if len(words.split()) > _SHORT_WORDS or any(mentions):
        raise _Unread
    return words


def _figure(words: str, unit: str, expected: Any) -> float:
    try:
        readings = read_figure(words.translate(WITHOUT_CURRENCY), unit)
    except NotAFigure as error:
        raise _Unread from error
    if len(readings) == 1 or any("dollars" not in reading.assumes for reading in readings[1:]):
        return readings[0].value
    # On a form in thousands, "$7,392" and "$7,392,000" are both fair ways to write one amount.
    return min(
        (reading.value for reading in readings),
        key=lambda value: abs(value - expected) if is_figure(expected) else 0,
    )


def _grid(field: Grid, words: str, expected: Any) -> list[list[float]]:
    listed: Any = None
    with suppress(Malformed):
        listed = decode(words.encode())
    if isinstance(listed, list):
        rows = [[text(cell) for cell in (row if isinstance(row, list) else [row])] for row in listed]
    else:
        parts = parts_of(in_lines(listed) if isinstance(listed, dict) else words.replace(", ", "; "))
        by_label = {
            folded(label): value
            for label, _, value in (part.replace("=", ":").rpartition(":") for part in parts)
        }
        if "" not in by_label and not by_label.keys() >= set(map(folded, field.rows)):
            raise _Unread
        rows = (
            [[part] for part in parts]
            if "" in by_label
            else [[by_label[folded(label)]] for label in field.rows]
        )
    if len(rows) != len(field.rows):
        raise _Unread
    keys = [row[0] if row else None for row in expected or ()]
    return [
        [_figure(cell, field.unit, keys[at] if at < len(keys) else None) for cell in row]
        for at, row in enumerate(rows)
    ]
