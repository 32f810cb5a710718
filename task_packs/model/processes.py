"""Starts and ends a process that is spoken to through a pipe."""

import multiprocessing
from collections.abc import Callable
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess


def start_process(
    serve: Callable[..., None], *arguments: object, daemon: bool = True
) -> tuple[BaseProcess, Connection]:
    """`serve` is given the pipe's far end, then the arguments."""
    processes = multiprocessing.get_context("spawn")
    pipe, far_end = processes.Pipe()
    process = processes.Process(target=serve, args=(far_end, *arguments), daemon=daemon)
    process.start()
    far_end.close()
    return process, pipe


def end_process(process: BaseProcess, pipe: Connection) -> None:
    process.kill()
    process.join()
    pipe.close()
