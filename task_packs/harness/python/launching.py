"""How a Python process for a taker is started, from an installed Fairmark or from a frozen one."""

import sys
from pathlib import Path
from typing import Literal

import task_packs

WORKER_FLAG = "--python-worker"
"""A frozen Fairmark is its own interpreter: given this first, it hands the other words to `be_worker`."""


def can_confine() -> bool:
    """Whether this kind of system can confine a model's code; whether its kernel will is found by trying."""
    return sys.platform == "linux"


def command_for(role: Literal["console", "sandbox"]) -> list[str]:
    """It finds the packages that this process does, whatever its own folder and environment."""
    if getattr(sys, "frozen", False):
        return [sys.executable, WORKER_FLAG, role]
    paths = [str(Path(path).absolute()) for path in sys.path if path]
    paths.append(str(Path(task_packs.__path__[0]).parent))
    start = f"import sys; sys.path[:] = {paths!a}; from {__name__} import be_worker; be_worker(*sys.argv[1:])"
    return [sys.executable, "-I", "-X", "utf8", "-c", start, role]


def be_worker(role: str, *arguments: str) -> None:
    if role == "console":
        from task_packs.harness.python.kernel import serve_console

        serve_console()
    else:
        from task_packs.harness.python.warm_worker import serve_orders

        serve_orders(int(arguments[0]))
