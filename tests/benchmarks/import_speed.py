"""Times an Inspect log's import as whole processes, with its memory and effect on saves. Linux only.

python -m tests.benchmarks.import_speed LOG.eval [MODELS]

With MODELS, that many copies of the log are imported, each as another model's.
"""

import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from pathlib import Path

from data_store.state import keep
from data_store.workspace import Workspace
from task_packs.files.zips import zipfile

RUNS = 5
# The window runs these two as jobs, one after the other.
IMPORT = """
import sys, pathlib
from reviewer_app.importing.survey import import_or_survey
from task_packs.model.progress import quiet
assert not import_or_survey(pathlib.Path(sys.argv[1]), [pathlib.Path(sys.argv[2])], quiet).failures
"""
INDEX = """
import sys, pathlib
from reviewer_app.upkeep import Workspace, build_index
build_index(Workspace(pathlib.Path(sys.argv[1])))
"""
PEAK = """
from resource import RUSAGE_CHILDREN, RUSAGE_SELF, getrusage
print(getrusage(RUSAGE_SELF).ru_maxrss + getrusage(RUSAGE_CHILDREN).ru_maxrss)
"""


def as_models(log, models, folder):
    folder.mkdir()
    for number in range(models):
        with zipfile.ZipFile(shutil.copy(log, folder / f"{number}.eval"), "a") as copy:
            header = json.loads(copy.read("header.json"))
            header["eval"]["model"] = f"copy-{number}"
            del copy.NameToInfo["header.json"]
            copy.writestr("header.json", json.dumps(header))
    return folder


def run(code, *arguments):
    """Wall seconds, CPU seconds, and the peak MiB of the process and its largest child together."""
    started, spent = time.perf_counter(), sum(os.times()[2:4])
    peak = subprocess.check_output([sys.executable, "-c", code + PEAK, *arguments])
    return time.perf_counter() - started, sum(os.times()[2:4]) - spent, int(peak) / 1024


def once(files, path):
    path.unlink(missing_ok=True)
    Workspace(path, create=True).close()
    return run(IMPORT, path, files), run(INDEX, path)


def saves_during(files, path):
    """How long each of a reviewer's saves takes while the import and the indexing go on."""
    path.unlink()
    waits, jobs = [], threading.Thread(target=lambda: (run(IMPORT, path, files), run(INDEX, path)))
    with Workspace(path, create=True) as workspace:
        jobs.start()
        while jobs.is_alive():
            started = time.perf_counter()
            keep(workspace, "draft", len(waits))
            waits.append(time.perf_counter() - started)
            time.sleep(0.1)
    return waits


def main(log, models="1"):
    with tempfile.TemporaryDirectory() as name:
        path, single = Path(name, "work.fairmark"), models == "1"
        files = Path(log) if single else as_models(log, int(models), Path(name, "logs"))
        runs = [once(files, path) for _ in range(RUNS if single else 1)]
        wall = cpu = 0
        for step, measured in zip(("Browsable", "Searchable"), zip(*runs, strict=True), strict=True):
            walls, cpus, peaks = zip(*measured, strict=True)
            wall, cpu = wall + statistics.median(walls), cpu + statistics.median(cpus)
            print(f"{step}: {wall:.2f} s from the start, {cpu:.2f} s of CPU, at most {max(peaks):.0f} MiB")
        if single:
            waits = saves_during(files, path)
            usual, worst = statistics.median(waits) * 1000, max(waits) * 1000
            print(f"A save meanwhile: {usual:.0f} ms, and {worst:.0f} at worst")


if __name__ == "__main__":
    main(*sys.argv[1:])
