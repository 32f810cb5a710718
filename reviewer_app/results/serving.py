"""The analyst's side. It keeps the attempts in memory between pages, and imports no Qt."""

import io
import pickle
import traceback
from collections import deque
from contextlib import suppress
from functools import partial
from itertools import count
from multiprocessing.connection import Connection
from pathlib import Path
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
from reviewer_app.analysis.results.pages import PAGES, Asked
from reviewer_app.analysis.results.selection import Selection
from reviewer_app.analysis.results.slices import task_labels
from reviewer_app.results.exchange import Reply, Request
from task_packs.model.errors import UserError
from widgets.charts.blocks import Behind, Ticket


def serve(pipe: Connection, path: Path) -> None:
    desk = _Desk(path)
    with suppress(EOFError, OSError):
        while True:
            asked = pipe.recv()
            try:
                pipe.send_bytes(desk.items(asked) if isinstance(asked, Ticket) else desk.page(asked))
            except UserError as error:
                pipe.send(UserError(str(error)))
            except Exception:
                pipe.send(RuntimeError(traceback.format_exc()))


class _Desk:
    def __init__(self, path: Path) -> None:
        self._path, self._numbers = path, count()
        self._version: object = None
        self._selection: Selection | None = None
        # The page before the last may still be on show when a figure is clicked.
        self._tickets = deque[dict[int, Behind]](maxlen=2)

    def items(self, ticket: Ticket) -> bytes:
        return pickle.dumps(
            [n for held in self._tickets if ticket.number in held for n in held[ticket.number]()]
        )

    def page(self, request: Request) -> bytes:
        held: dict[int, Behind] = {}
        numbers = self._numbers

        class Pickler(pickle.Pickler):
            def reducer_override(self, value: object) -> Any:
                if not isinstance(value, partial):
                    return NotImplemented
                held[number := next(numbers)] = value
                return Ticket, (number,)

        Pickler(packed := io.BytesIO()).dump(self._reply(request))
        self._tickets.append(held)
        return packed.getvalue()

    def _select(self, request: Request) -> Selection:
        with Workspace(self._path) as workspace:
            version = (
                benchmark_version(workspace),
                last_record(workspace, (Flag.KIND, Decision.KIND, Link.KIND, Override.KIND, Withdrawal.KIND)),
            )
            if self._selection is None or version != self._version:
                self._selection, self._version = Selection(read_facts(workspace), request.basis), version
        if self._selection.basis != request.basis:
            self._selection = Selection(self._selection.facts, request.basis)
        return self._selection

    def _reply(self, request: Request) -> Reply:
        selection = self._select(request)
        facts, pages = selection.facts, {page.title: bool(page.applies(selection)) for page in PAGES}
        page = next((page for page in PAGES if page.title == request.page), PAGES[0])
        blocks = (
            list(page.blocks(selection, Asked(request.level, request.picks))) if pages[page.title] else []
        )
        items = [item for item in facts.items if request.basis.benchmark in (None, item.benchmark)]
        tasks = {task: label for (_, task), label in task_labels(items).items() if task}
        return Reply(
            page=page.title,
            blocks=blocks,
            advice=page.otherwise,
            pages=pages,
            packs={
                name: name or "No pack named" for name in sorted({item.benchmark for item in facts.items})
            },
            tasks=dict(sorted(tasks.items())),
            tiers=sorted({item.tier for item in items if item.tier is not None}),
            summary=selection.size,
        )
