"""The members of a pack, and what each holds."""

from task_packs.model.entries import PackInfo
from task_packs.model.identity import Value
from task_packs.model.keys import Key

FORMAT = 1

MANIFEST = "pack.json"
INSTANCES = "instances.jsonl"
KEYS = "keys.jsonl"
INDEX = "items.csv"


def exhibit_member(name: str) -> str:
    return f"exhibits/{name}.json"


class Manifest(Value, frozen=True):
    format: int
    pack: PackInfo


class KeyLine(Value, frozen=True):
    """Line n of the keys belongs to line n of the instances, and repeats its id as a check."""

    id: str
    key: Key
