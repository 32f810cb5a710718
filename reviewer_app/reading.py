"""The far side of the window's reader. It imports no Qt, so that the process starts quickly."""

import importlib
import os
import traceback
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

from data_store.workspace import Workspace
from task_packs.model.errors import UserError

if TYPE_CHECKING:
    from multiprocessing.connection import Connection

Read = Callable[..., object] | str
"""A top-level function that takes the workspace first; or `module:function`, to keep it out of the window."""


def resolved(named: Callable[..., object] | str) -> Callable[..., Any]:
    if callable(named):
        return named
    module, name = named.split(":")
    found: Callable[..., Any] = getattr(importlib.import_module(module), name)
    return found


def serve(pipe: "Connection") -> None:
    # Nothing here multiplies large matrices, and idle BLAS threads would spin against the window.
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    with suppress(EOFError, OSError):
        while True:
            pipe.send(_answer(*pipe.recv()))


def _answer(path: Path, read: Read, arguments: tuple[object, ...]) -> object:
    try:
        with Workspace(path) as workspace:
            return resolved(read)(workspace, *arguments)
    except UserError as error:
        return UserError(str(error))
    except Exception:
        return RuntimeError(traceback.format_exc())
