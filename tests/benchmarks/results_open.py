"""Results on 124,200 attempts, through the window: python -m tests.benchmarks.results_open [WORKSPACE]

Each run is a new program, so opening includes starting the reader, its imports and reading every attempt.
A workspace that does not exist is made first, and kept for the next time.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from multiprocessing import active_children
from pathlib import Path
from statistics import median

RUNS = 5


def cpu_seconds():
    """Of the window and its reader together. Linux only."""
    stats = (Path(f"/proc/{child.pid}/stat").read_text().split() for child in active_children())
    return time.process_time() + sum(int(stat[13]) + int(stat[14]) for stat in stats) / os.sysconf(
        "SC_CLK_TCK"
    )


def once(path):
    from PySide6.QtWidgets import QApplication

    from data_store.people import Person
    from data_store.state import keep
    from data_store.workspace import Workspace
    from reviewer_app.window.main_window import MainWindow
    from widgets.theme import apply_theme

    app = QApplication([])
    apply_theme("light")
    workspace = Workspace(path)
    keep(workspace, "results page", None)
    window = MainWindow(workspace, Person("benchmark", "Reviewer"))
    window.resize(1920, 1010)
    window.show()
    app.processEvents()

    def timed(action):
        start, spent = time.perf_counter(), cpu_seconds()
        action()
        while (screen := window.context.screens["Results"]).reader.busy or screen.view.building:
            app.processEvents()
            time.sleep(0.002)
        app.processEvents()
        window.repaint()
        return time.perf_counter() - start, cpu_seconds() - spent

    times = {"Open Results": timed(lambda: window.context.show_screen("Results"))}
    screen = window.context.screens["Results"]
    assert screen.view.sheets
    times["Leave out flagged items"] = timed(screen.basis.flagged.click)
    for at, (title, applies) in enumerate(screen.reply.pages.items()):
        if at and applies:
            times[title] = timed(lambda at=at: screen.pages.setCurrentRow(at))
    window.close()
    print(json.dumps(times))


def main(path):
    if not path.exists():
        from reviewer_app.upkeep import upkeep
        from tests.reviewer_app.analysis.workspaces import busy_entries, filled

        filled(path, busy_entries(6900, 18)).close()
        upkeep(path)
    command = [sys.executable, "-m", "tests.benchmarks.results_open", "--once", path]
    runs = [json.loads(subprocess.check_output(command)) for _ in range(RUNS)]
    print("| Step | Median | Slowest | CPU |\n|---|---|---|---|")
    for step in runs[0]:
        seconds, cpu = zip(*(run[step] for run in runs), strict=True)
        print(f"| {step} | {median(seconds):.2f} s | {max(seconds):.2f} s | {median(cpu):.2f} s |")
    for suffix in (".html", ".xlsx", ".json"):
        before = os.times()
        start, out = time.perf_counter(), Path(os.environ["FAIRMARK_HOME"], f"report{suffix}")
        subprocess.run(
            [sys.executable, "-m", "reviewer_app", "report", path, out], check=True, capture_output=True
        )
        cpu = sum(os.times()[2:4]) - sum(before[2:4])
        print(f"| `fairmark report` to {suffix} | {time.perf_counter() - start:.1f} s | | {cpu:.1f} s |")


if __name__ == "__main__":
    if sys.argv[1:2] == ["--once"]:
        once(Path(sys.argv[2]))
    else:
        with tempfile.TemporaryDirectory() as folder:
            os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
            os.environ["FAIRMARK_HOME"] = folder
            main(Path(sys.argv[1]) if sys.argv[1:] else Path(folder, "large.fairmark"))
