"""Joins every sign of a flaw into one score for each item, with its reasons in plain words."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from reviewer_app.analysis.arrays import Floats, Ints, Mask, numbered, totals
from reviewer_app.analysis.queue.doubt import BAD_KEYS, KEY, Answers, doubt
from task_packs.model.attempts import Taker
from task_packs.model.keys import Margin

_WORTH = {"model": 1.0, "person": 1.5, "scripted": 0.1}
_ALIKE = 0.7
"""The assumed correlation between one model's attempts on an item, over repeats and harnesses."""
_NEAR = 2.0
"""In tolerances. A listed error is at least three from the key."""
_THIN = 1.15


@dataclass(frozen=True)
class Case:
    """What is known, as arrays with an entry for each scored attempt, and then for each item."""

    takers: Sequence[Taker]
    item: Ints
    taker: Ints
    answer: Ints
    """As in `Answers`."""
    listed_slip: Mask
    miss: Floats
    """In tolerances, where a figure is all that was wrong; otherwise NaN."""
    disputed: Floats
    """From 0 to 1: how unusual it is that another scorer says otherwise; 0 where none does."""
    task: Ints
    peers: Ints
    margins: Sequence[Margin | None]
    """Each item's thinnest."""


@dataclass(frozen=True)
class Ranking:
    scores: Floats
    """From 0 to 1, by item."""
    reasons: list[list[str]]
    """The weightiest first."""


@dataclass(frozen=True)
class _Sign:
    chance: Floats
    shown: Mask
    words: Callable[[int], str]


def rank(case: Case) -> Ranking:
    signs = [_thin_margins(case)]
    untried = np.full(len(case.task), BAD_KEYS)
    if len(case.item):
        votes = _Votes(case)
        signs += [*votes.against_the_key(), *votes.near_misses(), *votes.dissent()]
        untried[:] = 0
    scores = 1 - (1 - untried) * np.prod([1 - sign.chance for sign in signs], axis=0)
    weighed: list[list[tuple[float, str]]] = [[] for _ in case.task]
    for sign in signs:
        for item in np.flatnonzero(sign.shown).tolist():
            weighed[item].append((sign.chance[item], sign.words(item)))
    return Ranking(scores, [[words for _, words in sorted(own, key=lambda r: -r[0])] for own in weighed])


def _thin_margins(case: Case) -> _Sign:
    ratio = np.array([margin.ratio if margin else np.inf for margin in case.margins])

    def words(item: int) -> str:
        margin = case.margins[item]
        assert margin
        return f"{'Fails a check' if margin.ratio < 1 else 'Thin margin'}: {margin.text}"

    return _Sign(np.where(ratio < 1, 0.8, np.interp(ratio, [1, _THIN], [0.08, 0])), ratio < _THIN, words)


