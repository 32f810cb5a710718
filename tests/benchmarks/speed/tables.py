"""Moving to the next item where items have tables: the demo, which has every built-in task at every tier.

On its own, `python -m tests.benchmarks.speed.tables` also lists the slowest tasks.
"""

import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
from collections import defaultdict
from pathlib import Path

from data_store.people import Person
from data_store.profile import save_profile
from reviewer_app.demo import build_demo

PACES = {"next_item_with_tables": 0.3, "next_item_with_tables_and_no_pause": 0}


def walk(demo, pause):
    """Each task's seconds, from a fresh launch. In the queue's order, neighbours are seldom of one task."""
    copy = shutil.copy(demo, demo.with_name("copy.fairmark"))
    probe = [sys.executable, "-m", "tests.benchmarks.speed.probe", copy]
    lines = subprocess.check_output(probe, env=os.environ | {"PROBE_WALK": str(pause)}).splitlines()
    by_task = defaultdict(list)
    for task, seconds in map(json.loads, lines):
        by_task[task].append(seconds)
    return by_task


def next_item(scratch, *, listed=0):
    found, demo = {}, scratch / "demo.fairmark"
    if not demo.exists():
        build_demo(demo)
    for name, pause in PACES.items():
        by_task = walk(demo, pause)
        steps = [seconds for each in by_task.values() for seconds in each]
        found |= {name: statistics.median(steps), f"{name}_slowest": max(steps)}
        for task in sorted(by_task, key=lambda task: -max(by_task[task]))[:listed]:
            print(name, task, *(f"{seconds:.3f}" for seconds in by_task[task]))
    return found


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ["FAIRMARK_HOME"] = folder
        save_profile(Person("benchmark", "Benchmark"))
        for step, seconds in next_item(Path(folder), listed=5).items():
            print(f"{step}: {seconds:.3f} s")
