"""Large values, stored as compressed JSON."""

import sys
from pathlib import Path
from typing import Any

import msgspec

from data_store.failures import damaged
from data_store.workspace import Workspace

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

# With the checksum, a spoilt byte is reported rather than read as another figure.
_compressor = zstd.ZstdCompressor(
    options={zstd.CompressionParameter.compression_level: 1, zstd.CompressionParameter.checksum_flag: 1}
)


def packed(value: object) -> bytes:
    return _compressor.compress(msgspec.json.encode(value), zstd.ZstdCompressor.FLUSH_FRAME)


def unpacked(body: bytes, workspace: Path) -> bytes:
    try:
        return zstd.decompress(body)
    except (zstd.ZstdError, TypeError) as error:
        raise damaged(workspace) from error


def decoded(body: bytes, kind: Any, workspace: Path) -> Any:
    return msgspec.json.decode(unpacked(body, workspace), type=kind)


def load_content(workspace: Workspace, n: int, kind: Any) -> Any:
    body = workspace.value("SELECT body FROM content WHERE n = ?", (n,))
    return decoded(body, kind, workspace.path)


def as_json(value: object) -> str:
    return msgspec.json.encode(value).decode()
