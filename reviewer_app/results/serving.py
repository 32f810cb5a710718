"""Runs in the Results screen's reader. It keeps the attempts in memory between pages, and imports no Qt."""

import io
import pickle
from collections import deque
from functools import partial
from itertools import count
from typing import Any

from data_store.benchmark.counts import benchmark_version
from data_store.results.subjects import last_record
from data_store.review.decisions import Decision
from data_store.review.flags import Flag
from data_store.review.links import Link
from data_store.review.overrides import Override
from data_store.review.withdrawals import Withdrawal
from data_store.workspace import Workspace
from reviewer_app.analysis.facts import read_facts
from reviewer_app.analysis.results.asking import Basis
from reviewer_app.analysis.results.pages import PAGES, Asked
from reviewer_app.analysis.results.selection import Selection
from reviewer_app.analysis.results.slices import task_labels
from reviewer_app.results.exchange import Reply, Request
from widgets.charts.blocks import Behind, Ticket

_kept: dict[object, Selection] = {}
"""One only, under the version of the workspace that it was read from."""
_numbers = count()
_tickets = deque[dict[int, Behind]](maxlen=2)
"""The page before the last may still be on show when a figure is clicked."""


def page(workspace: Workspace, request: Request) -> bytes:
    """A pickled `Reply`, with a ticket in place of each way to the items behind a figure."""
    held: dict[int, Behind] = {}

    class Pickler(pickle.Pickler):
        def reducer_override(self, value: object) -> Any:
            if not isinstance(value, partial):
                return NotImplemented
            held[number := next(_numbers)] = value
            return Ticket, (number,)

    Pickler(packed := io.BytesIO()).dump(_reply(_select(workspace, request.basis), request))
    _tickets.append(held)
    return packed.getvalue()


def items(_: Workspace, ticket: Ticket) -> list[int]:
    return [n for held in _tickets if ticket.number in held for n in held[ticket.number]()]


def _select(workspace: Workspace, basis: Basis) -> Selection:
    opinions = last_record(workspace, (Flag.KIND, Decision.KIND, Link.KIND, Override.KIND, Withdrawal.KIND))
    version = workspace.path, benchmark_version(workspace), opinions
    if version not in _kept:
        _kept.clear()
        _kept[version] = Selection(read_facts(workspace), basis)
    if _kept[version].basis != basis:
        _kept[version] = Selection(_kept[version].facts, basis)
    return _kept[version]


def _reply(selection: Selection, request: Request) -> Reply:
    facts, pages = selection.facts, {page.title: bool(page.applies(selection)) for page in PAGES}
    shown = next((page for page in PAGES if page.title == request.page), PAGES[0])
    blocks = list(shown.blocks(selection, Asked(request.level, request.picks))) if pages[shown.title] else []
    items = [item for item in facts.items if request.basis.benchmark in (None, item.benchmark)]
    tasks = {task: label for (_, task), label in task_labels(items).items() if task}
    return Reply(
        page=shown.title,
        blocks=blocks,
        advice=shown.otherwise,
        pages=pages,
        packs={name: name or "No pack named" for name in sorted({item.benchmark for item in facts.items})},
        tasks=dict(sorted(tasks.items())),
        tiers=sorted({item.tier for item in items if item.tier is not None}),
        summary=selection.size,
    )
