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
from itertools import count

import psutil

from reviewer_app.importing.paths import files_in

FAIRMARK = [sys.executable, "-m", "reviewer_app"]
_IMPORTED = "SELECT (SELECT count(*) FROM source WHERE done) >= {files}"
_REACHED = {"browsable": _IMPORTED, "searchable": f"{_IMPORTED} AND NOT EXISTS (SELECT 1 FROM unindexed)"}


def importing(workspace, *files):
    """Seconds until another process can browse every item, and search every trace; and the peak MiB."""
    sources = len(list(files_in(files)))
    os.sync()
    began, found, peak = time.perf_counter(), {}, 0
    process = psutil.Popen([*FAIRMARK, "import", workspace, *files], stdout=subprocess.DEVNULL)
    for tick in count():
        ended = process.poll() is not None
        for step, query in _REACHED.items():
            if step not in found:
                if not _holds(workspace, query.format(files=sources)):
                    break
                found[step] = time.perf_counter() - began
        if ended:
            break
        with suppress(psutil.Error):
            if not tick % 10:
                peak = max(peak, sum(each.memory_info().rss for each in (process, *process.children())))
        time.sleep(0.04)
    assert process.returncode == 0
    return found | {"import_memory": peak / 2**20}


def _holds(workspace, query):
    with suppress(sqlite3.Error), closing(sqlite3.connect(f"file:{workspace}?mode=ro", 0, uri=True)) as db:
        return db.execute(query).fetchone()[0]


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
