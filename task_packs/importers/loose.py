"""JSON as harnesses really write it, and values whose type no schema guarantees."""

import json
import math
import re
from typing import Any

import msgspec

from task_packs.files import limits
from task_packs.importers.faults import TOO_DEEP, Malformed

Record = dict[str, Any]

_UNSTORABLE = re.compile("[\0\ud800-\udfff]")
_NUL = re.compile(rb"\\u0000")
"""A pattern skips to each backslash, which is several times quicker than `in`."""
_ANYTHING: msgspec.json.Decoder[Any] = msgspec.json.Decoder()


def decode(content: bytes, fast: msgspec.json.Decoder[Any] | None = None) -> Any:
    """Bare NaN, lone surrogates and NUL are not standard or not storable, so they take the slow road."""
    if not _NUL.search(content):
        try:
            return (fast or _ANYTHING).decode(content)
        except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
            pass
    try:
        return storable(json.loads(content, strict=False))
    except json.JSONDecodeError as error:
        where = f"line {error.lineno}, " if b"\n" in content.strip() else ""
        fault = error.msg.removesuffix(" at").removesuffix(" starting").lower()
        raise Malformed(f"it is not valid JSON ({fault} at {where}column {error.colno})") from error
    except UnicodeDecodeError as error:
        raise Malformed("it is not UTF-8 text; save it as UTF-8") from error
    except RecursionError as error:
        raise Malformed(TOO_DEEP) from error
    except ValueError as error:
        raise Malformed("it holds a number with thousands of digits") from error


def storable(value: Any, depth: int = 0) -> Any:
    """The value in types that JSON, SQLite and Qt all hold, with a visible mark for what they cannot."""
    if isinstance(value, str):
        return _UNSTORABLE.sub(lambda found: "␀" if found[0] == "\0" else "\ufffd", value)
    if isinstance(value, dict | list | tuple):
        if depth >= limits.NESTING:
            raise Malformed(TOO_DEEP)
        if isinstance(value, dict):
            return {storable(str(name)): storable(part, depth + 1) for name, part in value.items()}
        return [storable(part, depth + 1) for part in value]
    if isinstance(value, float):
        return value if math.isfinite(value) else None
    if isinstance(value, int):
        return value if abs(value) < 2**63 else str(value)
    return None if value is None else storable(str(value))


def mapping(value: Any) -> Record:
    return value if isinstance(value, dict) else {}


def listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [] if value is None or value == "" else [value]


def required_list(record: Record, name: str) -> list[Any]:
    value = record.get(name)
    if not isinstance(value, list):
        raise Malformed(f"“{name}” should be a list")
    return value


def first(record: Record, *paths: str) -> Any:
    """The first of these dotted paths that holds something."""
    for path in paths:
        value: Any = record
        for name in path.split("."):
            value = value.get(name) if isinstance(value, dict) else None
        if value is not None and value != "":
            return value
    return None


def number(value: Any) -> float | None:
    is_number = isinstance(value, int | float) and not isinstance(value, bool)
    return float(value) if is_number and abs(value) < 1e300 else None


def count(value: Any) -> int | None:
    figure = number(value)
    return int(figure) if figure is not None and 0 <= figure < 1e15 and figure.is_integer() else None


def text(value: Any) -> str:
    if isinstance(value, str):
        return value
    if type(value) is int:
        return str(value)
    return "" if value is None else json.dumps(storable(value), ensure_ascii=False).strip('"')


def in_lines(value: Any) -> str:
    """An object as a `name: value` line for each member."""
    if isinstance(value, dict):
        return "\n".join(f"{name}: {text(part)}" for name, part in value.items())
    return text(value)


def without(record: Record, names: frozenset[str] | set[str]) -> Record:
    return {name: value for name, value in record.items() if name not in names and value is not None}
