"""The chance that each item is broken, given only who answered what.

A Rasch model whose right answer is unknown. Each answer given to an item is a candidate for the truth, and is
weighed by how well it explains the rest: strong takers should find it more often than weak ones, and the
wrong answers should bunch as they do on that item's peers. Abilities, difficulties and bunching are fitted to
the attempts by expectation-maximisation, so a task full of traps is judged as one.
"""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array
from scipy.special import expit, gammaln, logsumexp

from reviewer_app.analysis.arrays import Floats, Ints, Mask, totals

KEY = 0
NO_ANSWER = -1

BAD_KEYS = 0.03
_LOTTERIES = 0.005
"""Prior share of items that are passed by luck and not by skill: ambiguous, unfair or wrongly marked."""
_KEYS_THAT_SLIPPED = 0.8
"""Prior share of bad keys that went wrong as a taker would."""
_LISTED_SLIP_IS_TRUE = 0.05
"""An answer that the item's author foresaw as an error is that much less likely to be the truth."""
_DIFFICULTY = np.linspace(-4.5, 6.0, 15)
_SCATTER = np.array([0.02, 0.3, 1.2, 4.0, 30.0])
"""Concentrations of the Chinese restaurant process: from one shared wrong answer to all different."""
_LUCK = np.array([0.02, 0.15, 0.4])
_POOLING = 400
"""How many items' worth of the whole workspace's pattern each group of peers starts from."""
_ROUNDS = 20


@dataclass(frozen=True)
class Answers:
    """The first five have an entry for each scored attempt, the last two for each item."""

    item: Ints
    taker: Ints
    answer: Ints
    """KEY, NO_ANSWER, or a positive number that the same wrong answers to one item share."""
    weight: Floats
    """1 for an independent real taker."""
    listed_slip: Mask
    task: Ints
    peers: Ints
    """Items expected to be alike in difficulty: one task, tier and variant."""


@dataclass(frozen=True)
class Doubt:
    chance: Floats
    """By item."""
    ability: Floats
    """By taker, in logits."""


def doubt(answers: Answers) -> Doubt:
    fit = _Fit(answers)
    for _ in range(_ROUNDS):
        fit.improve()
    return Doubt(fit.chance, fit.overall)


class _Fit:
    def __init__(self, answers: Answers) -> None:
        self.answers, self.items = answers, len(answers.task)
        tasks = int(answers.task.max()) + 1
        skills, self.skill = np.unique(
            answers.taker * tasks + answers.task[answers.item], return_inverse=True
        )
        self.taker_of_skill = skills // tasks
        self.overall, self.at_task = np.full(self.taker_of_skill.max() + 1, 1.0), np.zeros(len(skills))
        self.attendance = csr_array((answers.weight, (answers.item, self.skill)), (self.items, len(skills)))
        self.members = csr_array((np.ones(self.items), (answers.peers, np.arange(self.items))))
        self.candidates = _Candidates(answers)
        self.lottery = np.log(_LOTTERIES) + self.candidates.lottery
        start = np.exp(-0.5 * (_DIFFICULTY / 1.6) ** 2)[:, None].repeat(len(_SCATTER), axis=1)
        self.start = start / start.sum()
        self.pattern = self.start[None].repeat(answers.peers.max() + 1, axis=0)
        """By group of peers: the share of items at each difficulty and scatter."""
        self.chance = np.zeros(self.items)

    def ability(self) -> Floats:
        return self.overall[self.taker_of_skill] + self.at_task

    def improve(self) -> None:
        answers, candidates = self.answers, self.candidates
        edge = self.ability()[:, None] - _DIFFICULTY
        strength = candidates.sum(answers.weight * self.ability()[self.skill])
        all_fail = self.attendance @ -np.logaddexp(0, edge)
        fits = all_fail[candidates.item] + strength[:, None] - candidates.size[:, None] * _DIFFICULTY
        peers = answers.peers[candidates.item]
        scale = fits.max(axis=1)
        joint = self.pattern[peers]
        joint *= np.exp(fits - scale[:, None])[:, :, None]
        joint *= candidates.bunching[:, None, :]
        mass = joint.sum(axis=(1, 2))
        evidence = np.log(mass) + scale + candidates.log_prior
        whole = np.logaddexp(np.logaddexp.reduceat(evidence, candidates.first), self.lottery)
        belief = np.exp(evidence - whole[candidates.item])
        self.chance = 1 - belief[candidates.is_key]

        share = csr_array((belief / mass, (candidates.item, np.arange(len(mass)))))
        by_item = np.asarray(share @ joint.reshape(len(mass), -1)).reshape(-1, *self.start.shape)
        self._learn_patterns(by_item)
        self._learn_abilities(np.append(belief, 0)[candidates.of_attempt], by_item.sum(axis=2), expit(edge))

    def _learn_patterns(self, by_item: Floats) -> None:
        counts = np.asarray(self.members @ by_item.reshape(self.items, -1)).reshape(self.pattern.shape)
        pooled = counts.sum(axis=0) + _POOLING * self.start
        counts += _POOLING * pooled / pooled.sum()
        self.pattern = counts / counts.sum(axis=(1, 2), keepdims=True)

    def _learn_abilities(self, right: Floats, difficulty: Floats, passes: Floats) -> None:
        """One Newton step, under normal priors that keep a taker with few attempts ordinary."""
        met: Floats = np.asarray(self.attendance.T @ difficulty)
        surprise = totals(self.skill, self.answers.weight * right) - (met * passes).sum(axis=1)
        information = (met * passes * (1 - passes)).sum(axis=1)
        step = (totals(self.taker_of_skill, surprise) - (self.overall - 1) / 4) / (
            totals(self.taker_of_skill, information) + 1 / 4
        )
        self.overall += step.clip(-1, 1)
        surprise -= information * step[self.taker_of_skill]
        self.at_task += ((surprise - self.at_task * 8) / (information + 8)).clip(-1, 1)


