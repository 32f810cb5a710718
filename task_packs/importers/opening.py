"""Opens a file in any format that Fairmark reads. The format is recognised from the content."""

import codecs
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from enum import Enum, auto
from itertools import chain, islice
from pathlib import Path
from typing import Any, BinaryIO

from task_packs.files import limits
from task_packs.files.sheets import read_sheets
from task_packs.files.zips import open_archive
from task_packs.importers.faults import Malformed, NotRecognised, Place
from task_packs.importers.format import Format, format_of, zip_formats
from task_packs.importers.loose import Record, mapping, required_list, storable
from task_packs.importers.own_exports import refuse_own_export
from task_packs.importers.records import Records, json_records, opened, parquet_records
from task_packs.importers.spreadsheets.book import Book
from task_packs.importers.spreadsheets.listings import Layout
from task_packs.importers.trials import Assembly
from task_packs.model.entries import Entry, Source
from task_packs.model.errors import Unreadable
from task_packs.model.progress import Progress, quiet

__all__ = ["NotRecognised", "holds_traces", "is_spreadsheet", "open_source"]

_UNKNOWN = "it is not a pack, a spreadsheet of items or a trace file in a format that Fairmark reads"
_JSON_SUFFIXES = (".json", ".jsonl", ".ndjson")
_WORKBOOKS = (".xlsx", ".xlsm")
_GLANCE = 20
"""How many records may go unrecognised before the whole file is taken for something else."""


class Container(Enum):
    SPREADSHEET = auto()
    ZIP = auto()
    PARQUET = auto()
    JSON = auto()


@contextmanager
def open_source(path: Path, layout: Layout | None = None, progress: Progress = quiet) -> Iterator[Source]:
    """The entries can be read only inside the context. A layout guides the reading of a spreadsheet."""
    name = storable(path.name)
    with ExitStack() as stack:
        try:
            source = _opened(path, name, layout or Layout(), stack, progress)
        except OSError as error:
            raise _unopened(name, error) from error
        source.entries = _guarded(name, source.entries)
        yield source


def container_of(path: Path) -> Container | None:
    """Delimited text has no signature, and a workbook shares its own with other zips, so the suffix helps."""
    with path.open("rb") as file:
        start, suffix = file.read(4096), path.suffix.lower()
    if path.name.startswith("._"):
        return None
    if start.startswith(b"PK\x03\x04"):
        return Container.SPREADSHEET if suffix in _WORKBOOKS or b"xl/worksheets" in start else Container.ZIP
    if start.startswith(b"PAR1"):
        return Container.PARQUET
    if suffix in (".csv", ".tsv"):
        return Container.SPREADSHEET
    if suffix in _JSON_SUFFIXES or start.removeprefix(codecs.BOM_UTF8).lstrip().startswith((b"{", b"[")):
        return Container.JSON
    return Container.SPREADSHEET if suffix == ".txt" and b"\t" in start else None


def holds_traces(path: Path) -> bool:
    """At a glance. Packs and spreadsheets may hold items instead."""
    return path.suffix.lower() == ".eval" or _glance(path) in (Container.JSON, Container.PARQUET)


def is_spreadsheet(path: Path) -> bool:
    return _glance(path) is Container.SPREADSHEET


def _glance(path: Path) -> Container | None:
    """A file that cannot be opened is refused, by name, when it is read."""
    try:
        return container_of(path)
    except OSError:
        return None


def _opened(path: Path, name: str, layout: Layout, stack: ExitStack, progress: Progress) -> Source:
    container, size = container_of(path), path.stat().st_size
    if not size:
        raise NotRecognised(name, "", "it is empty")
    if container is None:
        if path.suffix.lower() in (*_WORKBOOKS, ".xls", ".xlsb") and not name.startswith(("~$", ".")):
            raise Unreadable(name, "", "save it as an Excel workbook (.xlsx) with no password")
        raise NotRecognised(name, "", _UNKNOWN)
    if size > limits.FILE_BYTES:
        raise Unreadable(name, "", limits.too_large("it is", limits.FILE_BYTES))
    if container is Container.SPREADSHEET:
        return Book.of(path, read_sheets(path, progress), layout).source()
    if container is Container.ZIP:
        archive = stack.enter_context(open_archive(path))
        for format in zip_formats():
            if format.recognises(archive):
                return format.read(archive)
        raise NotRecognised(name, "", _UNKNOWN)
    file = stack.enter_context(path.open("rb", buffering=limits.MIB))
    return _source(name, parquet_records(name, file) if container is Container.PARQUET else _json(name, file))


def _json(name: str, file: BinaryIO) -> Records:
    try:
        return json_records(name, file)
    except Unreadable as error:
        if name.lower().endswith(_JSON_SUFFIXES):
            raise
        raise NotRecognised(name, error.place, error.cause) from error


def _source(name: str, records: Records) -> Source:
    placed, seen = iter(records.placed), list[tuple[str, Any]]()
    for place, record in islice(placed, _GLANCE):
        seen.append((place, record))
        if format := format_of(record):
            break
        refuse_own_export(name, mapping(record))
    else:
        raise NotRecognised(name, "", _UNKNOWN if seen else "it holds no records")
    parts = record.get(format.parts)
    total = len(parts) if records.total == 1 and isinstance(parts, list) else records.total
    if total > limits.RECORDS:
        raise Unreadable(name, "", limits.too_many("it holds", limits.RECORDS, "attempts"))
    notes: list[str] = []
    # A file of many attempts is one model's run; a file of one is more likely named for its item.
    assembly = Assembly(notes, unnamed=Path(name).stem if total > 1 else "")

    def entries() -> Iterator[Entry]:
        for place, record in chain(seen, placed):
            with Place(name, place):
                found = format_of(record)
                if found is None:
                    raise Malformed(
                        "it has no “messages” list, or is not an attempt like the file's other records"
                    )
                notes.extend(found.remarks(record))
                parts = _parts(found, record, place)
            for part_place, part in parts:
                with Place(name, part_place):
                    if not isinstance(part := opened(part), dict):
                        raise Malformed("it is not an attempt")
                    entry = assembly.entry(found.read(part, record), part)
                yield entry

    return Source(name, format.name, entries(), total, notes=notes)


def _parts(format: Format, record: Record, place: str) -> list[tuple[str, Any]]:
    if not format.parts:
        return [(place, record)]
    parts = [] if record.get(format.parts) is None else required_list(record, format.parts)
    label = f"{place}, {format.parts.removesuffix('s')}".removeprefix(", ")
    return [(f"{label} {number}", part) for number, part in enumerate(parts, 1)]


def _guarded(name: str, entries: Iterable[Entry]) -> Iterator[Entry]:
    try:
        yield from entries
    except OSError as error:
        raise _unopened(name, error) from error


def _unopened(name: str, error: OSError) -> Unreadable:
    return Unreadable(name, "", f"it could not be read ({error.strerror or error})")
