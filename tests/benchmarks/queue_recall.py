"""The share of corrupted keys in the first 5% of the queue: python -m tests.benchmarks.queue_recall [SEEDS]

The ranking's constants were chosen on seeds 0 to 7 of the first mix alone.
"""

import sys
from functools import partial

import numpy as np
from scipy.stats import norm

from reviewer_app.analysis.queue.ranking import rank
from tests.reviewer_app.analysis.simulated_takers import COMMON_SLIP, TRUTH, Mix, World, case_of, simulate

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


def copula_world(seed, items=6900):
    """Built another way than the ranking assumes: correlated normal errors, and no logistic curve."""
    rng, shape = np.random.default_rng(seed), (items, 8)
    shuffled = rng.permutation(items)
    corrupted, trap = shuffled[: round(0.03 * items)], np.isin(np.arange(items), shuffled[-items // 10 :])
    error = np.sqrt(0.45) * rng.normal(size=(items, 1)) + np.sqrt(0.55) * rng.normal(size=shape)
    right = error + trap[:, None] - 0.1 < norm.ppf(np.linspace(0.4, 0.9, 8))
    pulled = rng.random(shape) < np.where(trap, 0.9, 0.4)[:, None]
    given = np.where(right, TRUTH, np.where(pulled, COMMON_SLIP, rng.integers(2, 12, shape)))
    key = np.full(items, TRUTH)
    key[corrupted] = rng.integers(2, 12, len(corrupted))
    key[corrupted[::2]] = COMMON_SLIP
    return World(given, key, rng.integers(23, size=items), trap)


WORLDS = {name: partial(simulate, mix) for name, mix in MIXES.items()}
WORLDS["Normal errors, correlated at 0.45"] = copula_world


def line(name, seeds):
    number, found = [*WORLDS].index(name), []
    for seed in range(seeds * (4 if number == 0 else 1)):
        world = WORLDS[name](1000 * (number + 1) + seed)
        ranked = [rank(case_of(world, declared=declared)).scores for declared in (True, False)]
        found.append([*map(world.recall, [*ranked, (world.given != world.key[:, None]).mean(axis=1)])])
    cells = [f"{np.mean(runs):.1%} ({min(runs):.0%} to {max(runs):.0%})" for runs in np.transpose(found)]
    return f"| {name} | {' | '.join(cells)} |"


def main(seeds):
    print("| Mix | Traps declared | Traps not declared | Most failed first |\n|---|---|---|---|")
    for name in WORLDS:
        print(line(name, seeds), flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 10)
