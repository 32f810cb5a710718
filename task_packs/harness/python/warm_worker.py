"""The process that imports the libraries once, and forks a confined copy of itself for each attempt.

It runs no model's code and reads no exhibit, so each copy starts clean.
"""

import gc
import json
import os
import shutil
import signal
import socket
from pathlib import Path
from typing import Any, NoReturn

from task_packs.harness.python.confinement import confine, library_paths
from task_packs.harness.python.kernel import libraries, serve


def serve_orders(descriptor: int) -> NoReturn:
    _work(socket.socket(fileno=descriptor))
    # Unloading the libraries would keep the run waiting.
    os._exit(0)


def _work(orders: socket.socket) -> None:
    """An order with a channel starts a copy on it; one without ends the copy that has its folder."""
    names = libraries()
    copies: dict[str, int] = {}
    readable = library_paths()
    # chainladder's first fit takes ten times as long as its second.
    names["cl"].Chainladder().fit(names["cl"].load_sample("raa")).ultimate_.to_frame()
    gc.freeze()
    try:
        while True:
            message, channels, _, _ = socket.recv_fds(orders, 2**16, 1)
            if not message:
                return
            folder, spare_bytes, cpu_seconds = json.loads(message)
            if not channels:
                if folder in copies:
                    _end(copies.pop(folder))
            elif pid := os.fork():
                copies[folder] = pid
                os.close(channels[0])
            else:
                orders.close()
                _be_copy(channels[0], Path(folder), readable, names, (spare_bytes, cpu_seconds))
    finally:
        # Fairmark was killed before it could tidy up.
        for folder, pid in copies.items():
            _end(pid)
            shutil.rmtree(folder, ignore_errors=True)


def _end(pid: int) -> None:
    os.kill(pid, signal.SIGKILL)
    os.waitpid(pid, 0)


def _be_copy(
    channel: int, folder: Path, readable: list[Path], names: dict[str, Any], limits: tuple[int, int]
) -> NoReturn:
    try:
        requests, replies = os.fdopen(channel, "rb"), os.fdopen(os.dup(channel), "wb")
        try:
            os.chdir(folder)
            confine([*readable, folder], *limits)
        except Exception as error:
            os.write(channel, json.dumps([str(error), True]).encode() + b"\n")
        else:
            os.write(channel, json.dumps(["", False]).encode() + b"\n")
            serve(requests, replies, names)
    finally:
        os._exit(0)
