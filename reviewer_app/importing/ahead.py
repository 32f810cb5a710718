"""Starts the process that reads a large trace file. It imports little, so that reading can begin at once."""

import gc
import os
import signal
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from pathlib import Path

from task_packs.files import limits
from task_packs.model.processes import end_process, start_process

WORTH_A_PROCESS = 12 * limits.MIB

_TRACE_SUFFIXES = (".eval", ".json", ".jsonl", ".ndjson", ".parquet")
_begun: dict[Path, tuple[BaseProcess, Connection]] = {}


def is_worth_a_process(path: Path) -> bool:
    with suppress(OSError):
        return path.stat().st_size >= WORTH_A_PROCESS and path.is_file() and (os.cpu_count() or 1) > 1
    return False


@contextmanager
def head_start(paths: Iterable[Path]) -> Iterator[None]:
    """Begins on the first large trace file, for a `reader` inside this context to take over."""
    likely = (path for path in paths if path.suffix.lower() in _TRACE_SUFFIXES and is_worth_a_process(path))
    if (path := next(likely, None)) and path not in _begun:
        _begun[path] = start_process(_read, path)
    try:
        yield
    finally:
        if path in _begun:
            end_process(*_begun.pop(path))


@contextmanager
def reader(path: Path) -> Iterator[Connection]:
    process, pipe = _begun.pop(path) if path in _begun else start_process(_read, path)
    try:
        yield pipe
    finally:
        end_process(process, pipe)


def _read(pipe: Connection, path: Path) -> None:
    # Ctrl+C reaches both processes, and the first ends this one.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # Reading makes many objects and no cycles.
    gc.set_threshold(100_000)
    from reviewer_app.importing.reading import send

    send(path, pipe)
