"""The `fairmark` program: opens the window, or runs a command."""

import sys
from pathlib import Path

from reviewer_app.cli.names import command_modules
from task_packs.harness.python.launching import WORKER_FLAG, be_worker


def main() -> None:
    words = sys.argv[1:]
    # A frozen Fairmark is also the program that its jobs and its takers' Python start.
    if getattr(sys, "frozen", False):
        import multiprocessing

        multiprocessing.freeze_support()
        if words[:1] == [WORKER_FLAG]:
            return be_worker(*words[1:])
    # The window is opened without loading the command line's libraries.
    if not words or (len(words) == 1 and _names_a_file(words[0])):
        from reviewer_app.window.start import run_window

        sys.exit(run_window(Path(words[0]) if words else None))
    from reviewer_app.cli.app import run_command

    return run_command(words)


def _names_a_file(word: str) -> bool:
    return not word.startswith("-") and word not in command_modules()
