"""Reads a large trace file in a second process, while the first stores what has been read."""

import multiprocessing
import os
import signal
from collections import deque
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import replace
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any

import msgspec

from task_packs.files import limits
from task_packs.importers.opening import holds_traces, open_source
from task_packs.importers.spreadsheets.listings import Layout
from task_packs.model.entries import Entry, Source
from task_packs.model.errors import Unreadable
from task_packs.model.progress import Progress, quiet

WORTH_A_PROCESS = 12 * limits.MIB

_RUN_BYTES = 2 * limits.MIB
_RUNS_AHEAD = 8
_ENTRY = msgspec.msgpack.Decoder(Entry)


def open_quickly(
    path: Path, layout: Layout | None = None, progress: Progress = quiet
) -> AbstractContextManager[Source]:
    """As `open_source`, with the same entries, notes and refusals."""
    if (
        path.is_file()
        and holds_traces(path)
        and path.stat().st_size >= WORTH_A_PROCESS
        and (os.cpu_count() or 1) > 1
    ):
        return _read_ahead(path)
    return open_source(path, layout, progress)


@contextmanager
def _read_ahead(path: Path) -> Iterator[Source]:
    processes = multiprocessing.get_context("spawn")
    pipe, far_end = processes.Pipe()
    reader = processes.Process(target=_send, args=(path, far_end), daemon=True)
    reader.start()
    far_end.close()

    def receive() -> Any:
        try:
            message = pipe.recv()
        except (EOFError, OSError) as error:
            raise Unreadable(path.name, "", "reading it stopped unexpectedly") from error
        if isinstance(message, Exception):
            raise message
        return message

    def entries() -> Iterator[Entry]:
        while run := receive():
            yield from map(_ENTRY.decode, run)
        source.notes += receive()

    try:
        source: Source = receive()
        source.entries = entries()
        yield source
    finally:
        reader.kill()
        reader.join()
        pipe.close()


def _send(path: Path, pipe: Connection) -> None:
    # Ctrl+C reaches both processes, and the first ends this one.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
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
            run, size = list[bytes](), 0
            for entry in source.entries:
                run.append(msgspec.msgpack.encode(entry))
                size += len(run[-1])
                if size >= _RUN_BYTES:
                    yield run
                    run, size = [], 0
            yield from filter(None, [run])
            yield from ([], source.notes)
    except Exception as error:
        yield error
