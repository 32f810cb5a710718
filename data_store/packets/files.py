"""Reads and writes a packet's file. A seal over every member tells if it was cut short or altered."""

import hashlib
import hmac
import io
import zipfile
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import msgspec

from data_store.packets import format
from data_store.packets.format import Manifest
from task_packs.files import limits
from task_packs.files.zips import open_archive
from task_packs.model.errors import Unreadable

_FIRST_NAME = 30
"""Where a zip file gives the name of its first member."""


class _Versioned(msgspec.Struct):
    format: int


@dataclass(frozen=True)
class Packet:
    name: str
    manifest: Manifest
    members: dict[str, bytes]
    seal: bytes

    def require_sealed(self, secret: str) -> None:
        if not hmac.compare_digest(self.seal, _seal(self.members, secret)):
            raise self.refused("it has been altered since it was written; ask for it to be sent again")

    def refused(self, cause: str) -> Unreadable:
        return Unreadable(self.name, "", cause)

    def value(self, member: str, kind: Any) -> Any:
        return _decoded(self.name, member, msgspec.json.Decoder(kind).decode, self.members)

    def lines(self, member: str, kind: Any) -> Any:
        return _decoded(self.name, member, msgspec.json.Decoder(kind).decode_lines, self.members)


def is_packet(path: Path) -> bool:
    """By its suffix or, since mail programs rename files, by the name of the zip's first member."""
    try:
        with path.open("rb") as file:
            start = file.read(_FIRST_NAME + len(format.MANIFEST))
    except OSError:
        return False
    return path.suffix.lower() == format.SUFFIX or (
        start[_FIRST_NAME:] == format.MANIFEST.encode() and start[:2] == b"PK"
    )


def read_packet(path: Path) -> Packet:
    """One going out has its seal checked here. One coming back needs the maintainer's copy of the secret."""
    with open_archive(path) as archive:
        if archive.unpacked_bytes > format.UNPACKED_BYTES:
            raise Unreadable(path.name, "", limits.too_large("it unpacks to", format.UNPACKED_BYTES))
        members = {format.MANIFEST: archive.read(format.MANIFEST)}
        version = _decoded(
            path.name, format.MANIFEST, msgspec.json.Decoder(_Versioned).decode, members
        ).format
        if version > format.FORMAT:
            cause = f"it is in packet format {version}, from a newer Fairmark; update Fairmark to open it"
            raise Unreadable(path.name, "", cause)
        manifest = _decoded(path.name, format.MANIFEST, msgspec.json.Decoder(Manifest).decode, members)
        members = {name: archive.read(name) for name in archive.members if name != format.SEAL}
        packet = Packet(path.name, manifest, members, archive.read(format.SEAL))
    if manifest.direction == "out":
        packet.require_sealed(manifest.secret)
    return packet


def packet_bytes(manifest: Manifest, members: Mapping[str, bytes], secret: str) -> bytes:
    members = {format.MANIFEST: msgspec.json.format(msgspec.json.encode(manifest)), **members}
    with zipfile.ZipFile(content := io.BytesIO(), "w") as packet:
        for name, member in {**members, format.SEAL: _seal(members, secret)}.items():
            packet.writestr(zipfile.ZipInfo(name), member, zipfile.ZIP_DEFLATED, compresslevel=4)
    return content.getvalue()


def file_name(*parts: str) -> str:
    """People's names may hold anything; a file's may not."""
    name = "".join(c if c.isalnum() or c in "-()" else " " for c in " ".join(parts))
    return " ".join(name.split()).encode()[:150].decode(errors="ignore")


def _seal(members: Mapping[str, bytes], secret: str) -> bytes:
    listing = "".join(f"{hashlib.sha256(members[name]).hexdigest()}  {name}\n" for name in sorted(members))
    return hmac.new(secret.encode(), listing.encode(), "sha256").hexdigest().encode()


def _decoded(file: str, member: str, decode: Any, members: Mapping[str, bytes]) -> Any:
    if member not in members:
        raise Unreadable(file, member, "it is missing from the packet")
    try:
        return decode(members[member])
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise Unreadable(file, member, str(error)) from error
