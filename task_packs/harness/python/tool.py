"""Python as a tool."""

import sys
from collections.abc import Callable

from task_packs.environments.toolbox import Result, Tool, Toolbox
from task_packs.harness.python.kernel import OUTPUT_CHARACTERS
from task_packs.harness.python.sandbox import Limits


def python_toolbox(run_code: Callable[[str], tuple[str, bool]], limits: Limits) -> Toolbox:
    def run(code: str) -> Result:
        output, failed = run_code(code)
        text = output.rstrip() or "The code ran and printed nothing."
        return Result(text, "Ran Python, which failed" if failed else "Ran Python", error=failed)

    description = (
        "Run Python and see what it prints. NumPy, pandas and chainladder are imported as np, pd and cl. "
        "The exhibits are files in the working folder. Variables last between calls. There is no network, "
        f"and no file can be written. A call may take {limits.seconds:g} seconds and print "
        f"{OUTPUT_CHARACTERS:,} characters."
    )
    return Toolbox((Tool("python", description, run, {"code": "The code."}, "python"),), "", sys.maxsize)
