"""Times `fairmark generate` on the whole actuarial pack, then `fairmark check` on what it wrote.

python -m tests.benchmarks.generation [--count 100] [--seed 1] [--by-task]
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from task_packs.packs.writing import encode
from task_packs.tasks.draws import Draw
from task_packs.tasks.generation import generate_entry, tasks_in

GOAL_SECONDS = 60


def timed(*arguments):
    """The exit code and the wall-clock seconds."""
    before, started = os.times(), time.perf_counter()
    code = subprocess.run([sys.executable, "-m", "reviewer_app", *map(str, arguments)]).returncode
    seconds, after = time.perf_counter() - started, os.times()
    cpu = after.children_user + after.children_system - before.children_user - before.children_system
    print(f"{arguments[0]}: {seconds:.1f} s on {os.cpu_count()} cores, {cpu:.1f} s of CPU", flush=True)
    return code, seconds


def by_task(seed, count=20):
    print("Milliseconds of CPU to generate and encode an item, by tier")
    for task in tasks_in("actuarial"):
        generate_entry(Draw(seed, task.id, 1, count))
        costs = []
        for tier in task.minutes:
            started = time.process_time()
            encode(generate_entry(Draw(seed, task.id, tier, number)) for number in range(count))
            costs.append(f"{1000 * (time.process_time() - started) / count:7.1f}")
        print(f"{task.id:8}", *costs, flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=100, help="items a task and tier")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--by-task", action="store_true", help="only show what each task costs")
    options = parser.parse_args()
    if options.by_task:
        by_task(options.seed)
        return
    with tempfile.TemporaryDirectory() as folder:
        pack = Path(folder, "actuarial.zip")
        code, seconds = timed("generate", "actuarial", pack, "--count", options.count, "--seed", options.seed)
        if code == 0:
            print(f"The pack is {pack.stat().st_size / 1e6:.0f} MB.", flush=True)
            code, _ = timed("check", pack)
    if options.count == 100 and seconds > GOAL_SECONDS:
        raise SystemExit(f"Generating took more than {GOAL_SECONDS} s.")
    raise SystemExit(code)


if __name__ == "__main__":
    main()
