"""Tells Fairmark's own exports, whose rows would otherwise pass for new items and attempts."""

from collections.abc import Iterable

from task_packs.importers.faults import NotRecognised
from task_packs.importers.spreadsheets.headings import folded

_FLAGS, _REPORT = "an export of flags", "a report of results"
_MARKS = (
    ({"flagid", "severity"}, _FLAGS),
    ({"flagid", "status"}, _FLAGS),
    ({"flagid", "reply"}, _FLAGS),
    ({"scopetext", "severity"}, _FLAGS),
    ({"correctasfirstmarked", "taker"}, _REPORT),
    ({"takers", "pages", "about"}, _REPORT),
)


def refuse_own_export(file: str, names: Iterable[str]) -> None:
    """`names` are a sheet's headings or a record's fields."""
    found = {folded(name) for name in names}
    for marks, what in _MARKS:
        if marks <= found:
            raise NotRecognised(file, "", f"it is {what}, which holds no items or traces to import")
