"""Generates the published JSON Schemas. Run from the project's root: python -m tests.schemas"""

import ast
import inspect
import json
from itertools import pairwise
from pathlib import Path

import msgspec

from reviewer_app.exports.reports import FlagReport
from task_packs.model.exhibits import Exhibit
from task_packs.model.instances import Filed
from task_packs.packs.format import KeyLine, Manifest

FOLDER = Path(__file__).parents[1] / "docs" / "schemas"
PUBLISHED = {
    "pack": ("pack.json in a Fairmark pack", Manifest),
    "instance": ("A line of instances.jsonl in a Fairmark pack", Filed),
    "key": ("A line of keys.jsonl in a Fairmark pack", KeyLine),
    "exhibit": ("A file under exhibits/ in a Fairmark pack", Exhibit),
    "flag": ("A line of a Fairmark flag export in JSON Lines", FlagReport),
}


def schema(name):
    title, kind = PUBLISHED[name]
    made = msgspec.json.schema(kind)
    for struct in _structs(msgspec.inspect.type_info(kind), {}):
        properties = made["$defs"][struct.__name__]["properties"]
        for field, description in _field_descriptions(struct):
            properties[field]["description"] = description
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", "title": title} | made


def _structs(info, found):
    """Every struct that a type reaches."""
    if isinstance(info, msgspec.inspect.StructType):
        if info.cls in found:
            return found
        found[info.cls] = None
    if isinstance(info, msgspec.Struct | tuple):
        for part in info if isinstance(info, tuple) else msgspec.structs.astuple(info):
            _structs(part, found)
    return found


def _field_descriptions(struct):
    """A field's docstring exists only in the source."""
    for holder in struct.__mro__:
        if holder.__module__.partition(".")[0] not in ("msgspec", "builtins"):
            for field, after in pairwise(ast.parse(inspect.getsource(holder)).body[0].body):
                if isinstance(field, ast.AnnAssign) and isinstance(after, ast.Expr):
                    yield field.target.id, inspect.cleandoc(after.value.value)


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    for name in PUBLISHED:
        text = json.dumps(schema(name), indent=1, ensure_ascii=False)
        (FOLDER / f"{name}.schema.json").write_text(f"{text}\n", encoding="utf-8")
