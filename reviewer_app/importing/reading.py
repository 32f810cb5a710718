"""Opens a file for storing. A second process reads and packs a large trace file, while the first stores."""

import gc
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import replace
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any

import msgspec

from data_store.benchmark.packing import PackedEntry, packed_runs
from reviewer_app.importing import ahead
from task_packs.importers.opening import holds_traces, open_source
from task_packs.importers.spreadsheets.listings import Layout
from task_packs.model.entries import Source
from task_packs.model.errors import Unreadable
from task_packs.model.progress import Progress, quiet

_RUNS_AHEAD = 64
_RUN = msgspec.msgpack.Decoder(list[PackedEntry])

Opened = tuple[Source, Iterable[PackedEntry] | None]


@contextmanager
def open_quickly(path: Path, layout: Layout | None = None, progress: Progress = quiet) -> Iterator[Opened]:
    """As `open_source`, with the same notes and refusals. Entries that come packed are given beside it."""
    if ahead.is_worth_a_process(path) and holds_traces(path):
        with ahead.reader(path) as pipe:
            yield _received(path, pipe)
    else:
        with open_source(path, layout, progress) as source:
            yield source, None


def _received(path: Path, pipe: Connection) -> Opened:
    def receive() -> Any:
        try:
            message = pipe.recv()
        except (EOFError, OSError) as error:
            raise Unreadable(path.name, "", "reading it stopped unexpectedly") from error
        if isinstance(message, Exception):
            raise message
        return message

    def entries() -> Iterator[PackedEntry]:
        while run := receive():
            yield from _RUN.decode(run)
        source.notes += receive()

    source: Source = receive()
    return source, entries()


def send(path: Path, pipe: Connection) -> None:
    gc.freeze()
    # A thread does the sending, so that reading goes on while the other side is busy with a commit.
    with suppress(OSError), ThreadPoolExecutor(1) as sender:
        unsent = deque[Future[None]]()
        for message in _messages(path):
            unsent.append(sender.submit(pipe.send, message))
            if len(unsent) > _RUNS_AHEAD:
                unsent.popleft().result()


def _messages(path: Path) -> Iterator[object]:
    """The source's description, runs of entries, an empty run and the notes; or at any point a failure."""
    try:
        with open_source(path) as source:
            yield replace(source, entries=(), notes=[])
            yield from map(msgspec.msgpack.encode, packed_runs(source.entries))
            yield from (b"", source.notes)
    except Exception as error:
        yield error
