"""A pack with known bad keys, and takers whose errors are correlated."""

from dataclasses import dataclass

import numpy as np
from scipy.optimize import brentq
from scipy.special import expit

from reviewer_app.analysis.queue.doubt import KEY
from reviewer_app.analysis.queue.ranking import Case
from task_packs.model.attempts import Taker

TRUTH, COMMON_SLIP = 0, 1


@dataclass(frozen=True)
class Mix:
    items: int = 6900
    tasks: int = 23
    accuracies: tuple[float, ...] = tuple(np.linspace(0.4, 0.9, 8))
    """Against the true answer, over all items, traps included."""
    corrupted: float = 0.03
    keys_at_the_slip: float = 0.5
    traps: float = 0.1
    trap_logits: float = 2.0
    """How much harder a trap is. At 2, an average taker falls from 70% to about 35%."""
    trap_pull: float = 0.9
    """The share of a trap's wrong answers that are its one tempting answer."""
    slip_pull: float = 0.5
    """The share of any other item's wrong answers that are its common slip."""
    other_answers: int = 4
    """The remaining wrong answers fall evenly on this many."""
    item_spread: float = 1.0
    task_spread: float = 0.5
    families: int = 3
    family_spread: float = 0.7
    """Takers of one family share a blind spot on each item, beyond its difficulty. All spreads are logits."""


@dataclass(frozen=True)
class World:
    given: np.ndarray
    """Items by takers."""
    key: np.ndarray
    task: np.ndarray
    trap: np.ndarray

    @property
    def corrupted(self):
        return self.key != TRUTH

    def recall(self, scores, share=0.05):
        first = np.argsort(-scores, kind="stable")[: round(share * len(scores))]
        return self.corrupted[first].sum() / self.corrupted.sum()


def simulate(mix, seed):
    rng = np.random.default_rng(seed)
    shape = mix.items, len(mix.accuracies)
    shuffled = rng.permutation(mix.items)
    corrupted = shuffled[: round(mix.corrupted * mix.items)]
    trap = np.isin(np.arange(mix.items), shuffled[mix.items - round(mix.traps * mix.items) :])
    task = rng.integers(mix.tasks, size=mix.items)

    difficulty = rng.normal(0, mix.task_spread, mix.tasks)[task] + rng.normal(0, mix.item_spread, mix.items)
    family = rng.permutation(shape[1]) % mix.families
    blind_spot = rng.normal(0, mix.family_spread, (mix.items, mix.families))[:, family]
    against = (difficulty + mix.trap_logits * trap)[:, None] + blind_spot
    ability = [_ability(against[:, taker], accuracy) for taker, accuracy in enumerate(mix.accuracies)]

    def other(size):
        return COMMON_SLIP + 1 + rng.integers(mix.other_answers, size=size)

    pulled = rng.random(shape) < np.where(trap, mix.trap_pull, mix.slip_pull)[:, None]
    right = rng.random(shape) < expit(ability - against)
    given = np.where(right, TRUTH, np.where(pulled, COMMON_SLIP, other(shape)))

    key = np.full(mix.items, TRUTH)
    key[corrupted] = other(len(corrupted))
    key[corrupted[: round(mix.keys_at_the_slip * len(corrupted))]] = COMMON_SLIP
    return World(given, key, task, trap)


def _ability(against, accuracy):
    return brentq(lambda ability: expit(ability - against).mean() - accuracy, -20, 20)


def case_of(world, *, declared):
    """A pack declares its traps and lists their tempting answers. Imported traces say nothing of either."""
    items, takers = world.given.shape
    known = world.trap & declared
    return Case(
        takers=[Taker(f"model {number}") for number in range(takers)],
        item=np.arange(items).repeat(takers),
        taker=np.tile(np.arange(takers), items),
        answer=np.where(world.given == world.key[:, None], KEY, world.given + 1).ravel(),
        listed_slip=((world.given == COMMON_SLIP) & known[:, None]).ravel(),
        miss=np.full(items * takers, np.nan),
        disputed=np.zeros(items * takers),
        task=world.task,
        peers=world.task * 2 + known,
        margins=[None] * items,
    )
