"""A model's Python: a confined process for each attempt, forked from one warm worker."""

import json
import socket
import subprocess
import tempfile
import threading
import time
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import msgspec

from task_packs.harness.exhibit_files import write_files
from task_packs.harness.python.kernel import OUTPUT_CHARACTERS
from task_packs.harness.python.launching import can_confine, command_for
from task_packs.model.errors import UserError

_START_SECONDS = 180
_ENVIRONMENT = {
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    # These allocators would otherwise reserve the whole memory allowance in advance.
    "ARROW_DEFAULT_MEMORY_POOL": "system",
    "MALLOC_ARENA_MAX": "1",
    "MPLBACKEND": "agg",
}


@dataclass(frozen=True)
class Limits:
    seconds: float = 30
    """For one call."""
    memory_bytes: int = 2**30
    """Beyond what the libraries take."""


class CannotConfine(UserError):
    def __init__(self, cause: str) -> None:
        super().__init__(
            f"The Python tool cannot be confined on this computer, so it will not run: {cause}. "
            "Switch the Python tool off, or run on Linux 5.13 or later with Landlock and libseccomp."
        )


class Sandbox:
    """Owns the warm worker, which starts loading its libraries at once."""

    def __init__(self, limits: Limits = Limits()) -> None:
        if not can_confine():
            raise CannotConfine("only Linux is supported")
        self.limits = limits
        self._orders, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
        with theirs:
            self._worker = subprocess.Popen(
                [*command_for("sandbox"), str(theirs.fileno())],
                pass_fds=[theirs.fileno()],
                env=_ENVIRONMENT,
                cwd="/",
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                start_new_session=True,
            )

    def order(self, folder: str, *channel: socket.socket) -> None:
        # The limit on processor time ends a copy whose worker was killed.
        message = json.dumps([folder, self.limits.memory_bytes, int(self.limits.seconds * 100) + 1])
        socket.send_fds(self._orders, [message.encode()], [end.fileno() for end in channel])

    def close(self) -> None:
        self._orders.close()
        try:
            self._worker.wait(1)
        except subprocess.TimeoutExpired:  # It is still importing.
            self._worker.kill()
            self._worker.wait()


class Session:
    """One attempt's Python. Names last from call to call, unless a call has to be stopped."""

    def __init__(self, sandbox: Sandbox, files: Mapping[str, str]) -> None:
        self._sandbox, self._files = sandbox, files
        self._copy: _Copy | None = None
        self._running, self._closed = threading.Lock(), False

    def run(self, code: str) -> tuple[str, bool]:
        """The output, and whether the code failed. Raises `CannotConfine` sooner than run unconfined."""
        seconds = self._sandbox.limits.seconds
        with self._running:
            fresh = self._copy is None
            self._copy = copy = self._copy or _Copy(self._sandbox, self._files)
            try:
                if self._closed:
                    raise OSError
                if fresh:
                    copy.start()
                return copy.run(code, seconds)
            except TimeoutError:
                cause = f"Stopped at the limit of {seconds:g} seconds"
            except (OSError, ValueError):
                cause = "Python stopped unexpectedly, perhaps for want of memory"
            except CannotConfine:
                self._discard()
                raise
            self._discard()
        return f"{cause}. Earlier variables are lost.", True

    def close(self) -> None:
        """Also ends a call that another thread is waiting on."""
        self._closed = True
        if copy := self._copy:
            with suppress(OSError):
                copy.channel.shutdown(socket.SHUT_RDWR)
        with self._running:
            self._discard()

    def _discard(self) -> None:
        if self._copy:
            self._copy.close()
            self._copy = None


class _Copy:
    def __init__(self, sandbox: Sandbox, files: Mapping[str, str]) -> None:
        self._sandbox = sandbox
        self._folder = tempfile.TemporaryDirectory(prefix="fairmark-")
        write_files(Path(self._folder.name), files)
        self.channel, self._theirs = socket.socketpair()

    def start(self) -> None:
        try:
            with self._theirs:
                self._sandbox.order(self._folder.name, self._theirs)
            cause, failed = self._reply(_START_SECONDS)
        except (OSError, ValueError):
            cause, failed = "its worker did not start, or has stopped", True
        if failed:
            raise CannotConfine(cause)

    def run(self, code: str, seconds: float) -> tuple[str, bool]:
        self.channel.settimeout(seconds)
        self.channel.sendall(json.dumps(code).encode() + b"\n")
        return self._reply(seconds)

    def _reply(self, seconds: float) -> tuple[str, bool]:
        """The model's code can write to the channel too, so a reply is bounded and checked."""
        line, deadline = b"", time.monotonic() + seconds
        # Escaped as JSON, one character can take twelve bytes.
        while not line.endswith(b"\n") and len(line) < 13 * OUTPUT_CHARACTERS:
            if (left := deadline - time.monotonic()) <= 0:
                raise TimeoutError
            self.channel.settimeout(left)
            if not (received := self.channel.recv(2**16)):
                break
            line += received
        return msgspec.json.decode(line, type=tuple[str, bool])

    def close(self) -> None:
        with suppress(OSError):
            self._sandbox.order(self._folder.name)
        self.channel.close()
        self._theirs.close()
        self._folder.cleanup()
