"""Scenarios: the size screen."""

from collections.abc import Iterator
from functools import partial

from task_packs.tasks.underwriting.applicants.facts import Facts
from task_packs.tasks.underwriting.book import rules
from task_packs.tasks.underwriting.book.cards import cards
from task_packs.tasks.underwriting.catalogue.common import (
    Tiers,
    near_miss,
)
from task_packs.tasks.underwriting.decisions.work import Work
from task_packs.tasks.underwriting.items.scenario import Holds, Scenario

_SAME = tuple(code for code, card in cards().items() if [path.code_2012 for path in card.paths] == [code])
_FORKED = tuple(code for code, card in cards().items() if len({path.threshold for path in card.paths}) > 1)
_RENUMBERED = tuple(code for code in cards() if code not in (*_SAME, *_FORKED))
_MAJORITY, _MINORITY = (51, 60, 75, 80, 100), (25, 30, 40, 50)


def _size(small: bool, latest_small: bool | None = None, channel: str = "") -> Holds:
    def holds(work: Work, facts: Facts) -> bool:
        answer = work.answers[0]
        latest = facts["revenue" if answer["basis"] == "receipts" else "employees"] <= answer["threshold"]
        return (
            (work.decision == "small") == small
            and latest == (small if latest_small is None else latest_small)
            and channel in ("", facts["channel"])
        )

    return holds


def _would_tip(work: Work, facts: Facts) -> object:
    answer = work.answers[0]
    added = getattr(facts["affiliates"], answer["basis"])
    return _size(True)(work, facts) and answer["figure"] + added > answer["threshold"]


def _by_size(classes: rules.Codes, name: str, small: int, large: int) -> Iterator[Scenario]:
    where = partial(Scenario, classes=classes)
    yield where("small", f"{name}, well within its standard", small / 3, _size(True))
    yield where("nearly_large", f"{name}, near its standard", small * 2 / 3, _size(True), size=(0.7, 1))
    yield where("large", f"{name}, over its standard", large, _size(False), size=(1.05, 1.5))


def _minority(weight: int, classes: rules.Codes = ()) -> Scenario:
    label = "A holding too small to count"
    return near_miss(
        "minority", label, weight, _would_tip, classes=classes, size=(0.65, 1), holding=_MINORITY
    )


SIZE: Tiers = {
    1: (*_by_size(_SAME, "One code throughout", 57, 43),),
    2: (*_by_size(_RENUMBERED, "Renumbered code", 24, 43), _minority(33, _RENUMBERED)),
    3: (
        Scenario(
            "walk_in",
            "A shop that only the online standard would pass",
            15,
            _size(False, channel="store"),
            classes=_FORKED,
            size=(1.05, 1.5),
        ),
        Scenario(
            "web_only",
            "A web seller over its store standard",
            14,
            _size(True, channel="web"),
            classes=_FORKED,
            size=(1.1, 1.5),
        ),
        Scenario(
            "affiliate",
            "An affiliate takes it over",
            18,
            _size(False, True),
            size=(0.65, 0.98),
            holding=_MAJORITY,
        ),
        Scenario(
            "shrinking",
            "Under in the latest year, over on average",
            10,
            _size(False, True),
            size=(0.93, 1.02),
        ),
        near_miss(
            "growing", "Over in the latest year, under on average", 20, _size(True, False), size=(1, 1.1)
        ),
        _minority(13),
        Scenario(
            "missing_fact", "A deciding fact cannot be had", 10, _size(True), size=(0.75, 1), refer=True
        ),
    ),
}
