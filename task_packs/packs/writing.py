"""Writes a pack."""

import zipfile
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

import msgspec

from task_packs.files.csv_out import csv_bytes
from task_packs.files.whole import written_whole
from task_packs.model.entries import Entry, PackInfo
from task_packs.model.forms import show_answer
from task_packs.model.instances import Filed
from task_packs.packs import format

_INDEX_HEADINGS = ("Item", "Task", "Title", "Tier", "Planted condition", "Question", "Key")


@dataclass
class Encoded:
    """A run of entries as bytes, which cross between processes far faster than the objects."""

    lines: list[tuple[bytes, bytes, tuple[object, ...]]] = field(default_factory=list)
    exhibits: dict[str, bytes] = field(default_factory=dict)


def encode(entries: Iterable[Entry]) -> Encoded:
    encoded, as_json = Encoded(), msgspec.json.encode
    for entry in entries:
        instance, key = entry.instance, entry.key
        planted = key.planted.label if key.planted else ""
        answer = show_answer(instance.form, key.answer)
        row = (instance.name, instance.task, instance.title, key.tier, planted, instance.question, answer)
        encoded.lines.append((as_json(Filed.of(instance)), as_json(format.KeyLine(instance.id, key)), row))
        for exhibit in instance.exhibits:
            if exhibit.hash not in encoded.exhibits:
                encoded.exhibits[exhibit.hash] = as_json(exhibit)
    return encoded


def write_pack(path: Path, info: PackInfo, entries: Iterable[Entry]) -> int:
    """Returns the number of items."""
    return write_encoded(path, info, [encode(entries)])


def write_encoded(path: Path, info: PackInfo, runs: Iterable[Encoded], *, by_id: bool = False) -> int:
    lines, written = [], set[str]()
    with written_whole(path) as staged, zipfile.ZipFile(staged, "w") as pack:

        def put(member: str, content: bytes) -> None:
            # ZipInfo's fixed date makes the same items give the same bytes.
            pack.writestr(zipfile.ZipInfo(member), content, zipfile.ZIP_DEFLATED, compresslevel=1)

        put(format.MANIFEST, msgspec.json.format(msgspec.json.encode(format.Manifest(format.FORMAT, info))))
        for run in runs:
            lines += run.lines
            for name in sorted(run.exhibits.keys() - written):
                put(format.exhibit_member(name), run.exhibits[name])
            written.update(run.exhibits)
        if by_id:
            lines.sort(key=lambda line: str(line[2][0]))
        put(format.INSTANCES, b"".join(line[0] + b"\n" for line in lines))
        put(format.KEYS, b"".join(line[1] + b"\n" for line in lines))
        put(format.INDEX, csv_bytes([_INDEX_HEADINGS, *(line[2] for line in lines)]))
    return len(lines)
