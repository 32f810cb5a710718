"""Opens a file for storing. A second process reads and packs a large trace file, while the first stores."""

from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import replace
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any

import msgspec

from data_store.benchmark.packing import PackedEntry
from reviewer_app.importing import ahead
from task_packs.files.runs import RUN_BYTES, in_runs
from task_packs.importers.opening import holds_traces, open_source
from task_packs.importers.spreadsheets.listings import Layout
from task_packs.model.entries import Entry, Source
from task_packs.model.errors import Unreadable
from task_packs.model.progress import Progress, quiet

_RUNS_AHEAD = 64
_ENTRY_BYTES = 2000
_PACKED, _UNPACKED = msgspec.msgpack.Decoder(list[PackedEntry]), msgspec.msgpack.Decoder(list[Entry])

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
            if not pipe.poll():
                pipe.send_bytes(b"idle")
            message = pipe.recv()
        except (EOFError, OSError) as error:
            raise Unreadable(path.name, "", "reading it stopped unexpectedly") from error
        if isinstance(message, Exception):
            raise message
        return message

    def entries() -> Iterator[PackedEntry]:
        while run := receive():
            is_packed, content = run
            yield from (
                _PACKED.decode(content) if is_packed else map(PackedEntry.of, _UNPACKED.decode(content))
            )
        source.notes += receive()

    source: Source = receive()
    return source, entries()


def send(path: Path, pipe: Connection) -> None:
    """The second process's whole work."""
    # A thread does the sending, so that reading goes on while the other side is busy with a commit.
    with suppress(OSError, EOFError), ThreadPoolExecutor(1) as sender:
        unsent = deque[Future[None]]()
        for message in _messages(path, pipe):
            unsent.append(sender.submit(pipe.send, message))
            if len(unsent) > _RUNS_AHEAD:
                unsent.popleft().result()
        # The other side may yet say that it is idle, so the pipe stays open until that side is done.
        while pipe.recv_bytes():
            pass


def _messages(path: Path, pipe: Connection) -> Iterator[object]:
    """The source's description, runs of entries, None and the notes; or at any point a failure."""
    try:
        with open_source(path) as source:
            yield replace(source, entries=(), notes=[])
            for run in in_runs(source.entries, _weight, RUN_BYTES):
                # Packing is a quarter of the work, and goes to whichever side has the time.
                if pipe.poll() and pipe.recv_bytes():
                    yield False, msgspec.msgpack.encode(run)
                else:
                    yield True, msgspec.msgpack.encode(list(map(PackedEntry.of, run)))
            yield from (None, source.notes)
    except Exception as error:
        yield error


def _weight(entry: Entry) -> int:
    """An entry with exhibits may be of any size, so it ends its run."""
    steps = [len(step.text) for marked in entry.attempts for step in marked.attempt.steps]
    return RUN_BYTES if entry.instance.exhibits else _ENTRY_BYTES + len(entry.instance.question) + sum(steps)
