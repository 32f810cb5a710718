"""Measures Fairmark as a whole process."""

import json
import os
import shutil
import sqlite3
import statistics
import subprocess
import sys
import time
from collections import defaultdict
from contextlib import closing, suppress

import psutil

FAIRMARK = [sys.executable, "-m", "reviewer_app"]


def importing(workspace, *files):
    """Seconds until another process can browse every item, seconds until the command ends, and peak MiB."""
    began, browsable, peak = time.perf_counter(), None, 0
    process = psutil.Popen([*FAIRMARK, "import", workspace, *files], stdout=subprocess.DEVNULL)
    while process.poll() is None:
        time.sleep(0.05)
        with suppress(psutil.Error):
            peak = max(peak, sum(each.memory_info().rss for each in (process, *process.children(True))))
        if browsable is None and _has_items(workspace):
            browsable = time.perf_counter() - began
    assert process.returncode == 0
    return {"browsable": browsable, "searchable": time.perf_counter() - began, "import_memory": peak / 2**20}


def _has_items(workspace):
    with suppress(sqlite3.Error), closing(sqlite3.connect(f"file:{workspace}?mode=ro", 0, uri=True)) as db:
        return db.execute("SELECT 1 FROM source WHERE done").fetchone()


def in_the_window(workspace, runs, steps):
    """Medians over fresh launches, each on a fresh copy. The first walks through `steps` items."""
    found = defaultdict(list)
    for run in range(runs):
        copy = shutil.copy(workspace, workspace.with_name("copy.fairmark"))
        os.sync()
        began = time.time()
        settings = os.environ | {"PROBE_STEPS": str(20 if run else steps)}
        probe = [sys.executable, "-m", "tests.benchmarks.speed.probe", copy]
        for name, value in map(json.loads, subprocess.check_output(probe, env=settings).splitlines()):
            found[name].append(value)
        found["first_item"].append(found.pop("first_item_at")[0] - began)
    slow = {
        f"{name}_p99": statistics.quantiles(found[name], n=100)[98]
        for name in ("next_item", "scroll_long_item")
    }
    return {name: statistics.median(values) for name, values in found.items()} | slow
