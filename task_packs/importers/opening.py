"""Opens a file in any format that Fairmark reads. The format is recognised from the content."""

import codecs
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from itertools import chain, islice
from pathlib import Path
from typing import Any, BinaryIO

from task_packs.files import limits
from task_packs.files.zips import open_archive
from task_packs.importers.faults import Malformed, NotRecognised, Place
from task_packs.importers.format import Format, format_of, zip_formats
from task_packs.importers.loose import Record, required_list, storable
from task_packs.importers.records import Records, json_records, parquet_records
from task_packs.importers.trials import Assembly
from task_packs.model.entries import Entry, Source
from task_packs.model.errors import Unreadable

__all__ = ["NotRecognised", "open_source"]

_UNKNOWN = "it is not a pack, a spreadsheet of items or a trace file in a format that Fairmark reads"
_JSON_SUFFIXES = (".json", ".jsonl", ".ndjson")
_GLANCE = 20
"""How many records may go unrecognised before the whole file is taken for something else."""


@contextmanager
def open_source(path: Path) -> Iterator[Source]:
    """The source's entries can be read only inside the context."""
    name = storable(path.name)
    with ExitStack() as stack:
        try:
            source = _opened(path, name, stack)
        except OSError as error:
            raise _unopened(name, error) from error
        source.entries = _guarded(name, source.entries)
        yield source


def _opened(path: Path, name: str, stack: ExitStack) -> Source:
    file = stack.enter_context(path.open("rb", buffering=limits.MIB))
    start = file.read(4096)
    file.seek(0)
    is_json = start.removeprefix(codecs.BOM_UTF8).lstrip().startswith((b"{", b"["))
    if not (is_json or start.startswith((b"PK", b"PAR1")) or path.suffix.lower() in _JSON_SUFFIXES):
        raise NotRecognised(name, "", _UNKNOWN if start else "it is empty")
    if path.stat().st_size > limits.FILE_BYTES:
        raise Unreadable(
            name, "", f"it is over {limits.in_words(limits.FILE_BYTES)}, the most that Fairmark reads"
        )
    if start.startswith(b"PK"):
        archive = stack.enter_context(open_archive(path))
        for format in zip_formats():
            if format.recognises(archive):
                return format.read(archive)
        raise NotRecognised(name, "", _UNKNOWN)
    if start.startswith(b"PAR1"):
        return _source(name, parquet_records(name, file))
    return _source(name, _json(name, file, start))


def _json(name: str, file: BinaryIO, start: bytes) -> Records:
    if not start.strip():
        raise NotRecognised(name, "", "it is empty")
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
    else:
        raise NotRecognised(name, "", _UNKNOWN if seen else "it holds no records")
    parts = record.get(format.parts)
    total = len(parts) if records.total == 1 and isinstance(parts, list) else records.total
    if total > limits.RECORDS:
        raise Unreadable(name, "", f"it holds over {limits.RECORDS:,} records, the most that Fairmark reads")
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
                    if not isinstance(part, dict):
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
