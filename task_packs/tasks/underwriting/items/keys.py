"""An item's key, with each step linked to its paragraph, table row and fact."""

from collections.abc import Iterable

from task_packs.model.keys import Key, Planted, Rule, Slip, Working
from task_packs.model.places import Evidence
from task_packs.tasks.underwriting.book.cards import resource, states
from task_packs.tasks.underwriting.book.citations import paragraphs, row_evidence, row_rules
from task_packs.tasks.underwriting.book.database import row_number, table
from task_packs.tasks.underwriting.book.manual import manual
from task_packs.tasks.underwriting.book.rules import LINES
from task_packs.tasks.underwriting.decisions.slips import slips, stale_answer
from task_packs.tasks.underwriting.decisions.work import Reason
from task_packs.tasks.underwriting.items.question import Question
from task_packs.tasks.underwriting.items.review_pages import HELD_BACK, held_back, submission
from task_packs.tasks.underwriting.items.scenario import Scenario
from task_packs.tasks.underwriting.items.search import Found
from task_packs.tasks.underwriting.items.telling import Telling

_PRESUPPOSED = {
    "1.1": ("1.4",),
    "1.2": ("9.1",),
    "1.3": ("2.5", "4.1", "6.", "7.", "9.1"),
    "1.6": ("6.", "7."),
    "3.5": ("3.1",),
    "6.1": ("6.",),
    "7.1": ("7.",),
    "8.1": ("8.2",),
}
"""Paragraphs that no step applies, each with the first characters of the numbers that rest on it."""


def key_for(
    question: Question, scenario: Scenario, found: Found, telling: Telling, deciding: list[str], tier: int
) -> Key:
    company, work = found.company, found.work
    card, (share, activity) = company.card, company.facts["revenue_split"][0]
    text = f"{share}% of revenue comes from {activity}, so the class is {card.code}, {card.title}."
    classed = Reason(text, ("1.4",), ("revenue_split",), (("naics", card.code),))
    reasons = [classed, *work.reasons]
    if scenario.lure:
        reasons.append(
            Reason("What the junior volunteered would fail a condition elsewhere.", ("4.1",), scenario.lure)
        )
    wrong = list(slips(question.decide, found.book, work))
    if (stale := stale_answer(question.decide, found.book)) not in work.answers:
        wrong.append(Slip("stale_table", "what the superseded 2019 appetite table gives", stale))
    bearing = dict.fromkeys([*scenario.lure, *question.topics(card.code, company.state, company.line)])
    given = [_fact(topic, telling) for topic in bearing if telling.file[topic] in telling.opening]
    answers = [answer | {"code": card.code} for answer in work.answers]
    return Key(
        answer=answers[0],
        alternatives=tuple(answers[1:]),
        tier=tier,
        planted=Planted(
            scenario.id, scenario.label, evidence=(Evidence("", quote=telling.introduction), *given)
        ),
        working=tuple(Working(reason.text, evidence=_evidence(reason, telling)) for reason in reasons),
        slips=tuple(wrong),
        rules=_rules(reasons),
        exhibits=(submission(company, telling), held_back(telling, deciding)),
        minutes=question.minutes[tier - 1],
        metadata={
            "Line of business": LINES[company.line].capitalize(),
            "Sector": resource("groups")[card.code[:2]].capitalize(),
            "State": states()[company.state].name,
            "Near miss": "Yes" if scenario.near_miss else "No",
        },
    )


def _fact(topic: str, telling: Telling) -> Evidence:
    if topic in telling.withheld:
        return Evidence(HELD_BACK, quote=telling.file[topic])
    return Evidence("", quote=telling.narrative if topic == "revenue_split" else telling.file[topic])


def _paragraphs(numbers: Iterable[str]) -> list[Rule]:
    return [paragraphs(manual().text)[number].rule for number in numbers]


def _evidence(reason: Reason, telling: Telling) -> tuple[Evidence, ...]:
    return (
        *(_fact(topic, telling) for topic in reason.topics),
        *(row_evidence(table(name), row_number(name, *codes)) for name, *codes in reason.rows),
        *(rule.evidence for rule in _paragraphs(reason.paragraphs) if rule.evidence),
    )


def _rules(reasons: list[Reason]) -> tuple[Rule, ...]:
    """In the manual's order, and then the tables' rows."""
    used = {number for reason in reasons for number in reason.paragraphs}
    used |= {
        number for number, resting in _PRESUPPOSED.items() if any(each.startswith(resting) for each in used)
    }
    rows = [row_rules(table(name), row_number(name, *codes)) for r in reasons for name, *codes in r.rows]
    in_order = _paragraphs(number for number in paragraphs(manual().text) if number in used)
    return tuple(dict.fromkeys([*in_order, *(rule for found in rows for rule in found)]))
