"""The members of a packet, and what each holds."""

from typing import Literal

from data_store.people import Person
from data_store.review.decisions import Status
from data_store.seat import Work
from task_packs.model.entries import Marked, PackInfo
from task_packs.model.identity import ItemId, Value
from task_packs.model.instances import Filed
from task_packs.model.keys import Key

FORMAT = 1
SUFFIX = ".fmpacket"
MOST_BYTES = 9_500_000
"""Of a packet that goes out."""
UNPACKED_BYTES = 2**30

MANIFEST = "packet.json"
RECORDS = "records.jsonl"
ITEMS = "items.jsonl"
QUESTIONS = "questions.jsonl"
SEAL = "seal.txt"


class Reply(Value, frozen=True):
    """What the maintainers made of one of the recipient's flags."""

    flag: str
    item: str
    note: str
    status: Status
    comments: tuple[str, ...] = ()


class Manifest(Value, frozen=True, kw_only=True):
    format: int
    id: str
    direction: Literal["out", "back"]
    work: Work
    member: Person
    """Going out, as the maintainer listed them; coming back, as they sign themselves."""
    secret: str = ""
    """Only going out. It is the key of the seal in both directions."""
    written: int = 0
    """Going out: it grows with the maintainer's workspace, so an older packet is known without a clock."""
    replies: tuple[Reply, ...] = ()


class ItemLine(Value, frozen=True):
    """An item to review."""

    filed: Filed
    key: Key
    pack: PackInfo | None = None
    attempts: tuple[Marked, ...] = ()


class QuestionLine(Value, frozen=True):
    """An item to sit. Its source's id is left out, since that might name a tier or be looked up."""

    item: ItemId
    identity: str
    filed: Filed
