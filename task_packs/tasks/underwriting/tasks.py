"""The six tasks."""

from collections.abc import Iterator
from functools import partial

from task_packs.environments import carrier
from task_packs.model.attempts import Attempt
from task_packs.model.identity import digest
from task_packs.model.instances import Environment, Instance
from task_packs.model.keys import Key
from task_packs.model.verdicts import Outcome, Verdict
from task_packs.scoring.scorer import score_answer
from task_packs.tasks.draws import Draw
from task_packs.tasks.task import Solution, Solver, Task
from task_packs.tasks.underwriting.applicants.chance import dealt_from
from task_packs.tasks.underwriting.applicants.realism import SUB_KINDS, giveaways, oddities
from task_packs.tasks.underwriting.attempts import assessment, solvers
from task_packs.tasks.underwriting.book import rules
from task_packs.tasks.underwriting.book.citations import MANUAL, TABLES
from task_packs.tasks.underwriting.book.database import database
from task_packs.tasks.underwriting.book.manual import manual
from task_packs.tasks.underwriting.catalogue.amounts import DEDUCTIBLES, LIMITS
from task_packs.tasks.underwriting.catalogue.appetite import APPETITE
from task_packs.tasks.underwriting.catalogue.classes import CLASS
from task_packs.tasks.underwriting.catalogue.products import PRODUCTS
from task_packs.tasks.underwriting.catalogue.size import SIZE
from task_packs.tasks.underwriting.decisions import amounts
from task_packs.tasks.underwriting.decisions.appetite import appetite
from task_packs.tasks.underwriting.decisions.conditions import CONDITION_READS
from task_packs.tasks.underwriting.decisions.products import has_exposure, product_topics, products
from task_packs.tasks.underwriting.decisions.settling import deciding_topics
from task_packs.tasks.underwriting.decisions.size import size, size_topics
from task_packs.tasks.underwriting.decisions.sources import Book
from task_packs.tasks.underwriting.decisions.work import topics_read
from task_packs.tasks.underwriting.items import forms
from task_packs.tasks.underwriting.items.keys import key_for
from task_packs.tasks.underwriting.items.question import Question
from task_packs.tasks.underwriting.items.reading import Opening, company_in
from task_packs.tasks.underwriting.items.scenario import Scenario
from task_packs.tasks.underwriting.items.search import Found, find_company
from task_packs.tasks.underwriting.items.telling import tell

QUESTIONS = (
    Question(
        "UW-CLASS",
        "Business classification",
        (3, 5, 8),
        lambda work: [{"code": work.code}],
        forms.class_form,
        lambda code, state, line: ["revenue_split"],
        CLASS,
        suits=lambda state, line: line != "WC" or state not in rules.FUND_STATES,
    ),
    Question(
        "UW-SIZE",
        "Small-business size",
        (5, 8, 12),
        size,
        forms.size_form,
        lambda code, state, line: size_topics(code),
        SIZE,
        needs_appetite=True,
        sizing=True,
    ),
    Question(
        "UW-APPETITE",
        "Appetite",
        (4, 7, 12),
        appetite,
        forms.appetite_form,
        partial(topics_read, CONDITION_READS),
        APPETITE,
    ),
    Question(
        "UW-PRODUCTS",
        "Other products",
        (7, 11, 16),
        products,
        forms.products_form,
        lambda code, state, line: product_topics(code, state),
        PRODUCTS,
        needs_appetite=True,
        note_words=200,
    ),
    Question(
        "UW-LIMITS",
        "Policy limits",
        (4, 6, 10),
        amounts.limits,
        forms.limits_form,
        partial(topics_read, CONDITION_READS + amounts.LIMIT_READS),
        LIMITS,
        suits=lambda state, line: line != "WC" or state not in rules.UNLIMITED_STATES,
    ),
    Question(
        "UW-DEDUCTIBLE",
        "Deductibles",
        (4, 6, 10),
        amounts.deductibles,
        forms.deductibles_form,
        partial(topics_read, CONDITION_READS + amounts.DEDUCTIBLE_READS),
        DEDUCTIBLES,
    ),
)


class UnderwritingTask(Task):
    pack, area, kind, sub_kinds = "underwriting", "Underwriting", "solve", SUB_KINDS

    def __init__(self, question: Question) -> None:
        self.question, self.id, self.title = question, question.id, question.title
        self.minutes = dict(enumerate(question.minutes, 1))

    def generate(self, draw: Draw) -> tuple[Instance, Key]:
        scenarios = self.question.scenarios[draw.tier]
        scenario = dealt_from(draw.dealt("scenario", 100), scenarios, [each.weight for each in scenarios])
        return self.item(draw, scenario, find_company(draw.stream("company"), self.question, scenario))

    def item(self, draw: Draw, scenario: Scenario, found: Found) -> tuple[Instance, Key]:
        question = self.question
        deciding = ["revenue_split"] if scenario.mixed else deciding_topics(question.decide, found.work)
        serial = (draw.number * len(QUESTIONS) + QUESTIONS.index(question)) * 3 + draw.tier
        serial += int(digest(draw.purpose, str(draw.seed))[:6], 16)
        telling = tell(draw.stream("prose"), question, scenario, found, deciding, draw.tier, serial)
        instance = self.instance(
            draw,
            question=telling.opening,
            exhibits=(manual(), database()),
            form=question.form(found.company.line),
            environment=Environment(carrier.KIND, {"file": telling.file}, (MANUAL, TABLES)),
        )
        return instance, key_for(question, scenario, found, telling, deciding, draw.tier)

    def solve(self, instance: Instance, solver: Solver, seed: int) -> Solution:
        return solvers.solve(self.question, instance, solver, seed)

    def assess(self, instance: Instance, key: Key, attempt: Attempt, verdict: Verdict) -> tuple[Verdict, ...]:
        return assessment.assess(self.question, instance, key, attempt, verdict)

    def audit(self, instance: Instance, key: Key) -> Iterator[tuple[str, str]]:
        # The solver takes its thresholds from the rule set, so it speaks only for the manual made from that.
        if instance.exhibit(MANUAL) != manual():
            yield "1", "its manual is not the one that the rule set gives"
        answer = solvers.reference(self.question, instance).answer
        if score_answer(instance.form, key, answer).outcome is not Outcome.CORRECT:
            yield "1", "the tools and the junior do not lead to the key"
        company, opening = company_in(instance, key), Opening.of(instance)
        faults = [*oddities(company, sizing=self.question.sizing)]
        faults += giveaways(company, instance.question, opening.narrative)
        if not has_exposure(Book(company.card.code, company.state, company.line, company.facts)):
            faults.append("it has no exposure for the line applied for")
        if not self.question.suits(company.state, company.line):
            faults.append("the state's law leaves the question no answer")
        yield from (("8", fault) for fault in faults)


TASKS = tuple(map(UnderwritingTask, QUESTIONS))
