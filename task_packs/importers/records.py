"""Splits a JSON, JSON Lines or Parquet file into records, one at a time where the file allows."""

import codecs
import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import chain, islice
from typing import Any, BinaryIO

import msgspec

from task_packs.files import limits
from task_packs.importers.faults import Malformed, Place
from task_packs.importers.format import format_of, record_formats
from task_packs.importers.loose import decode, mapping, storable
from task_packs.model.errors import Unreadable

_UNDECODED = msgspec.json.Decoder(list[msgspec.Raw])
_MEMBERS = msgspec.json.Decoder(dict[str, msgspec.Raw])
_TOO_LARGE = limits.too_large("one piece of JSON is", limits.RECORD_BYTES) + "; write one attempt a line"
_MESSAGE_SHAPES = ({"role", "content"}, {"type", "content"}, {"type", "data"}, {"lc", "kwargs"})


@dataclass
class Records:
    placed: Iterable[tuple[str, Any]]
    total: int


def json_records(name: str, file: BinaryIO) -> Records:
    total = _count_lines(name, file)
    if total > 1 and _is_json_lines(file):
        return _conversation_or(Records(_decoded(name, _lines(file)), total))
    if file.seek(0, os.SEEK_END) > limits.RECORD_BYTES:
        raise Unreadable(name, "", _TOO_LARGE)
    file.seek(0)
    content = file.read().removeprefix(codecs.BOM_UTF8)
    return _document(name, content) if content and not content.isspace() else Records([], 0)


def parquet_records(name: str, file: BinaryIO) -> Records:
    import pyarrow
    import pyarrow.parquet

    damage = (pyarrow.ArrowException, OSError, ValueError, OverflowError)

    def damaged(error: Exception) -> Unreadable:
        return Unreadable(name, "", f"the Parquet file is damaged ({str(error).strip()})")

    def rows() -> Iterator[tuple[str, Any]]:
        try:
            batches = table.iter_batches(256, use_threads=False)
            for number, row in enumerate((row for batch in batches for row in batch.to_pylist()), 1):
                with Place(name, f"row {number}"):
                    row = storable(row)
                yield f"row {number}", row
        except damage as error:
            raise damaged(error) from error

    try:
        table = pyarrow.parquet.ParquetFile(file)
        size = sum(table.metadata.row_group(at).total_byte_size for at in range(table.num_row_groups))
    except damage as error:
        raise damaged(error) from error
    if size > limits.UNPACKED_BYTES:
        raise Unreadable(name, "", limits.too_large("it unpacks to", limits.UNPACKED_BYTES))
    return Records(rows(), table.metadata.num_rows)


def _count_lines(name: str, file: BinaryIO) -> int:
    """By blocks, so that a line past the limit is refused without being held."""
    ended = unended_bytes = 0
    for block in iter(partial(file.read, limits.MIB), b""):
        last = block.rfind(b"\n")
        ended += block.count(b"\n", 0, last + 1)
        unended_bytes = unended_bytes + len(block) if last < 0 else len(block) - last - 1
        if unended_bytes > limits.RECORD_BYTES:
            raise Unreadable(name, f"line {ended + 1}", _TOO_LARGE)
    return ended + bool(unended_bytes)


def _lines(file: BinaryIO) -> Iterator[tuple[str, bytes]]:
    file.seek(0)
    for number, line in enumerate(file, 1):
        line = line.removeprefix(codecs.BOM_UTF8)
        if line and not line.isspace():
            yield f"line {number}", line


def _is_json_lines(file: BinaryIO) -> bool:
    """Where the first line is broken, the second tells JSON Lines from a document laid out over many."""
    lines = [line for _, line in islice(_lines(file), 2)]
    return len(lines) == 2 and (_is_whole(lines[0]) or (lines[0].startswith(b'{"') and _is_whole(lines[1])))


def _is_whole(line: bytes) -> bool:
    try:
        return isinstance(decode(line), dict | list)
    except Malformed:
        return False


def _decoded(name: str, pieces: Iterable[tuple[str, Any]]) -> Iterator[tuple[str, Any]]:
    for place, piece in pieces:
        with Place(name, place):
            record = opened(piece)
        yield place, record


def _document(name: str, content: bytes) -> Records:
    with Place(name, ""):
        is_list = content[:1024].lstrip().startswith(b"[")
        document = decode(content, _UNDECODED) if is_list else _run_or_record(content)
    if isinstance(document, dict) and not format_of(document):
        document = _wrapped_list(document) or document
    if not isinstance(document, list):
        return Records([("", document)], 1)
    placed = ((f"record {number}", record) for number, record in enumerate(document, 1))
    return _conversation_or(Records(_decoded(name, placed), len(document)))


def _run_or_record(content: bytes) -> Any:
    """A whole run's attempts are left undecoded, since together they take several times the file's size."""
    document = decode(content, _MEMBERS)
    if not isinstance(document, dict):
        return document
    holders = {format.parts for format in record_formats() if format.parts}
    document = {name: part if name in holders else opened(part) for name, part in document.items()}
    format = format_of(document)
    for name in holders & document.keys():
        part = document[name]
        is_run = (
            format
            and name == format.parts
            and isinstance(part, msgspec.Raw)
            and memoryview(part)[0] == ord("[")
        )
        document[name] = _UNDECODED.decode(part) if is_run else opened(part)
    return document


def opened(value: Any) -> Any:
    """Decodes what was left undecoded."""
    return decode(bytes(value)) if isinstance(value, bytes | msgspec.Raw) else value


def _wrapped_list(document: dict[str, Any]) -> list[Any]:
    """The records of `{"results": [...]}` and the like, `{"rows": [{"row": ...}]}` included."""
    lists = (
        [mapping(part).get("row", part) for part in value]
        for value in document.values()
        if isinstance(value, list)
    )
    return [record for records in lists if records and format_of(records[0]) for record in records]


def _conversation_or(records: Records) -> Records:
    """Bare messages are one conversation, and so is each bare list of them."""
    placed = iter(records.placed)
    opening = next(placed, None)
    if opening is None:
        return Records([], 0)
    every = chain([opening], placed)
    if not format_of(opening[1]) and _is_message(opening[1]):
        return Records([("", {"messages": [message for _, message in every]})], 1)
    return Records(
        ((at, {"messages": record} if _is_messages(record) else record) for at, record in every),
        records.total,
    )


def _is_messages(record: Any) -> bool:
    return isinstance(record, list) and bool(record) and _is_message(record[0])


def _is_message(record: Any) -> bool:
    fields = mapping(record).keys()
    return any(fields >= shape for shape in _MESSAGE_SHAPES)
