"""Seeded worlds with a known truth, for counting how often the intervals hold it."""

import numpy as np
from scipy.special import expit

from reviewer_app.analysis.statistics.paired import difference, panel_interval
from reviewer_app.analysis.statistics.shares import ratios, shares

_NODES, _WEIGHTS = np.polynomial.hermite_e.hermegauss(40)


def _true_accuracy(ability, spread):
    return expit(np.asarray(ability)[..., None] + spread * _NODES) @ _WEIGHTS / _WEIGHTS.sum()


def _repeated_attempts(rng, items, repeats, spread, trials):
    """Each trial has a taker of its own, from 25% to 92% on an average item, and uneven repeats."""
    ability = rng.uniform(-1.1, 2.5, trials)
    item = np.arange(trials * items).repeat(rng.integers(max(repeats - 2, 1), repeats + 1, trials * items))
    trial, hardness = item // items, rng.normal(0, spread, trials * items)[item]
    return (
        rng.random(len(item)) < expit(ability[trial] - hardness),
        trial,
        item,
        _true_accuracy(ability, spread),
    )


def _held(found, truth):
    return np.mean((found.low <= truth) & (truth <= found.high))


def accuracy_coverage(seed, *, items, repeats, spread, trials, independent=False):
    hit, trial, item, truth = _repeated_attempts(np.random.default_rng(seed), items, repeats, spread, trials)
    return _held(shares(hit, trial, np.arange(len(hit)) if independent else item, trials), truth)


def cost_coverage(seed, *, items, repeats, spread, trials):
    rng = np.random.default_rng(seed)
    hit, trial, item, truth = _repeated_attempts(rng, items, repeats, spread, trials)
    cost = rng.lognormal(0, 0.5, trials * items)[item] * rng.lognormal(0, 0.3, len(item))
    return _held(ratios(cost, hit, trial, item, trials), np.exp((0.5**2 + 0.3**2) / 2) / truth)


def people_coverage(seed, *, people, items, answers, person_spread, trials):
    """People and a model share most of each item's difficulty, and people differ in skill.

    Gives the coverage of their difference, and of the people's own accuracy.
    """
    rng, held = np.random.default_rng(seed), np.zeros(2)
    accuracy = _true_accuracy(1.2, np.sqrt(1.2**2 + 0.7**2 + person_spread**2))
    truth = accuracy - _true_accuracy(0.6, np.hypot(1.2, 0.7))
    for _ in range(trials):
        item = np.arange(items).repeat(answers)
        person = rng.random((items, people)).argsort(axis=1)[:, :answers].ravel()
        shared, own = rng.normal(0, 1.2, items), rng.normal(0, 0.7, (2, items))
        skill = rng.normal(1.2, person_spread, people)
        theirs = rng.random(len(item)) < expit(skill[person] - (shared + own[0])[item])
        model = rng.random(items) < expit(0.6 - shared - own[1])
        found = difference(theirs * 1.0 - model[item], item, person)
        low, high = panel_interval(theirs, item, person)
        held += found.low <= truth <= found.high, low <= accuracy <= high
    return held / trials
