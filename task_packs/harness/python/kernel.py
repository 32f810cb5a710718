"""Runs cells of Python as a notebook would: a line of JSON in, a line of JSON out."""

import ast
import io
import json
import linecache
import os
import sys
import traceback
import warnings
from contextlib import redirect_stderr, redirect_stdout
from typing import IO, Any

OUTPUT_CHARACTERS = 10_000


class _Clipped(io.TextIOBase):
    """Keeps both ends of long output, since a result or a traceback comes last."""

    def __init__(self) -> None:
        self._kept, self._length = "", 0

    def write(self, text: str) -> int:
        self._length += len(text)
        self._kept += text
        if len(self._kept) > OUTPUT_CHARACTERS:
            self._kept = self._kept[: OUTPUT_CHARACTERS // 2] + self._kept[-OUTPUT_CHARACTERS // 2 :]
        return len(text)

    def text(self) -> str:
        if left_out := self._length - len(self._kept):
            half = OUTPUT_CHARACTERS // 2
            return f"{self._kept[:half]}\n[{left_out:,} characters left out]\n{self._kept[half:]}"
        return self._kept


def libraries() -> dict[str, Any]:
    """The names that the first cell starts with."""
    with warnings.catch_warnings(action="ignore"):
        import chainladder
        import numpy
        import pandas

    # By default pandas hides the middle of a ten-year triangle.
    pandas.set_option("display.width", 200, "display.max_columns", 50, "display.max_rows", 100)
    return {"__name__": "__main__", "np": numpy, "pd": pandas, "cl": chainladder}


def run_cell(code: str, names: dict[str, Any], name: str) -> tuple[str, bool]:
    """What the cell printed, with the value of a closing expression, and whether it failed."""
    output, failed = _Clipped(), False
    linecache.cache[name] = (len(code), None, code.splitlines(keepends=True), name)
    with redirect_stdout(output), redirect_stderr(output):
        try:
            cell = ast.parse(code, name)
            last = [cell.body.pop()] if cell.body and isinstance(cell.body[-1], ast.Expr) else []
            exec(compile(cell, name, "exec"), names)
            if last:
                exec(compile(ast.Interactive(last), name, "single"), names)
        except BaseException as error:
            failed = not (isinstance(error, SystemExit) and not error.code)
            if failed:
                output.write(_own_traceback(error))
    return output.text().encode(errors="replace").decode(), failed


def _own_traceback(error: BaseException) -> str:
    """Only the cells' frames: the libraries' are long, and name the user's folders."""
    frames = [f for f in traceback.extract_tb(error.__traceback__) if f.filename.startswith("<cell")]
    return "".join([*traceback.format_list(frames), *traceback.format_exception_only(error)])


def serve(requests: IO[bytes], replies: IO[bytes], names: dict[str, Any]) -> None:
    for number, line in enumerate(requests, 1):
        replies.write(json.dumps(run_cell(json.loads(line), names, f"<cell {number}>")).encode() + b"\n")
        replies.flush()


def serve_console() -> None:
    """For a sitter, on the standard streams."""
    # A cell that reads input, or starts a program, must not meet the lines of JSON.
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    for stream in (0, 1):
        os.dup2(os.open(os.devnull, os.O_RDWR), stream)
    sys.stdin = io.StringIO()
    serve(requests, replies, libraries())
