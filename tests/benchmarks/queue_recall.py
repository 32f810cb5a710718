"""The share of corrupted keys in the first 5% of the queue: python -m tests.benchmarks.queue_recall [SEEDS]

The ranking's constants were chosen on seeds 0 to 7 of the first mix alone.
"""

import sys

import numpy as np

from reviewer_app.analysis.queue.ranking import rank
from tests.reviewer_app.analysis.simulated_takers import Mix, case_of, simulate

MIXES = {
    "The target's mix": Mix(),
    "600 items in 6 tasks": Mix(items=600, tasks=6),
    "Milder traps (1 logit)": Mix(trap_logits=1),
    "Harsher traps (3 logits)": Mix(trap_logits=3),
    "A fifth of items are traps": Mix(traps=0.2),
    "Every bad key is the slip": Mix(keys_at_the_slip=1),
    "Wrong answers rarely coincide": Mix(slip_pull=0.25, other_answers=50),
    "Three options an item": Mix(other_answers=1),
    "Two close families": Mix(families=2, family_spread=1.2),
    "Difficulty varies more (1.5)": Mix(item_spread=1.5),
    "4 takers": Mix(accuracies=tuple(np.linspace(0.4, 0.9, 4))),
    "18 takers": Mix(accuracies=tuple(np.linspace(0.4, 0.9, 18)), families=6),
}


def main(seeds):
    print("| Mix | Traps declared | Traps not declared | Most failed first |\n|---|---|---|---|")
    for number, (name, mix) in enumerate(MIXES.items()):
        found = []
        for seed in range(seeds * (4 if number == 0 else 1)):
            world = simulate(mix, 1000 * (number + 1) + seed)
            ranked = [rank(case_of(world, declared=declared)).scores for declared in (True, False)]
            found.append([*map(world.recall, [*ranked, (world.given != world.key[:, None]).mean(axis=1)])])
        cells = [f"{np.mean(runs):.1%} ({min(runs):.0%} to {max(runs):.0%})" for runs in np.transpose(found)]
        print(f"| {name} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 10)
