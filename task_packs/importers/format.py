"""What a format's module declares, and how the modules are found."""

import importlib
import pkgutil
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache
from typing import Any

from task_packs.files.zips import Archive
from task_packs.importers import formats
from task_packs.importers.loose import Record
from task_packs.importers.trials import Trial
from task_packs.model.entries import Source

ITEM_SHEET = "Spreadsheet of items"
ANSWER_SHEET = "Spreadsheet of answers"


@dataclass(frozen=True)
class Format:
    """A shape of record, in JSON, JSON Lines or Parquet."""

    name: str
    recognises: Callable[[Record], bool]
    read: Callable[[Record, Record], Trial]
    """Takes one attempt's record and the record around it, which without `parts` is the same."""
    parts: str = ""
    """The list that holds the attempts, where a record is a whole run."""
    remarks: Callable[[Record], Iterable[str]] = lambda record: ()
    rank: int = 0
    """Looser shapes have higher ranks, and are tried later."""


@dataclass(frozen=True)
class ZipFormat:
    recognises: Callable[[Archive], bool]
    read: Callable[[Archive], Source]


def format_of(record: Any) -> Format | None:
    if not isinstance(record, dict):
        return None
    return next((format for format in record_formats() if format.recognises(record)), None)


@cache
def record_formats() -> list[Format]:
    return sorted(_declared(Format), key=lambda format: format.rank)


def zip_formats() -> list[ZipFormat]:
    return _declared(ZipFormat)


def _declared(kind: type) -> list[Any]:
    names = (f"{formats.__name__}.{module.name}" for module in pkgutil.iter_modules(formats.__path__))
    modules = map(importlib.import_module, names)
    return [value for module in modules for value in vars(module).values() if isinstance(value, kind)]
