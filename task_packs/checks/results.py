"""What a check measures, and how measurements become results."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from statistics import NormalDist

import msgspec

FALSE_ALARMS = 0.01
"""The most often that a clean pack fails by chance, over all of its checks together."""

FEWEST = 50
"""Items needed before a share that is within its limit counts as passed."""

HANDFUL = 10
"""A share of fewer items is not given, since it would tell their keys."""

NAMES = {
    "1-8": "The task's own checks",
    "1": "Key from exhibits",
    "2": "Errors separate",
    "3": "Honest rounding passes",
    "4": "Rival readings agree",
    "5": "Signal above noise",
    "6": "No accidental plant",
    "7": "Tier 3 earns its name",
    "8": "Exhibits reconcile",
    "9": "No key in the taker's copy",
    "10": "Balance",
    "11": "Blind classifier",
    "12": "Look of the figure",
    "13": "Opaque ids",
    "14": "Symptom does not tell",
    "15": "Lazy strategies",
    "16": "No repeats",
}


class Status(StrEnum):
    PASSED = "passed"
    TOO_FEW = "too few items"
    FAILED = "failed"


@dataclass(frozen=True)
class Measure:
    check: str
    text: str
    within: bool
    enough: bool = True
    """Whether there were items enough to have shown a modest fault."""
    chance: float | None = None
    """Of a result this bad from a pack that is just on the limit. None where chance plays no part."""
    items: tuple[str, ...] = ()

    def status(self, statistical_checks: int) -> Status:
        if self.within:
            return Status.PASSED if self.enough else Status.TOO_FEW
        # Bonferroni: each check gets an equal part of the pack's allowance.
        beyond_chance = self.chance is None or self.chance * statistical_checks < FALSE_ALARMS
        return Status.FAILED if beyond_chance else Status.TOO_FEW

    def finding(self, status: Status) -> str:
        doubtful = status is Status.TOO_FEW and not self.within
        return f"{self.text} That is over the limit, but within chance." if doubtful else self.text


class Result(msgspec.Struct, frozen=True):
    check: str
    name: str
    task: str
    """Empty for a check of the whole pack."""
    tier: int | None
    status: Status
    text: str
    items: tuple[str, ...]
    """The items at fault, where a check can name them."""


def share(check: str, what: str, count: int, total: int, low: float, high: float, looks: int = 1) -> Measure:
    """A share against its limits. `looks` is how many shares this was picked from as the worst."""
    if total < HANDFUL:
        return too_few(check, what)
    found = count / total
    # Imported here so that the window can show results without loading SciPy.
    from scipy.special import bdtr, bdtrc

    chance = min(bdtr(count, total, low), bdtrc(count - 1, total, high)) * looks * (2 if low else 1)
    limits = f"{low:.0%} to {high:.0%}" if low else f"at most {high:.0%}"
    text = f"{what}: {found:.1%} of {total:,} items ({limits})."
    return Measure(check, text, low <= found <= high, total >= FEWEST, float(chance))


def estimate(check: str, text: str, excess: float, allowed: float, error: float, looks: int = 1) -> Measure:
    """How far a predictor beat guessing, against how far it may. `error` is the standard error."""
    chance = NormalDist().cdf((allowed - excess) / error) * looks
    return Measure(check, text, excess <= allowed, 2 * error <= allowed, chance)


def too_few(check: str, what: str) -> Measure:
    return Measure(check, f"{what}: not measured.", within=True, enough=False)


def every_item(check: str, faults: Sequence[tuple[str, str]], clean: str) -> Measure:
    """A check that one item can fail. Faults are pairs of item and text."""
    if not faults:
        return Measure(check, clean, within=True)
    items = tuple(dict.fromkeys(item for item, _ in faults))
    others = f" ({len(items):,} items fail this check.)" if len(items) > 1 else ""
    return Measure(check, f"Item {faults[0][0]}: {faults[0][1].rstrip('.')}.{others}", False, items=items)
