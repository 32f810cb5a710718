"""Zip files, deflate or Zstandard. Members are read into memory and never extracted by name."""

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

_DAMAGE = (zipfile.BadZipFile, zlib.error, ZstdError, EOFError, RuntimeError, ValueError, OSError)


class Archive:
    def __init__(self, name: str, opened: zipfile.ZipFile) -> None:
        self.name = name
        self._zip = opened
        self.members = dict.fromkeys(opened.namelist()).keys()

    def read(self, member: str) -> bytes:
        """Where a name occurs twice, the last one."""
        if member not in self.members:
            raise Unreadable(self.name, member, "it is missing from the zip file")
        size = self._zip.getinfo(member).file_size
        if size > limits.MEMBER_BYTES:
            raise Unreadable(self.name, member, f"it unpacks to over {limits.MEMBER_BYTES // limits.GIB} GB")
        try:
            with self._zip.open(member) as file:
                # Asking for the stated size bounds memory even where the statement is false.
                return file.read(size + 1)
        except _DAMAGE as error:
            raise Unreadable(self.name, member, f"the zip file is damaged ({error})") from error


@contextmanager
def open_archive(path: Path) -> Iterator[Archive]:
    try:
        opened = zipfile.ZipFile(path)
    except _DAMAGE as error:
        raise Unreadable(path.name, "", f"the zip file is damaged or cut short ({error})") from error
    with opened:
        if sum(member.file_size for member in opened.infolist()) > limits.UNPACKED_BYTES:
            raise Unreadable(path.name, "", f"it unpacks to over {limits.UNPACKED_BYTES // limits.GIB} GB")
        yield Archive(path.name, opened)
