"""Writes a file whole or not at all."""

import os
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
        staged.replace(path)
    except OSError as error:
        raise UserError(
            f"{path} could not be written: {error.strerror or error}. "
            "Close it if it is open in another program, or choose another place."
        ) from error
    finally:
        with suppress(OSError):
            staged.unlink()


def unused(path: Path) -> Path:
    """The path, numbered if need be so that no file is overwritten."""
    candidate, number = path, 1
    while candidate.exists():
        number += 1
        candidate = path.with_stem(f"{path.stem} ({number})")
    return candidate
