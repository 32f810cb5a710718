"""Large values, stored as compressed JSON."""

import sys
from typing import Any

import msgspec

from data_store.workspace import Workspace

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

_compressor = zstd.ZstdCompressor(level=1)


def packed(value: object) -> bytes:
    return _compressor.compress(msgspec.json.encode(value), zstd.ZstdCompressor.FLUSH_FRAME)


def load_content(workspace: Workspace, n: int, kind: Any) -> Any:
    body = workspace.value("SELECT body FROM content WHERE n = ?", (n,))
    return msgspec.json.decode(zstd.decompress(body), type=kind)


def as_json(value: object) -> str:
    return msgspec.json.encode(value).decode()
