"""Writes a file whole or not at all."""

import errno
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from task_packs.model.errors import UserError


@contextmanager
def written_whole(path: Path) -> Iterator[Path]:
    """Yields a path beside the target to write to, and swaps it in on success."""
    staged = path.with_name(f".{os.getpid()}-{path.name}")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        yield staged
        with staged.open("rb+") as file:
            os.fsync(file.fileno())
        _swap_in(staged, path)
    except OSError as error:
        advice = (
            "Free some space" if error.errno == errno.ENOSPC else "Close it if it is open in another program"
        )
        cause = error.strerror or error
        raise UserError(
            f"{path} could not be written: {cause}. {advice}, or choose another place."
        ) from error
    finally:
        with suppress(OSError):
            staged.unlink()


def _swap_in(staged: Path, path: Path) -> None:
    """On Windows a virus scanner holds a new file for a moment, and a file that is held cannot be moved."""
    for pause in (0.02, 0.05, 0.1, 0.2, 0.4) if os.name == "nt" else ():
        with suppress(PermissionError):
            staged.replace(path)
            return
        time.sleep(pause)
    staged.replace(path)


def unused(path: Path) -> Path:
    """The path, numbered if need be so that no file is overwritten."""
    candidate, number = path, 1
    while candidate.exists():
        number += 1
        candidate = path.with_stem(f"{path.stem} ({number})")
    return candidate
