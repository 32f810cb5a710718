"""Where in an item, a trace or a flag a hit lies, and the words around it."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

from data_store.benchmark.attempts import load_attempt
from data_store.benchmark.items import load_exhibit, load_without_exhibits
from data_store.records.ledger import standing
from data_store.review.flags import Flag
from data_store.search.hits import Hit, flag_text
from data_store.search.terms import Terms
from data_store.search.texts import item_text
from data_store.workspace import Workspace
from task_packs.model.anchors import cells_anchor, step_anchor, text_anchor
from task_packs.model.exhibits import Exhibit, Prose, format_cell, tables_of
from task_packs.model.identity import AttemptId
from task_packs.model.places import Anchor

_BEFORE, _AFTER = 24, 90

Span = tuple[int, int]
_Passage = tuple[str, Callable[[Span], Anchor | None]]


@dataclass(frozen=True)
class Place:
    where: str
    before: str
    match: str
    after: str
    anchor: Anchor | None


def locate(workspace: Workspace, hit: Hit, terms: Terms) -> Place:
    where, passages = _passages(workspace, hit)
    for pattern in terms.patterns():
        for text, anchor_at in passages():
            if found := pattern.search(text):
                start, end = found.span()
                around = (text[max(0, start - _BEFORE) : start], found[0], text[end : end + _AFTER])
                before, match, after = (re.sub(r"\s+", " ", part) for part in around)
                return Place(where, "…" * (start > _BEFORE) + before, match, after, anchor_at((start, end)))
    # The index also matches across accents, which the patterns do not.
    text, anchor_at = next(passages(), ("", lambda _: None))
    return Place(where, "", "", " ".join(text[:_AFTER].split()), anchor_at((0, 0)))


def _passages(workspace: Workspace, hit: Hit) -> tuple[str, Callable[[], Iterator[_Passage]]]:
    if hit.kind == "exhibit":
        exhibit = load_exhibit(workspace, hit.target)
        return exhibit.title, partial(_exhibit_passages, exhibit)
    passages: list[_Passage]
    if hit.kind == "attempt":
        attempt = load_attempt(workspace, AttemptId(hit.target))
        steps = list(enumerate(attempt.steps))
        passages = [(step.text, partial(step_anchor, attempt, at)) for at, step in steps]
        passages += [(step.title or step.tool, _always(step_anchor, attempt, at)) for at, step in steps]
        passages += [(str(value), lambda _: None) for value in attempt.answer.values()]
        return attempt.taker.label, partial(iter, passages)
    if hit.kind == "flag":
        flags = [record.body for record in standing(workspace, Flag, thread=hit.target)]
        return "Flag", partial(iter, [(flag_text(flag), _always(getattr, flag, "anchor")) for flag in flags])
    instance = load_without_exhibits(workspace, hit.item)
    passages = [
        (instance.shown_question, partial(text_anchor, instance)),
        (item_text(instance), lambda _: None),
    ]
    return "Question", partial(iter, passages)


def _exhibit_passages(exhibit: Exhibit) -> Iterator[_Passage]:
    if isinstance(exhibit, Prose):
        yield exhibit.text, partial(text_anchor, exhibit)
    whole = _always(cells_anchor, exhibit, None, ())
    for table in tables_of(exhibit):
        for at, row in enumerate(table.rows):
            for column, cell in zip(table.columns, row, strict=True):
                yield format_cell(cell, column), _always(cells_anchor, exhibit, table, ((at, column.id),))
        yield " ".join((table.title, table.note, *(column.title for column in table.columns))), whole
    yield exhibit.title, whole


def _always(make: Callable[..., Anchor | None], *arguments: object) -> Callable[[Span], Anchor | None]:
    return lambda _: make(*arguments)
