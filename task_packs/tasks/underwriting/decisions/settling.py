"""Decides in the face of a missing fact, and finds the facts on which a decision turns."""

from collections.abc import Mapping, Set
from typing import Any

from task_packs.environments.junior import topics
from task_packs.tasks.underwriting.applicants.facts import (
    Affiliate,
    Cooking,
    Receipts,
    Values,
    Vehicles,
    Wing,
)
from task_packs.tasks.underwriting.decisions.sources import Sources
from task_packs.tasks.underwriting.decisions.work import Decide, Unknown, Work

_HUGE = 10**9
_PLAINLY_INLAND = 60
"""Miles. Nobody need ask how far Lubbock is from the sea."""

# Values on each side of every threshold that a rule sets.
_OTHER_VALUES: dict[str, tuple[Any, ...]] = {
    "affiliates": (Affiliate(), Affiliate(100, _HUGE, _HUGE)),
    "channel": ("store", "web"),
    "construction": tuple((Wing(100, iso),) for iso in range(1, 7)),
    "cooking": (Cooking("none"), Cooking("dry")),
    "online_payments": ("yes", "no"),
    "receipts": (Receipts(0, 0, 0), Receipts(_HUGE, _HUGE, _HUGE)),
    "records": (0, 5_000, 30_000, _HUGE),
    "sign_in": ("both", "none"),
    "sprinklers": ("full", "none"),
    "vehicles": tuple((Vehicles(*line),) for line in ((0, ""), (1, "", 1), (9, "", 1), (99, "", _HUGE))),
}


def _other_values(topic: str, fact: Any = None) -> tuple[Any, ...]:
    if topic == "values":
        owns = int(fact.building > 0)
        return tuple(Values(owns, contents) for contents in (0, 100_000, 3_000_000, _HUGE))
    return () if topic == "coast" and fact > _PLAINLY_INLAND else _OTHER_VALUES.get(topic, (0, _HUGE))


def settle(
    decide: Decide,
    sources: Sources,
    skipping: Set[str] = frozenset(),
    supposing: Mapping[str, Any] | None = None,
) -> Work:
    """With a fact missing, the answer is whatever holds for all its values; failing that, to refer."""
    supposing = supposing or {}
    work = Work(sources, skipping, supposing)
    try:
        work.answers = decide(work)
    except Unknown as unknown:
        [topic] = unknown.args
        tried = [settle(decide, sources, skipping, {**supposing, topic: v}) for v in _other_values(topic)]
        work.answers = [
            answer for answer in tried[0].answers if all(answer in each.answers for each in tried)
        ]
        outcome = "no value would change the answer" if work.answers else "the answer turns on it, so refer"
        work.note(f"The applicant cannot supply “{topics()[topic].label}”, and {outcome}.", "1.5")
        work.answers = work.answers or [{"decision": "refer", "missing": topic}]
    return work


def deciding_topics(decide: Decide, work: Work) -> list[str]:
    """Those read for which some other value would change the answer."""
    return [
        topic
        for topic in work.topics
        if (fact := work.sources.fact(topic)) is None
        or any(
            not any(a in work.answers for a in settle(decide, work.sources, supposing={topic: value}).answers)
            for value in _other_values(topic, fact)
        )
    ]
