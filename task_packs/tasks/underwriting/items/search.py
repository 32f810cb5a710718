"""Draws companies until one fits the scenario. No figure is ever bent to fit."""

import math
from dataclasses import dataclass
from functools import cache

from task_packs.tasks.kit.wording import pick
from task_packs.tasks.underwriting.applicants.chance import Rng, between, weighted, whole
from task_packs.tasks.underwriting.applicants.company import (
    Company,
    draw_affiliate,
    draw_facts,
    draw_staff,
    usual_pay,
    usual_ratio,
)
from task_packs.tasks.underwriting.applicants.facts import THIS_YEAR, Earner
from task_packs.tasks.underwriting.applicants.realism import MOST_SITES, MOST_STAFF_FOR_SIZE, oddities
from task_packs.tasks.underwriting.applicants.sentences import can_be_unknown
from task_packs.tasks.underwriting.book import rules
from task_packs.tasks.underwriting.book.cards import (
    Card,
    Pair,
    Profile,
    Story,
    cards,
    mixed_profile,
    pairs,
    profile_of,
    states,
)
from task_packs.tasks.underwriting.book.database import status
from task_packs.tasks.underwriting.decisions.appetite import appetite
from task_packs.tasks.underwriting.decisions.products import has_exposure
from task_packs.tasks.underwriting.decisions.settling import settle
from task_packs.tasks.underwriting.decisions.size import store_pieces
from task_packs.tasks.underwriting.decisions.sources import Book
from task_packs.tasks.underwriting.decisions.work import Work
from task_packs.tasks.underwriting.items.question import Question
from task_packs.tasks.underwriting.items.scenario import Scenario

_MOST_TRIES = 50_000
_LARGEST_TESTED = {"receipts": 15_000_000, "employees": 100}
"""No direct buyer comes near a higher standard."""
_MOST_OVER = 1.6
_CLEAR_OF_THRESHOLD = 0.005


@dataclass(frozen=True)
class Found:
    company: Company
    source: Story | Pair
    """Of its narrative."""
    missing: str
    """The topic on which the applicant can say nothing, if any."""
    book: Book
    work: Work


def find_company(rng: Rng, question: Question, scenario: Scenario) -> Found:
    for _ in range(_MOST_TRIES):
        drawn = _draw(rng, question, scenario)
        if drawn and (found := _fitted(rng, question, scenario, *drawn)):
            return found
    raise RuntimeError(f"no company fits the scenario {scenario.id}")


def _draw(rng: Rng, question: Question, scenario: Scenario) -> tuple[Company, Story | Pair] | None:
    card, source, profile, earners = (
        _mixed_business(rng, scenario) if scenario.mixed else _business(rng, scenario)
    )
    places, weights = _places(scenario.states, profile.states)
    if not places:
        return None
    state, line = weighted(rng, places, weights), pick(rng, scenario.lines)
    if (question.needs_appetite and status(card.code, state, line) == "no") or not question.suits(
        state, line
    ):
        return None
    staff = _staff(rng, scenario, card, profile)
    if not staff:
        return None
    town, miles = pick(rng, list(states()[state].towns.items()))
    facts = draw_facts(rng, card, profile, staff) | {"coast": miles, "revenue_split": earners}
    if scenario.holding:
        facts["affiliates"] = draw_affiliate(rng, facts, scenario.holding)
    return Company(card, profile, state, town, line, facts), source


def _fitted(
    rng: Rng, question: Question, scenario: Scenario, company: Company, source: Story | Pair
) -> Found | None:
    book = Book(company.card.code, company.state, company.line, company.facts)
    if not has_exposure(book):
        return None
    work = settle(question.decide, book)
    if not scenario.holds(work, company.facts) or any(oddities(company, sizing=question.sizing)):
        return None
    if (question.sizing and not _fair_size(work, company)) or (question.needs_appetite and _declined(book)):
        return None
    if not scenario.refer:
        return Found(company, source, "", book, work)
    unknowable = [topic for topic in work.topics if can_be_unknown(topic) and _might_not_know(topic, company)]
    if not unknowable:
        return None
    missing = pick(rng, unknowable)
    book = Book(book.code, book.state, book.line, {**company.facts, missing: None})
    work = settle(question.decide, book)
    return Found(company, source, missing, book, work) if work.decision == "refer" else None


