"""What comes of overlooking one rule, or of going by the market's habits."""

from collections.abc import Iterator

from task_packs.model.forms import Answer
from task_packs.model.keys import Slip
from task_packs.tasks.underwriting.book.citations import paragraphs
from task_packs.tasks.underwriting.book.manual import manual
from task_packs.tasks.underwriting.decisions.amounts import EMPLOYERS_LIMITS
from task_packs.tasks.underwriting.decisions.conditions import CONDITIONS
from task_packs.tasks.underwriting.decisions.settling import settle
from task_packs.tasks.underwriting.decisions.sources import Book
from task_packs.tasks.underwriting.decisions.work import Decide, Work

MARKET_HABITS: tuple[Answer, ...] = (
    {"occurrence": 1_000_000, "aggregate": 2_000_000},
    {"single_limit": 1_000_000},
    dict(zip(EMPLOYERS_LIMITS, (100_000, 500_000, 100_000), strict=True)),
    {"property": 1_000},
)
_MISSED = "missed_exception"
_NAMED = {
    "3.4": ("stopped_at_qualified", "taking “qualified” for yes, with no condition tested"),
    "2.6": ("wrong_edition", "taking the most generous fork of the path to 2012"),
    "8.3": ("generic_default", "the market's habit of starting a fleet at five vehicles"),
    "9.7": ("fund_state_wc", "offering workers' compensation where only the state may sell it"),
    "2.3": (_MISSED, "using the latest year's revenue and not the three-year average"),
    "2.4": (_MISSED, "using today's headcount and not the twelve-month average"),
    "5.2": (_MISSED, "taking brick veneer for masonry"),
    "8.2": (_MISSED, "counting every vehicle on the schedule as a power unit"),
}
_EXCEPTIONS = "2.7 5.9 5.10 6.7 6.8 6.9 6.10 6.11 6.12 6.13 7.6 7.7 7.8 7.9 7.10 7.11 9.6 9.8"
EASILY_MISSED = (*_NAMED, *_EXCEPTIONS.split(), *(condition.paragraph for condition in CONDITIONS.values()))


def slips(decide: Decide, book: Book, right: Work) -> Iterator[Slip]:
    """Each has its error mode for an id, and differs from the key."""
    used = right.paragraphs
    for paragraph in (paragraph for paragraph in EASILY_MISSED if paragraph in used):
        heading = paragraphs(manual().text)[paragraph].rule.label
        mode, label = _NAMED.get(paragraph, (_MISSED, f"the manual with “{heading}” overlooked"))
        if (answer := settle(decide, book, {paragraph}).answers[0]) not in right.answers:
            yield Slip(mode, label, answer)
    for habit in MARKET_HABITS:
        if habit.keys() <= right.answers[0].keys() and not habit.items() <= right.answers[0].items():
            yield Slip(
                "generic_default",
                "the market's usual figure, and not the manual's",
                {"decision": "quote", **habit},
            )


def stale_answer(decide: Decide, book: Book) -> Answer:
    """What the superseded appetite table leads to."""
    return settle(decide, Book(book.code, book.state, book.line, book.facts, stale=True)).answers[0]
