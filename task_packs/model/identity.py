"""Content hashes. They are stored in users' files, so what goes into them must never change."""

import hashlib
from functools import cache
from typing import Any, NewType

import msgspec

ItemId = NewType("ItemId", str)
"""One revision of one instance; the same in every workspace."""

AttemptId = NewType("AttemptId", str)

_canonical = msgspec.json.Encoder(order="sorted").encode


def digest(*parts: object) -> str:
    return hashlib.sha256(_canonical(parts)).hexdigest()[:32]


class Value(msgspec.Struct, frozen=True, omit_defaults=True):
    """Base of the stored types. Defaults are left out, so a new optional field changes no hash."""


def as_stored(value: object, kind: Any) -> object:
    """The value as it reads back from a file, where a 1 given for a float has become 1.0."""
    return _decoder(kind).decode(msgspec.json.encode(value))


@cache
def _decoder(kind: Any) -> msgspec.json.Decoder[Any]:
    return msgspec.json.Decoder(kind)
