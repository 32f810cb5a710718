"""Zip files, deflate or Zstandard. Members are read into memory and never extracted by name."""

import lzma
import sys
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from task_packs.files import limits
from task_packs.model.errors import Unreadable

if sys.version_info >= (3, 14):
    import zipfile

    from compression.zstd import ZstdError
else:
    from backports.zstd import ZstdError, zipfile

_DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    lzma.LZMAError,
    ZstdError,
    EOFError,
    RuntimeError,
    ValueError,
    OSError,
)


class Archive:
    def __init__(self, name: str, opened: zipfile.ZipFile) -> None:
        self.name = name
        self._zip = opened
        self._copies: dict[str, list[zipfile.ZipInfo]] = {}
        for info in opened.infolist():
            self._copies.setdefault(info.filename, []).append(info)
        self.members = self._copies.keys()
        self.unpacked_bytes = sum(info.file_size for info in opened.infolist())

    def read(self, member: str) -> bytes:
        """Where a name occurs twice, the last one."""
        if member not in self.members:
            raise Unreadable(self.name, member, "it is missing from the zip file")
        return self._unpack(self._copies[member][-1])

    def size(self, member: str) -> int:
        """Unpacked, with every copy."""
        return sum(info.file_size for info in self._copies[member])

    def read_copies(self, member: str) -> Iterator[bytes]:
        """Every member of that name, oldest first."""
        return map(self._unpack, self._copies[member])

    def _unpack(self, info: zipfile.ZipInfo) -> bytes:
        if info.file_size > limits.RECORD_BYTES:
            raise Unreadable(self.name, info.filename, limits.too_large("it unpacks to", limits.RECORD_BYTES))
        try:
            with self._zip.open(info) as file:
                # Asking for the stated size bounds memory even where the statement is false.
                return file.read(info.file_size + 1)
        except _DAMAGE as error:
            raise Unreadable(self.name, info.filename, f"the zip file is damaged ({error})") from error


@contextmanager
def open_archive(path: Path) -> Iterator[Archive]:
    try:
        opened = zipfile.ZipFile(path)
    except _DAMAGE as error:
        raise Unreadable(path.name, "", f"the zip file is damaged or cut short ({error})") from error
    with opened:
        archive = Archive(path.name, opened)
        if archive.unpacked_bytes > limits.UNPACKED_BYTES:
            raise Unreadable(path.name, "", limits.too_large("it unpacks to", limits.UNPACKED_BYTES))
        yield archive
