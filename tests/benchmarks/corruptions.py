"""Spoils a workspace again and again, and counts how often the user gets only the general error.

python -m tests.benchmarks.corruptions commands|window [SEEDS] [FIRST SEED]
"""

import os
import sys
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

from PySide6.QtWidgets import QApplication

from tests.durability.corruption import GENERAL, pattern, through_commands, through_the_window, told


def main(way, seeds=1000, first=0):
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    QApplication([]).setQuitOnLastWindowClosed(False)
    through, outcomes = {"commands": through_commands, "window": through_the_window}[way], Counter()
    with TemporaryDirectory() as folder:
        os.environ["FAIRMARK_HOME"] = str(Path(folder, "home"))
        whole = pattern(Path(folder))
        for seed in range(int(first), int(first) + int(seeds)):
            said = told(whole, seed, Path(folder), through)
            outcomes[
                "general error" if GENERAL in said else "damaged" if "damaged" in said else "usable"
            ] += 1
            if GENERAL in said:
                print(f"Seed {seed}: {said}", flush=True)
    print(dict(outcomes))
    return bool(outcomes["general error"])


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
