"""Scenarios: appetite."""

from functools import partial

from task_packs.tasks.underwriting.applicants.facts import Facts
from task_packs.tasks.underwriting.book import rules
from task_packs.tasks.underwriting.book.database import status
from task_packs.tasks.underwriting.catalogue.common import (
    CYBER,
    PROPERTY,
    Tiers,
    near_miss,
    referred,
)
from task_packs.tasks.underwriting.decisions.conditions import CONDITIONS
from task_packs.tasks.underwriting.decisions.work import Work
from task_packs.tasks.underwriting.items.scenario import ANY_LINE, Holds, Scenario

_WELCOME = "541611"
"""A class that only a state can shut out."""


def _declined_for(reason: str) -> Holds:
    """A class that is declined in a state that is closed too would have two reasons."""
    return lambda work, facts: (
        work.answers[0].get("reason") == reason
        and (reason == "state" or status(_WELCOME, work.state, work.line) != "no")
    )


def _on_condition(name: str, weight: float, *, passes: bool, close: bool = False) -> Scenario:
    scope = rules.CONDITIONS[name]
    return Scenario(
        f"{name}_{'close' if close else 'met' if passes else 'failed'}",
        f"{name} {'is only just met' if close else 'is met' if passes else 'fails'}",
        weight,
        lambda work, facts: work.conditions == {name: passes} and (work.close or not close),
        scope.lines,
        scope.classes,
        scope.states,
        staff=12 if name == "Q-BOP" and (close or not passes) else 1,
        near_miss=close,
    )


def _unconditional(fails: Holds) -> Holds:
    return lambda work, facts: work.decision == "in" and not work.conditions and fails(work, facts)


def _cohort(passes: bool, trait: Holds = lambda work, facts: True) -> Holds:
    return lambda work, facts: work.conditions == {"Q-RE": passes} and trait(work, facts)


def _stacked(passes: bool) -> Holds:
    return lambda work, facts: (
        len(work.conditions) > 1 and sum(work.conditions.values()) == len(work.conditions) - (not passes)
    )


def _sound_roof(work: Work, facts: Facts) -> bool:
    return bool(facts["roof_age"] <= rules.ROOF_YEARS)


_in_cohort = partial(Scenario, lines=("PROP",), classes=rules.COHORT.classes)
_EVER_YES = tuple(line for line in ANY_LINE if line != "BOP")
_STACKING = (*rules.BAR.classes, *rules.COHORT.classes, "44", "45", "54", "62", "81")

APPETITE: Tiers = {
    1: (
        Scenario("yes", "The table says yes", 50, _unconditional(lambda w, f: True)),
        Scenario("class", "The class is declined", 28, _declined_for("class"), _EVER_YES),
        Scenario("state", "The state is closed", 22, _declined_for("state"), _EVER_YES),
    ),
    2: (
        *(_on_condition(name, 50 / 7, passes=False) for name in CONDITIONS if name != "Q-RE"),
        *(_on_condition(name, 17 / 7, passes=True) for name in CONDITIONS if name != "Q-RE"),
        *(_on_condition(name, 3, passes=True, close=True) for name in CONDITIONS if name != "Q-RE"),
        near_miss(
            "open_coast",
            "On a coast that Q-WIND does not cover",
            4,
            _unconditional(lambda w, f: f["coast"] < rules.WIND_MILES),
            ("PROP",),
            lure=("coast",),
        ),
        near_miss(
            "open_data",
            "Weak sign-in outside Q-DATA",
            4,
            _unconditional(lambda w, f: f["sign_in"] != "both"),
            CYBER,
            lure=("sign_in",),
        ),
        near_miss(
            "open_subs",
            "Subcontracting outside Q-SUB",
            4,
            _unconditional(lambda w, f: f["subcontracting"] > rules.TRADE_SUBCONTRACTING),
            ("GL", "WC"),
            ("449121", "561730"),
            lure=("subcontracting",),
        ),
    ),
    3: (
        _in_cohort("construction", "The building fails Q-RE", 9, _cohort(False, _sound_roof)),
        _in_cohort(
            "veneer",
            "Brick veneer is frame",
            6,
            _cohort(False, lambda w, f: "veneer" in f["construction"][0].materials and _sound_roof(w, f)),
        ),
        _in_cohort(
            "mixed",
            "Mixed construction fails Q-RE",
            4,
            _cohort(False, lambda w, f: len(f["construction"]) > 1 and _sound_roof(w, f)),
        ),
        _in_cohort("old_roof", "The roof fails Q-RE", 4, _cohort(False, lambda w, f: not _sound_roof(w, f))),
        _in_cohort("sound_building", "The building meets Q-RE", 6, _cohort(True)),
        _in_cohort(
            "close_building",
            "The building only just meets Q-RE",
            11,
            _cohort(True, lambda w, f: w.close),
            near_miss=True,
        ),
        near_miss(
            "not_a_lessor",
            "A frame office outside the cohort",
            9,
            _unconditional(
                lambda w, f: f["construction"][0].iso_class == 1 and f["year_built"] < rules.FRAME_YEAR
            ),
            ("PROP",),
            ("5312", "5313"),
            lure=("construction", "year_built", "sprinklers"),
        ),
        Scenario(
            "stacked_failed", "One of several conditions fails", 22, _stacked(False), PROPERTY, _STACKING
        ),
        Scenario("stacked_met", "Several conditions are all met", 6, _stacked(True), PROPERTY, _STACKING),
        near_miss(
            "stacked_close",
            "Several conditions are met, one only just",
            13,
            lambda w, f: _stacked(True)(w, f) and w.close,
            PROPERTY,
            _STACKING,
        ),
        referred(),
    ),
}
