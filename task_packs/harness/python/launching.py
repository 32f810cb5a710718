"""How a Python process for a taker is started."""

import sys
from pathlib import Path

import task_packs


def command_for(module: str) -> list[str]:
    """It finds the packages that this process does, whatever its own folder and environment."""
    paths = [str(Path(path).absolute()) for path in sys.path if path]
    paths.append(str(Path(task_packs.__path__[0]).parent))
    start = f"import runpy, sys; sys.path[:] = {paths!a}; runpy.run_module({module!a}, run_name='__main__')"
    return [sys.executable, "-I", "-X", "utf8", "-c", start]
