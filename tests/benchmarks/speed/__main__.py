"""Fairmark beside Inspect View and Label Studio, in one run. It needs Linux and a display, such as Xvfb's."""

import argparse
import compileall
import os
import statistics
import tempfile
from pathlib import Path

from data_store.people import Person
from data_store.profile import save_profile
from tests.benchmarks.import_speed import as_models
from tests.benchmarks.speed import features, ours, peers, tables

TARGETS = {
    "first_item": ("Cold start to first item", 5),
    "next_item": ("Next item, median", 7),
    "next_item_p99": ("Next item, 99th percentile, against the peer's median", 2),
    "open_long_item": ("Open the 2,000-message trace", 10),
    "search": ("Search every trace, results drawn", 10),
    "browsable": ("Import until all items can be browsed", 2),
    "searchable": ("Import until fully searchable", 2),
    "memory_first_item": ("Memory at first item, MiB", 2),
}


def measure(bench, scratch, options):
    imports = [ours.importing(scratch / f"{run}.fairmark", bench.logs[0]) for run in range(options.runs)]
    ours.importing(workspace := scratch / "0.fairmark", bench.logs[1])
    found = {"Fairmark": {name: statistics.median(run[name] for run in imports) for name in imports[0]}}
    found["Fairmark"] |= ours.in_the_window(workspace, options.runs, options.steps)
    found["Fairmark"] |= tables.next_item(scratch) | features.commands(workspace, 1000)
    small = features.small_workspace(bench.scratch / "wl", scratch / "small.fairmark")
    found["Fairmark, 100 items"] = features.commands(small, 10)
    if options.full_size:
        logs = as_models(bench.logs[0], 18, scratch / "models")
        imported = ours.importing(workspace := scratch / "full.fairmark", logs, bench.logs[1])
        found["Fairmark, 124,200 attempts"] = imported | ours.in_the_window(workspace, 3, 200)
    if not options.alone:
        found["Inspect View"] = peers.inspect_view(bench, options.runs)
        if bench.studio:
            (scratch / "studio").mkdir()
            found["Label Studio"] = peers.label_studio(bench, options.runs, scratch / "studio")
    return found


def report(found):
    print(f"| Step, in seconds | {' | '.join(found)} | Times better | Target |\n{'|---' * (len(found) + 3)}|")
    for step in dict.fromkeys((*TARGETS, *(step for steps in found.values() for step in steps))):
        title, target = TARGETS.get(step, (step, None))
        rival = step.removesuffix("_p99")
        rivals = [steps[rival] for name, steps in found.items() if "Fairmark" not in name and rival in steps]
        times = min(rivals) / found["Fairmark"][step] if rivals and target else None
        verdict = f"{times:.1f} | {target}: {'met' if times >= target else 'MISSED'}" if times else " | "
        figures = (f"{steps[step]:.3g}" if step in steps else "" for steps in found.values())
        print(f"| {title} | {' | '.join(figures)} | {verdict} |")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("workload", type=Path, help="a folder for the workload, which is made once")
    parser.add_argument(
        "--inspect", type=Path, required=True, help="venv with inspect-ai, playwright, psutil"
    )
    parser.add_argument("--label-studio", type=Path, help="venv with label-studio")
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--steps", type=int, default=1000)
    parser.add_argument("--full-size", action="store_true", help="also 6,900 items by 18 models; needs 6 GB")
    parser.add_argument("--alone", action="store_true", help="leave the peers out")
    options = parser.parse_args()
    bench = peers.Bench(options.workload.resolve(), options.inspect, options.label_studio)
    bench.make_workload()
    # An installed program has its bytecode, whatever this shell says about writing it.
    for folder in ("data_store", "reviewer_app", "task_packs", "widgets"):
        compileall.compile_dir(folder, quiet=1)
    with tempfile.TemporaryDirectory(dir=bench.scratch) as folder:
        os.environ["FAIRMARK_HOME"] = str(Path(folder, "home"))
        save_profile(Person("benchmark", "Benchmark"))
        report(measure(bench, Path(folder), options))


if __name__ == "__main__":
    main()
