"""The `fairmark` program: opens the window, or runs a command."""

import io
import os
import sys
from pathlib import Path

from reviewer_app.cli.names import command_modules
from task_packs.harness.python.launching import WORKER_FLAG, be_worker


def main() -> None:
    words, no_console = sys.argv[1:], sys.stderr is None
    if no_console:  # Windows' windowed programs have no streams at all.
        sys.stdout = sys.stderr = Path(os.devnull).open("w", encoding="utf-8")  # noqa: SIM115
    # A frozen Fairmark is also the program that its jobs and its takers' Python start.
    if getattr(sys, "frozen", False):
        import multiprocessing

        try:
            multiprocessing.freeze_support()
        except (OSError, EOFError):  # The job's window has gone. On Windows, a traceback would be a dialog.
            sys.exit(1)
        if words[:1] == [WORKER_FLAG]:
            return be_worker(*words[1:])
    # The window is opened without loading the command line's libraries.
    # Several files come of dropping them on the program's icon.
    if not words or (_names_a_file(words[0]) and (len(words) == 1 or all(Path(w).exists() for w in words))):
        sys.exit(_open_window(*map(Path, words), no_console=no_console))
    if words[0] == "import":
        from reviewer_app.importing.ahead import head_start

        # The other core starts reading while this one loads the command line.
        with head_start(map(Path, words[1:])):
            return _run_command(words)
    return _run_command(words)


def _run_command(words: list[str]) -> None:
    from reviewer_app.cli.app import run_command

    # Piped output on Windows is otherwise in a code page that lacks most of what models write.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    run_command(words)


def _open_window(path: Path | None = None, *more: Path, no_console: bool) -> int | str:
    if path and not path.exists() and not no_console:
        print(f"fairmark: {path} is neither a file nor a command. Try `fairmark --help`.", file=sys.stderr)
        return 2
    try:
        from reviewer_app.window.start import run_window
    except ImportError as error:
        if "cannot open shared object file" not in str(error):
            raise
        from reviewer_app.qt_libraries import why_qt_failed

        return why_qt_failed(str(error))
    return run_window(path, *more)


def _names_a_file(word: str) -> bool:
    return not word.startswith("-") and word not in command_modules()
