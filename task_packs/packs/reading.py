"""Reads a pack."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from typing import Any

import msgspec

from task_packs.files.zips import Archive, open_archive
from task_packs.model.entries import Entry, Source
from task_packs.model.errors import Unreadable
from task_packs.model.exhibits import Exhibit
from task_packs.model.instances import Filed
from task_packs.packs import format
from task_packs.packs.soundness import fault_in


class _Versioned(msgspec.Struct):
    format: int


@contextmanager
def open_pack(path: Path) -> Iterator[Source]:
    with open_archive(path) as archive:
        yield read_pack(archive)


def read_pack(archive: Archive) -> Source:
    manifest = archive.read(format.MANIFEST)
    version = _decode(archive, format.MANIFEST, manifest, _Versioned).format
    if version > format.FORMAT:
        cause = f"it is in pack format {version}, from a newer Fairmark; update Fairmark to open it"
        raise Unreadable(archive.name, "", cause)
    info = _decode(archive, format.MANIFEST, manifest, format.Manifest).pack
    instances, keys = _lines(archive, format.INSTANCES), _lines(archive, format.KEYS)
    if len(instances) != len(keys):
        raise Unreadable(archive.name, format.KEYS, f"it has {len(keys)} keys for {len(instances)} items")
    return Source(archive.name, "Fairmark pack", _entries(archive, instances, keys), len(keys), info)


def _entries(
    archive: Archive, instances: list[tuple[str, bytes]], keys: list[tuple[str, bytes]]
) -> Iterator[Entry]:
    @lru_cache(maxsize=64)
    def exhibit(name: str) -> Any:
        member = format.exhibit_member(name)
        return _decode(archive, member, archive.read(member), Exhibit)

    for (place, line), (key_place, key_line) in zip(instances, keys, strict=True):
        instance = _decode(archive, place, line, Filed).whole(exhibit)
        keyed = _decode(archive, key_place, key_line, format.KeyLine)
        if keyed.id != instance.id:
            cause = f"the key is for item {keyed.id}, but the item on that line is {instance.id}"
            raise Unreadable(archive.name, key_place, cause)
        if fault := fault_in(instance, keyed.key):
            raise Unreadable(archive.name, place, fault)
        yield Entry(instance, keyed.key)


def _lines(archive: Archive, member: str) -> list[tuple[str, bytes]]:
    lines = enumerate(archive.read(member).splitlines(), 1)
    return [(f"{member}, line {number}", line) for number, line in lines if line.strip()]


def _decode(archive: Archive, place: str, content: bytes, kind: Any) -> Any:
    try:
        return msgspec.json.decode(content.decode("utf-8-sig"), type=kind)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise Unreadable(archive.name, place, str(error)) from error
