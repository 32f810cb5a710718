"""Results on 124,200 attempts, through the window: python -m tests.benchmarks.results_open [WORKSPACE]

Each run is a new program, so opening includes starting the analyst, its imports and reading every attempt.
A workspace that does not exist is made first, and kept for the next time.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

RUNS = 5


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
        start = time.perf_counter()
        action()
        while window.context.screens["Results"].analyst.busy:
            app.processEvents()
            time.sleep(0.002)
        app.processEvents()
        window.repaint()
        return time.perf_counter() - start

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
    print("| Step | Median | Slowest |\n|---|---|---|")
    for step in runs[0]:
        seconds = [run[step] for run in runs]
        print(f"| {step} | {median(seconds):.2f} s | {max(seconds):.2f} s |")
    for suffix in (".html", ".xlsx", ".json"):
        start, out = time.perf_counter(), Path(os.environ["FAIRMARK_HOME"], f"report{suffix}")
        subprocess.run(
            [sys.executable, "-m", "reviewer_app", "report", path, out], check=True, capture_output=True
        )
        print(f"| `fairmark report` to {suffix} | {time.perf_counter() - start:.1f} s | |")


if __name__ == "__main__":
    if sys.argv[1:2] == ["--once"]:
        once(Path(sys.argv[2]))
    else:
        with tempfile.TemporaryDirectory() as folder:
            os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
            os.environ["FAIRMARK_HOME"] = folder
            main(Path(sys.argv[1]) if sys.argv[1:] else Path(folder, "large.fairmark"))