class _Candidates:
    """What each item's truth could be: an answer that nobody gave, the key, or each other answer given."""

    def __init__(self, answers: Answers) -> None:
        items, span = np.arange(len(answers.task)), int(answers.answer.max(initial=0)) + 2
        given = answers.answer != NO_ANSWER
        codes = answers.item * span + answers.answer + 1
        known = np.unique(np.concatenate([items * span, items * span + KEY + 1, codes]))
        self.item = known // span
        self.first = np.searchsorted(known, items * span)
        self.is_key = known % span == KEY + 1
        self.of_attempt = np.where(given, np.searchsorted(known, codes), len(known))
        """An attempt with no answer points past the end: it is wrong whatever the truth."""
        self.size = self.sum(answers.weight)
        listed = self.sum(answers.listed_slip) > 0

        answered = totals(self.item, self.size)[self.item]
        wrong, at_key = (answered - self.size)[:, None], self.size[self.is_key][self.item, None]
        # A group of less than one taker, such as a lone scripted solver, counts for its fraction.
        groups = np.minimum(self.size, 1)
        crowding = gammaln(np.maximum(self.size, 1))
        bunching = (
            ((totals(self.item, groups)[self.item] - groups)[:, None] - np.minimum(wrong, 1))
            * np.log(_SCATTER)
            + (totals(self.item, crowding)[self.item] - crowding)[:, None]
            + gammaln(_SCATTER + 1)
            - gammaln(_SCATTER + np.maximum(wrong, 1))
        )
        slipped = _KEYS_THAT_SLIPPED / (wrong + _SCATTER)
        bad_key = slipped * at_key + np.maximum(1 - at_key, 0) * (1 - slipped * wrong)
        bunching += np.log(np.where(self.is_key[:, None], 1, bad_key))
        scale = bunching.max(axis=1)
        self.bunching = np.exp(bunching - scale[:, None])
        self.log_prior = scale + np.log(
            np.where(
                self.is_key, 1 - BAD_KEYS - _LOTTERIES, BAD_KEYS * np.where(listed, _LISTED_SLIP_IS_TRUE, 1)
            )
        )

        passed = self.size[self.is_key, None]
        failed = totals(answers.item, answers.weight, len(items))[:, None] - passed
        luck = logsumexp(passed * np.log(_LUCK) + failed * np.log1p(-_LUCK), axis=1, b=1 / len(_LUCK))
        self.lottery = luck + logsumexp(bunching[self.is_key], axis=1, b=1 / len(_SCATTER))

    def sum(self, by_attempt: Floats | Mask) -> Floats:
        return totals(self.of_attempt, by_attempt, len(self.item) + 1)[:-1]