def _declined(book: Book) -> bool:
    return settle(appetite, book).decision == "out"


def _business(rng: Rng, scenario: Scenario) -> tuple[Card, Story, Profile, tuple[Earner, ...]]:
    card = weighted(rng, *_classes(scenario.classes))
    story, share = pick(rng, card.story), pick(rng, (92, 93, 94, 95, 95, 96, 97, 98))
    earners = Earner(share, story.activity), Earner(100 - share, pick(rng, story.sides))
    return card, story, profile_of(card.code, story.activity), earners


def _mixed_business(rng: Rng, scenario: Scenario) -> tuple[Card, Pair, Profile, tuple[Earner, ...]]:
    pair, leader = pick(rng, pairs()), whole(rng, 0, 1)
    share, side = (
        (whole(rng, 64, 80), 0) if scenario.mixed == "plain" else (whole(rng, 60, 68), whole(rng, 2, 6))
    )
    earners = [
        Earner(share, pair.activities[leader]),
        Earner(100 - share - side, pair.activities[1 - leader]),
    ]
    profile = mixed_profile(pair.codes[leader], pair.codes[1 - leader])
    return cards()[pair.codes[leader]], pair, profile, (*earners, *[Earner(side, pair.side)] * bool(side))


@cache
def _classes(prefixes: rules.Codes) -> tuple[list[Card], list[float]]:
    among = [card for card in cards().values() if card.code.startswith(prefixes or "")]
    return among, [math.sqrt(card.firms) for card in among]


@cache
def _places(wanted: rules.Codes, possible: rules.Codes) -> tuple[list[str], list[int]]:
    among = [state for state in states() if state in (wanted or [state]) and state in (possible or [state])]
    return among, [states()[state].weight for state in among]


def _staff(rng: Rng, scenario: Scenario, card: Card, profile: Profile) -> int:
    """0 where a business of this kind could not be of the size wanted."""
    fewest, most = profile.staff
    if not scenario.size:
        return draw_staff(rng, card, max(fewest, scenario.staff), most) if scenario.staff <= most else 0
    standard = card.paths[0]
    if standard.threshold > _LARGEST_TESTED[standard.basis] or profile.lessor:
        return 0
    figure = standard.threshold * between(rng, *scenario.size)
    if standard.basis == "receipts":
        figure /= usual_pay(card, profile, most) * usual_ratio(card, profile)
    largest = most if most < 12 or profile.channel == "web" else min(most * MOST_SITES, MOST_STAFF_FOR_SIZE)
    return round(figure) if fewest <= figure <= largest else 0


def _fair_size(work: Work, company: Company) -> bool:
    """One standard fits, the figure is clear of it, and only a believable applicant is over it."""
    answer, facts = work.answers[0], company.facts
    over = answer["figure"] / answer["threshold"]
    one_standard = len({piece.threshold for piece in store_pieces(work.sources.standards())}) == 1
    own_people_fit = answer["basis"] == "receipts" or facts["average_headcount"] <= answer["threshold"]
    return one_standard and own_people_fit and abs(over - 1) > _CLEAR_OF_THRESHOLD and over <= _MOST_OVER


def _might_not_know(topic: str, company: Company) -> bool:
    """The gap must be believable, and nothing else in the file may close it."""
    facts = company.facts
    believable: dict[str, bool] = {
        "alcohol": facts["alcohol"] >= 20,
        "cooking": facts["cooking"].system != "none",
        "records": facts["records"] >= rules.MANY_RECORDS,
        "roof_age": THIS_YEAR - facts["year_built"] > rules.ROOF_YEARS + 5,
        "subcontracting": facts["subcontracting"] >= 10,
    }
    return believable.get(topic, True)
