"""A process that works for the spreadsheet. The engine holds Python's lock, so a thread would not do."""

import faulthandler
import os
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, wait
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import Any, Generic, TypeVar

from task_packs.model.errors import UserError
from task_packs.model.processes import start_process

T = TypeVar("T")

_LONGEST_SECONDS = 60
_MOST_GIGABYTES = 1
_WATCH_SECONDS = 0.2
_STACK = 200 * 2**20
"""The engine goes a call deeper for each link in a chain of formulas."""


class Helper(Generic[T]):
    """It does one thing at a time, and starts when it is first needed."""

    def __init__(self) -> None:
        self._process: Any = None
        self._answer: Future[T] | None = None
        self._asked_at = 0.0

    @property
    def busy(self) -> bool:
        """Until the answer is taken."""
        return self._answer is not None

    @property
    def seconds(self) -> float:
        return time.monotonic() - self._asked_at if self.busy else 0.0

    def start(self) -> None:
        if self._process is None:
            self._process, self._pipe = start_process(_serve)

    def ask(self, work: Callable[[], T]) -> None:
        self.start()
        self._answer, self._asked_at = Future(), time.monotonic()
        # A thread, since a pipe takes a large workbook only as fast as the process reads it.
        threading.Thread(
            target=_converse, args=(self._process, self._pipe, work, self._answer), daemon=True
        ).start()

    def take(self, patience: float | None = 0) -> T | None:
        """The answer, if it comes in time. Raises `UserError` where the work failed."""
        if (answer := self._answer) is None or not wait([answer], patience).done:
            return None
        self._answer = None
        if answer.exception():
            self.stop()
        return answer.result()

    def stop(self) -> None:
        if self._process:
            self._process.kill()
        self._process = self._answer = None


def _converse(process: Any, pipe: Connection, work: Callable[[], T], answer: Future[T]) -> None:
    began = time.monotonic()
    try:
        pipe.send(work)
        while not pipe.poll(_WATCH_SECONDS):
            _require_memory(process)
        reply = pipe.recv()
    except (EOFError, OSError):
        late = time.monotonic() - began >= _LONGEST_SECONDS
        reply = UserError(f"It ran for {_LONGEST_SECONDS} seconds." if late else "Its process ended.")
    except UserError as error:
        reply = error
    if isinstance(reply, UserError):
        answer.set_exception(reply)
    else:
        answer.set_result(reply)


def _require_memory(process: Any) -> None:
    """The engine notes every cell that a range covers, empty or not."""
    import psutil

    with suppress(psutil.Error):
        if psutil.Process(process.pid).memory_info().rss > _MOST_GIGABYTES * 10**9:
            process.kill()
            raise UserError(
                f"It needed over {_MOST_GIGABYTES} GB of memory: look for a range that is too large."
            )


def _serve(pipe: Connection) -> None:
    threading.stack_size(_STACK)
    (thread := threading.Thread(target=_work, args=(pipe,), daemon=True)).start()
    thread.join()


def _work(pipe: Connection) -> None:
    nowhere = os.open(os.devnull, os.O_WRONLY)
    while True:
        try:
            work = pipe.recv()
            # This watchdog needs no lock, so it ends a runaway even after the window has been killed.
            faulthandler.dump_traceback_later(_LONGEST_SECONDS, file=nowhere, exit=True)
            reply = _outcome(work)
            faulthandler.cancel_dump_traceback_later()
            pipe.send(reply)
        except (EOFError, OSError):
            return


def _outcome(work: Callable[[], object]) -> object:
    try:
        return work()
    except UserError as error:
        return error
    except BaseException as error:  # A panic in the engine is not an Exception.
        return UserError(f"The spreadsheet's engine failed: {error}.")
