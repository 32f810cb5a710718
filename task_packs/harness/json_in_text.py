"""Finds JSON in what a model wrote."""

import json
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

_OPENING = re.compile(r'\{\s*"')
_CLOSING_COMMA = re.compile(r",\s*[]}]")
_DEEPEST = 20
_MOST_FALSE_STARTS = 500


class Found(NamedTuple):
    value: dict[str, Any]
    start: int
    end: int
    mended: str
    """What it took to read it, if anything."""


class Repeated(list[Any]):
    """The differing values of a name that one object gives more than once."""


def _members(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    members: dict[str, Any] = {}
    for name, value in pairs:
        members[name] = (
            Repeated([members[name], value]) if name in members and members[name] != value else value
        )
    return members


# Not strict, since models put real line breaks inside strings.
_decoder = json.JSONDecoder(object_pairs_hook=_members, strict=False)


def _storable(value: Any, depth: int = 0) -> Any:
    """Refuses what JSON's grammar allows and a workspace cannot hold."""
    if depth > _DEEPEST or (isinstance(value, int | float) and not abs(value) < 1e18):
        raise ValueError
    if isinstance(value, str):
        value.encode()
    elif isinstance(value, list | dict):
        for part in [*value, *value.values()] if isinstance(value, dict) else value:
            _storable(part, depth + 1)
    return value


def whole(text: str) -> Any:
    """The value that the text is, or None."""
    try:
        return _storable(_decoder.decode(text))
    except (ValueError, RecursionError):
        return None


def objects_in(text: str) -> Iterator[Found]:
    """The outermost objects, in order."""
    at = false_starts = 0
    mended = False
    while false_starts < _MOST_FALSE_STARTS and (opening := _OPENING.search(text, at)):
        try:
            value, at = _decoder.raw_decode(text, opening.start())
            yield Found(
                _storable(value), opening.start(), at, "Dropped a comma before a closing bracket." * mended
            )
            mended = False
        except (ValueError, RecursionError) as error:
            false_starts += 1
            comma = _closing_comma(error)
            mended = comma is not None
            if comma is not None:
                text = f"{text[:comma]} {text[comma + 1 :]}"
            else:
                at = opening.end()


def _closing_comma(error: Exception) -> int | None:
    """The parser stops at such a comma or, before Python 3.13, at the bracket after it."""
    if not isinstance(error, json.JSONDecodeError):
        return None
    comma = error.doc.rfind(",", 0, error.pos + 1)
    found = _CLOSING_COMMA.match(error.doc, max(comma, 0))
    return comma if found and found.end() > error.pos else None
