"""A small cross-validated classifier, which says what it learnt from."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.stats import rankdata

from task_packs.checks.features import Features
from task_packs.checks.results import Measure, estimate, too_few

AUC_LIMIT = 0.56
ACCURACY_ALLOWANCE = 0.05
MOST_CLASSES = 12

_FOLDS = 5
_FEWEST_ITEMS, _MOST_ITEMS = 20, 5000
_MOST_FEATURES, _MOST_USED = 3000, 40
_CUTS = (0.03, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 0.97)
# Each item both trains and tests, which can double the variance of a cross-validated score.
_SHARED_FOLDS = 2**0.5

Matrix = NDArray[np.float32]


def auc(scores: NDArray[np.floating], positive: NDArray[np.bool_]) -> tuple[float, float]:
    """The area under the ROC curve, and its standard error where the scores say nothing."""
    yes, no = int(positive.sum()), int((~positive).sum())
    area = (rankdata(scores)[positive].sum() - yes * (yes + 1) / 2) / (yes * no)
    return float(area), float(np.sqrt((yes + no + 1) / (12 * yes * no)))


def predict(
    check: str, what: str, examples: Sequence[tuple[Features, str]], *, by_auc: bool
) -> list[Measure]:
    """How well the labels can be told from the features. Nothing where the labels are not classes."""
    order = np.random.default_rng(0).permutation(len(examples))[:_MOST_ITEMS]
    classes, truth = np.unique([examples[at][1] for at in order], return_inverse=True)
    if len(order) < _FEWEST_ITEMS:
        return [too_few(check, what)]
    if not 2 <= len(classes) <= MOST_CLASSES:
        return []
    names, seen = _indicators([examples[at][0] for at in order])
    wanted = np.eye(len(classes), dtype=np.float32)[truth]
    scores = np.zeros_like(wanted)
    for fold in range(_FOLDS if names else 0):
        held = np.arange(len(order)) % _FOLDS == fold
        scores[held] = _fitted(seen[~held], wanted[~held], seen[held])
    shares = wanted.mean(axis=0)
    if by_auc and len(classes) == 2:
        area, error = auc(scores[:, 1], truth == 1)
        excess, allowed = area - 0.5, AUC_LIMIT - 0.5
        text = f"{what}: AUC {area:.3f} (at most {AUC_LIMIT})."
    else:
        commonest, allowed = float(shares.max()), ACCURACY_ALLOWANCE
        excess = float(((scores + shares).argmax(axis=1) == truth).mean()) - commonest
        error = (commonest * (1 - commonest) / len(order)) ** 0.5
        text = f"{what}: {excess * 100:+z.1f} points on guessing the commonest (at most {allowed * 100:g})."
    if excess > allowed:
        strongest = dict.fromkeys(names[at] for at in np.argsort(-_association(seen, wanted))[:4])
        text += f" It leans most on {', '.join(strongest)}."
    return [estimate(check, text, excess, allowed, error * _SHARED_FOLDS)]


def _indicators(items: Sequence[Features]) -> tuple[list[str], Matrix]:
    """A column of 0 and 1 for each mark, and for each size at each of a few cuts."""
    counts = Counter(mark for item in items for mark in item.marks)
    spread = {mark: min(count, len(items) - count) for mark, count in counts.items()}
    names = sorted((mark for mark in spread if spread[mark] > 2), key=lambda mark: (-spread[mark], mark))
    places = {mark: at for at, mark in enumerate(names[:_MOST_FEATURES])}
    marks = np.zeros((len(items), len(places)), np.float32)
    for row, item in zip(marks, items, strict=True):
        row[[places[mark] for mark in item.marks if mark in places]] = 1
    names, blocks = list(places), [marks]
    for name, _ in Counter(name for item in items for name in item.sizes).most_common(_MOST_FEATURES // 10):
        sizes = np.array([item.sizes.get(name, -np.inf) for item in items])
        cuts = np.unique(np.sort(sizes)[(np.array(_CUTS) * len(items)).astype(int)])
        cuts = cuts[cuts < sizes.max()]
        names += [name] * len(cuts)
        blocks.append((sizes[:, None] > cuts).astype(np.float32))
    return names, np.hstack(blocks)


def _association(seen: Matrix, wanted: Matrix) -> Matrix:
    """Each column's strongest z-score against any one class."""
    spread = np.outer(seen.std(axis=0), wanted.std(axis=0)) * np.sqrt(len(seen)) + 1e-3
    strength: Matrix = np.abs(seen.T @ (wanted - wanted.mean(axis=0)) / spread).max(axis=1)
    return strength


def _fitted(seen: Matrix, wanted: Matrix, unseen: Matrix) -> Matrix:
    """Ridge regression on the columns that stand out, since hundreds of idle words would drown one leak."""
    strength = _association(seen, wanted)
    standing_out = int((strength > np.sqrt(2 * np.log(strength.size * wanted.shape[1]))).sum())
    used = np.argsort(-strength)[: min(max(standing_out, 1), _MOST_USED)]
    centre = seen[:, used].mean(axis=0)
    centred = seen[:, used] - centre
    weights = np.linalg.solve(centred.T @ centred + 2 * np.eye(len(used)), centred.T @ wanted)
    return np.asarray((unseen[:, used] - centre) @ weights, np.float32)
