"""Splits a JSON, JSON Lines or Parquet file into records, one at a time where the file allows."""

import codecs
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import chain
from typing import Any, BinaryIO

import msgspec

from task_packs.files import limits
from task_packs.importers.faults import Malformed, Place
from task_packs.importers.format import format_of
from task_packs.importers.loose import decode, mapping, storable
from task_packs.model.errors import Unreadable

_UNDECODED = msgspec.json.Decoder(list[msgspec.Raw])
_MESSAGE_SHAPES = ({"role", "content"}, {"type", "content"}, {"type", "data"}, {"lc", "kwargs"})


@dataclass
class Records:
    placed: Iterable[tuple[str, Any]]
    total: int


def json_records(name: str, file: BinaryIO) -> Records:
    lines = _lines(name, file)
    opening, following = next(lines, None), next(lines, None)
    file.seek(0)
    if opening and following and (_is_whole(opening[1]) or _is_whole(following[1], flush=True)):
        total = sum(block.count(b"\n") for block in iter(partial(file.read, limits.MIB), b""))
        file.seek(0)
        return _conversation_or(Records(_decoded(name, _lines(name, file)), total))
    if file.seek(0, 2) > limits.RECORD_BYTES:
        raise Unreadable(name, "", _too_large())
    file.seek(0)
    return _document(name, file.read().removeprefix(codecs.BOM_UTF8))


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
        raise Unreadable(name, "", f"it unpacks to over {limits.in_words(limits.UNPACKED_BYTES)}")
    return Records(rows(), table.metadata.num_rows)


def _lines(name: str, file: BinaryIO) -> Iterator[tuple[str, bytes]]:
    for number, line in enumerate(iter(partial(file.readline, limits.RECORD_BYTES + 1), b""), 1):
        if len(line) > limits.RECORD_BYTES:
            raise Unreadable(name, f"line {number}", _too_large())
        line = line.removeprefix(codecs.BOM_UTF8)
        if line and not line.isspace():
            yield f"line {number}", line


def _is_whole(line: bytes, *, flush: bool = False) -> bool:
    """Whether a line is a record by itself. An indented one may be part of a document."""
    try:
        return (not flush or line.startswith(b'{"')) and isinstance(decode(line), dict | list)
    except Malformed:
        return False


def _decoded(name: str, pieces: Iterable[tuple[str, bytes]]) -> Iterator[tuple[str, Any]]:
    for place, piece in pieces:
        with Place(name, place):
            record = decode(piece)
        yield place, record


def _document(name: str, content: bytes) -> Records:
    with Place(name, ""):
        document = decode(content, _UNDECODED if content[:1024].lstrip().startswith(b"[") else None)
    if isinstance(document, dict) and not format_of(document):
        document = _wrapped_list(document) or document
    if not isinstance(document, list):
        return Records([("", document)], 1)
    placed = ((f"record {number}", record) for number, record in enumerate(document, 1))
    if document and isinstance(document[0], msgspec.Raw):
        return _conversation_or(
            Records(_decoded(name, ((at, bytes(raw)) for at, raw in placed)), len(document))
        )
    return _conversation_or(Records(placed, len(document)))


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


def _too_large() -> str:
    size = limits.in_words(limits.RECORD_BYTES)
    return f"one piece of JSON is over {size}, the most that Fairmark reads; write an attempt a line"