class _Votes:
    def __init__(self, case: Case) -> None:
        self.case, self.items = case, len(case.task)
        self.kind = np.array([taker.kind for taker in case.takers])[case.taker]
        self.real, self.wrong = self.kind != "scripted", case.answer != KEY
        same_model = numbered((taker.name, taker.kind) for taker in case.takers)[0][case.taker]
        _, seat, repeats = np.unique(
            case.item * len(case.takers) + same_model, return_inverse=True, return_counts=True
        )
        worth = np.array([_WORTH[taker.kind] for taker in case.takers])[case.taker]
        self.weight = worth / (1 + (repeats[seat] - 1) * _ALIKE)
        # Reasons count real attempts, and scripted ones only where an item has no others.
        self.scripted_only = self.count(self.real) == 0
        self.counted = self.real | self.scripted_only[case.item]
        self.attempts = self.count(self.counted)

    def count(self, chosen: Mask) -> Ints:
        return np.bincount(self.case.item[chosen], minlength=self.items)

    def weigh(self, part: Mask | Floats) -> Floats:
        """The item's share, shrunk towards none so that a lone taker never speaks for everyone."""
        whole = totals(self.case.item, self.weight, self.items)
        return totals(self.case.item, self.weight * part, self.items) / (whole + 1)

    def out_of(self, count: Ints, item: int) -> str:
        return f"{count[item]} of {self.attempts[item]}{' scripted' if self.scripted_only[item] else ''}"

    def against_the_key(self) -> Iterator[_Sign]:
        """One chance, from `doubt`, and the patterns that explain it."""
        case, nothing = self.case, np.zeros(self.items)
        found = doubt(
            Answers(case.item, case.taker, case.answer, self.weight, case.listed_slip, case.task, case.peers)
        )
        doubted = found.chance > BAD_KEYS * 1.5
        passed, failed = self.count(self.counted & ~self.wrong), self.count(self.counted & self.wrong)
        agreeing, foreseen = self._largest_agreement()
        agree = (agreeing > 1) & (agreeing > passed)
        nobody = (passed == 0) & (failed > 0)
        tried = totals(case.task, self.attempts > 0)
        usual = (totals(case.task, nobody) / np.maximum(tried, 1))[case.task]
        unusual = nobody & (failed > 1) & (usual <= 0.25)
        upset = self._upsets(found.ability[case.taker])

        def agreement(item: int) -> str:
            what = "make the same listed error" if foreseen[item] else "give the same other answer"
            return f"{self.out_of(agreeing, item)} {what}"

        def rarity(item: int) -> str:
            return f"All {failed[item]} wrong, which is unusual in this task"

        yield _Sign(found.chance, doubted & agree, agreement)
        yield _Sign(nothing, doubted & upset, lambda _: "Strong takers fail where weak ones pass")
        yield _Sign(nothing, doubted & unusual, rarity)
        unexplained = doubted & (failed > 0) & ~(agree | upset | unusual)
        yield _Sign(nothing, unexplained, lambda item: f"{self.out_of(failed, item)} wrong")

    def _largest_agreement(self) -> tuple[Ints, Mask]:
        """How many gave each item's commonest wrong answer, and whether it is a listed error."""
        case, chosen = self.case, self.counted & (self.case.answer > KEY)
        span = int(case.answer.max()) + 2
        _, first, sizes = np.unique(
            (case.item * span + case.answer)[chosen], return_index=True, return_counts=True
        )
        rising = np.argsort(sizes, kind="stable")
        members = np.flatnonzero(chosen)[first[rising]]
        largest, foreseen = np.zeros(self.items, np.int64), np.zeros(self.items, bool)
        largest[case.item[members]], foreseen[case.item[members]] = sizes[rising], case.listed_slip[members]
        return largest, foreseen

    def _upsets(self, ability: Floats) -> Mask:
        def mean(chosen: Mask) -> Floats:
            count = self.count(chosen)
            return totals(self.case.item, ability * chosen, self.items) / np.where(count, count, np.nan)

        return mean(self.real & self.wrong) - mean(self.real & ~self.wrong) > 0.3

    def near_misses(self) -> Iterator[_Sign]:
        near = self.counted & self.wrong & (self.case.miss <= _NEAR)
        count, closest = self.count(near), np.full(self.items, np.inf)
        np.minimum.at(closest, self.case.item[near], self.case.miss[near])

        def words(item: int) -> str:
            return (
                f"{self.out_of(count, item)} missed narrowly, the closest by {closest[item]:.2f} tolerances"
            )

        yield _Sign(0.5 * self.weigh(near) ** 1.5, count > 0, words)

    def dissent(self) -> Iterator[_Sign]:
        case, people = self.case, self.kind == "person"
        sat, differed = self.count(people), self.count(people & (case.answer > KEY))
        unforeseen = self.count(people & (case.answer > KEY) & ~case.listed_slip)
        yield _Sign(
            0.4 * (unforeseen / (sat + 1)) ** 2,
            (differed > 0) & (differed * 2 >= sat),
            lambda item: f"People disagree with the key ({differed[item]} of {sat[item]})",
        )
        disputes = self.count(case.disputed > 0)
        yield _Sign(
            0.6 * self.weigh(case.disputed),
            disputes > 0,
            lambda item: f"Scorers disagree on {disputes[item]} attempt{'s' if disputes[item] > 1 else ''}",
        )
        reference = np.array([(t.name, t.kind) == ("reference", "scripted") for t in case.takers])[case.taker]
        refuted = self.count(reference & self.wrong) > 0
        yield _Sign(
            np.where(refuted, 0.9, 0), refuted, lambda _: "The reference solver disagrees with the key"
        )
