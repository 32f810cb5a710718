"""Checks 11 to 14: the answer cannot be told from wording, digits, ids, order or the size of a symptom."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np
from scipy.stats import hypergeom

from task_packs.checks.classifier import auc, predict
from task_packs.checks.features import Features
from task_packs.checks.profiles import Profile
from task_packs.checks.results import FEWEST, Measure, estimate, too_few

SYMPTOM_LIMIT = 0.60
_TARGETS = {
    "check": ("The verdict", "The error"),
    "find": ("Whether anything is planted", "The condition"),
    "other": ("The answer", ""),
}


def blind(items: Sequence[Profile]) -> Iterator[Measure]:
    yield from _told("11", "wording and length", items, [item.wording for item in items])


def look_of_figures(items: Sequence[Profile]) -> Iterator[Measure]:
    items = [item for item in items if item.look.sizes]
    if not items:
        return
    yield from _told("12", "the digits presented", items, [item.look for item in items])
    right = [item for item in items if item.label == "correct"]
    ordinary = {oddity for item in right for oddity in item.oddities}
    odd = Counter(oddity for item in items for oddity in item.oddities if oddity not in ordinary)
    if not odd:
        yield Measure(
            "12", "Wrong figures show no sign or order that right ones lack.", True, len(right) >= FEWEST
        )
        return
    [(oddity, count)] = odd.most_common(1)
    chance = float(hypergeom.pmf(0, len(items), len(right), count)) * len(odd.keys() | ordinary)
    text = f"{oddity} in {count:,} wrong items, and in none of the {len(right):,} right ones."
    showing = tuple(item.id for item in items if oddity in item.oddities)
    yield Measure("12", text, within=False, chance=chance, items=showing)


def ids_and_labels(items: Sequence[Profile]) -> Iterator[Measure]:
    yield from _told("13", "id and place in the pack", items, _id_features(items, [i.label for i in items]))


def ids_and_tiers(items: Sequence[Profile]) -> Iterator[Measure]:
    """For all the tiers of one task."""
    tiers = [str(item.tier) for item in items]
    if len(set(tiers)) > 1:
        examples = list(zip(_id_features(items, tiers), tiers, strict=True))
        yield from predict("13", "The tier from id and place in the pack", examples, by_auc=True)


def symptoms(items: Sequence[Profile]) -> Iterator[Measure]:
    sized = [(i.symptom, i.variant == "trap") for i in items if i.variant and i.symptom is not None]
    yield from _either_way("Trap or decoy from the size of the symptom", sized)
    agreeing = [(float(i.direct_agrees), i.label == "correct") for i in items if i.direct_agrees is not None]
    yield from _either_way("The verdict from agreeing with the direct answer", agreeing)


def _told(check: str, source: str, items: Sequence[Profile], seen: Sequence[Features]) -> Iterator[Measure]:
    label, cause = _TARGETS[items[0].kind]
    pairs = list(zip(seen, items, strict=True))
    if labelled := [(features, item.label) for features, item in pairs if item.label]:
        yield from predict(check, f"{label} from {source}", labelled, by_auc=True)
    if caused := [(features, item.cause) for features, item in pairs if item.cause]:
        yield from predict(check, f"{cause} from {source}", caused, by_auc=False)


def _id_features(items: Sequence[Profile], labels: Sequence[str | None]) -> list[Features]:
    ranks = {name: rank for rank, name in enumerate(sorted(item.id for item in items))}
    found = []
    for item, (before, _) in zip(items, pairwise([None, *labels]), strict=True):
        marks = [f"“{letter}” at place {at} of the id" for at, letter in enumerate(item.id[:24], 1)]
        marks += [f"an id ending in “{item.id[-1]}”", f"following an item keyed “{before}”"]
        sizes = {
            "the id's length": len(item.id),
            "the order of ids": ranks[item.id],
            "pack order": item.place,
        }
        found.append(Features(tuple(marks), {**sizes}))
    return found


def _either_way(what: str, pairs: Sequence[tuple[float, bool]]) -> Iterator[Measure]:
    if len({positive for _, positive in pairs}) == 2:
        area, error = auc(np.array([size for size, _ in pairs]), np.array([yes for _, yes in pairs]))
        text = f"{what}: AUC {max(area, 1 - area):.3f} (at most {SYMPTOM_LIMIT:.2f})."
        yield estimate("14", text, abs(area - 0.5), SYMPTOM_LIMIT - 0.5, error, looks=2)
    elif pairs:
        yield too_few("14", what)
