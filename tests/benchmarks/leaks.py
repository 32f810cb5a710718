"""Checks 9 to 16 on freshly generated items, with no pack written.

python -m tests.benchmarks.leaks RSV-03 UW-01 [--tier 3] [--count 2000] [--seed 1] [--audit] [--all]
"""

import argparse
import time

from task_packs.checks.results import Status
from task_packs.checks.run import check_source
from task_packs.model.entries import Source
from task_packs.tasks.draws import Draw
from task_packs.tasks.generation import generate_entry
from task_packs.tasks.registry import all_tasks


def check_tier(task, tier, options):
    draws = [Draw(options.seed, task, tier, number) for number in range(options.count)]
    generating = 0.0

    def entries():
        nonlocal generating
        for draw in sorted(draws, key=lambda draw: draw.instance_id):
            started = time.process_time()
            entry = generate_entry(draw)
            generating += time.process_time() - started
            yield entry

    report = check_source(Source(task, "generated", entries()), audit=options.audit)
    print(
        f"{task} tier {tier}: {report.passed} passed, {report.too_few_items} too few items, "
        f"{report.failed} failed; {generating / options.count * 1000:.1f} ms of CPU to generate an item",
        flush=True,
    )
    for result in report.results:
        if options.all or result.status is not Status.PASSED:
            print(f"  {result.status}, check {result.check}: {result.text}", flush=True)
    return report.failed


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tasks", nargs="*", help="every task, if none is named")
    parser.add_argument("--tier", type=int, action="append")
    parser.add_argument("--count", type=int, default=2000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--audit", action="store_true", help="run checks 1 to 8 as well")
    parser.add_argument("--all", action="store_true", help="print the checks that pass as well")
    options = parser.parse_args()
    failed = [
        check_tier(task, tier, options)
        for task in options.tasks or all_tasks()
        for tier in all_tasks()[task].minutes
        if not options.tier or tier in options.tier
    ]
    raise SystemExit(any(failed))


if __name__ == "__main__":
    main()
