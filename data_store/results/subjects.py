"""The items and takers that results are about, and what review has said of them."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

import msgspec

from data_store.benchmark.content import load_content
from data_store.results.columns import Moment
from data_store.review.decisions import Status, raised_flags
from data_store.review.links import LINKED
from data_store.review.overrides import OVERRIDDEN
from data_store.review.withdrawals import REPLACED
from data_store.workspace import Workspace
from task_packs.model.attempts import Taker
from task_packs.model.forms import FREE_TEXT, AnswerForm


class ItemRow(NamedTuple):
    n: int
    id: str
    benchmark: str
    name: str
    task: str
    title: str
    content: int
    tier: int | None
    variant: str
    planted: str
    answer: str
    """The key's, as JSON, like the two after it."""
    metadata: str
    margins: str


def item_rows(workspace: Workspace, moment: Moment) -> list[ItemRow]:
    rows = workspace.rows(
        f"""SELECT i.n, i.id, i.benchmark, i.name, i.task, i.title, i.content,
                   k.tier, k.variant, k.planted, k.answer, k.metadata, k.margins
            FROM item_row i JOIN item_key k ON k.n = i.key WHERE {moment.holds("i")} ORDER BY i.n"""
    )
    return list(map(ItemRow._make, rows))


def replaced_items(workspace: Workspace) -> list[int]:
    return workspace.column(f"SELECT n FROM item i WHERE {REPLACED}")


def link_targets(workspace: Workspace) -> dict[int, int]:
    return dict(workspace.rows(LINKED))


def takers(workspace: Workspace) -> dict[int, Taker]:
    return {
        n: msgspec.json.decode(body, type=Taker) for n, body in workspace.rows("SELECT n, body FROM taker")
    }


def overridden_outcomes(workspace: Workspace) -> dict[int, str]:
    """By the attempt's number."""
    return dict(
        workspace.rows(f"SELECT a.n, o.outcome FROM ({OVERRIDDEN}) o JOIN attempt a ON a.id = o.attempt")
    )


def flagged_items(workspace: Workspace) -> set[int]:
    """Those reached by a flag that faults the item, unless it was dismissed or its key has been corrected."""
    revision = "SELECT k.revision FROM item_row i JOIN item_key k ON k.n = i.key WHERE i.id = ?"
    subjects = [
        flag.subject
        for flag, status in ((raised.flag, raised.status) for raised in raised_flags(workspace))
        if flag.faults_item
        and status not in (Status.REJECTED, Status.DUPLICATE)
        and (status is not Status.FIXED or workspace.value(revision, (flag.item,)) == flag.key_revision)
    ]
    reached = """SELECT n FROM item WHERE key IN
                 (SELECT key FROM key_subject WHERE subject IN (SELECT value FROM json_each(?)))"""
    return set(workspace.column(reached, (msgspec.json.encode(subjects).decode(),)))


def last_record(workspace: Workspace, kinds: Iterable[str]) -> int:
    """Grows whenever a record of one of these kinds is added."""
    query = "SELECT coalesce(max(n), 0) FROM record WHERE kind IN (SELECT value FROM json_each(?))"
    return int(workspace.value(query, (msgspec.json.encode([*kinds]).decode(),)))


class _FormOnly(msgspec.Struct):
    form: msgspec.Raw = msgspec.field(default_factory=msgspec.Raw)


class _FiledForm(msgspec.Struct):
    instance: _FormOnly


def load_form(workspace: Workspace, item: ItemRow) -> AnswerForm:
    """Without the rest of the item. Items with the same form share one object."""
    return _form(bytes(load_content(workspace, item.content, _FiledForm).instance.form))


@lru_cache(maxsize=1024)
def _form(stored: bytes) -> AnswerForm:
    return msgspec.json.decode(stored, type=AnswerForm) if stored else FREE_TEXT
