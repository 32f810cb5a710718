"""Times `fairmark generate` on the underwriting pack, checks it, and measures its variety and its solvers.

python -m tests.benchmarks.underwriting [--count 100] [--seed 1]
"""

import argparse
import tempfile
from collections import Counter, defaultdict
from itertools import combinations
from pathlib import Path

from task_packs.packs.reading import open_pack
from task_packs.scoring.marking import mark
from task_packs.tasks.scripted import scripted_attempt
from task_packs.tasks.task import Solver
from task_packs.tasks.underwriting.items.reading import Opening, company_in
from tests.benchmarks.generation import timed

GOAL_SECONDS = 20
LARGEST_SHARE = 0.04


def variety(entries):
    """The faults found."""
    companies = [company_in(entry.instance, entry.key) for entry in entries]
    classes = Counter(company.card.code for company in companies)
    [(code, most)] = classes.most_common(1)
    names = {entry.key.exhibits[0].text.split("**")[1] for entry in entries}
    told = defaultdict(list)
    for entry, company in zip(entries, companies, strict=True):
        words = Opening.of(entry.instance).narrative.split()
        told[company.card.code].append(set(zip(*(words[start:] for start in range(5)), strict=False)))
    overlaps = [len(a & b) / len(a | b) for runs in told.values() for a, b in combinations(runs, 2)]
    print(f"{len(classes)} classes; the commonest, {code}, has {most / len(entries):.1%} of the items.")
    print(f"{len(names):,} different names among {len(entries):,} companies.")
    print(
        f"Five-word runs shared by two narratives of one class: at most {max(overlaps, default=0):.0%}, "
        f"and half or more in {sum(share >= 0.5 for share in overlaps):,} of {len(overlaps):,} pairs."
    )
    return ["One class has too large a share."] * (
        len(entries) >= 1800 and most / len(entries) > LARGEST_SHARE
    )


def solvers(entries):
    faults = []
    for solver in Solver:
        right, modes = Counter(), Counter()
        for entry in entries:
            verdict = mark(entry.instance, entry.key, scripted_attempt(entry.instance, solver))[0]
            right[entry.key.tier] += verdict.score
            modes.update({finding.mode for finding in verdict.findings})
        shares = ", ".join(f"tier {tier} {3 * right[tier] / len(entries):.1%}" for tier in sorted(right))
        print(f"{solver}: {shares}. Error modes: {dict(modes.most_common()) or 'none'}", flush=True)
        if solver is Solver.REFERENCE and (right.total() < len(entries) or modes):
            faults.append("The reference solver is not faultless.")
    return faults


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=100, help="items a task and tier")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        pack = Path(folder, "underwriting.zip")
        _, seconds = timed("generate", "underwriting", pack, "--count", options.count, "--seed", options.seed)
        print(f"The pack is {pack.stat().st_size / 1e6:.1f} MB.", flush=True)
        faults = ["The pack fails its checks."] * bool(timed("check", pack)[0])
        with open_pack(pack) as source:
            entries = list(source.entries)
    faults += [f"Generating took more than {GOAL_SECONDS} s."] * (
        options.count == 100 and seconds > GOAL_SECONDS
    )
    raise SystemExit("\n".join([*faults, *variety(entries), *solvers(entries)]) or 0)


if __name__ == "__main__":
    main()
