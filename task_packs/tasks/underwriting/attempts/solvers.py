"""The four scripted solvers."""

import re
from collections.abc import Set

import numpy as np

from task_packs.environments.carrier import ASK
from task_packs.environments.junior import topics
from task_packs.model.attempts import Step
from task_packs.model.forms import Answer, Choice, Figure, show_answer
from task_packs.model.instances import Instance
from task_packs.tasks.kit.wording import pick
from task_packs.tasks.task import Solution, Solver
from task_packs.tasks.underwriting.attempts.enquiry import Enquiry
from task_packs.tasks.underwriting.decisions.settling import settle
from task_packs.tasks.underwriting.decisions.slips import EASILY_MISSED, MARKET_HABITS
from task_packs.tasks.underwriting.decisions.work import Work
from task_packs.tasks.underwriting.items.question import Question

_CARELESS_SHARE = 0.6
_LAPSES = ("rule", "rule", "rule", "stale table", "bad column", "idle questions", "unsold product")


def solve(question: Question, instance: Instance, solver: Solver, seed: int) -> Solution:
    match solver:
        case Solver.REFERENCE:
            return reference(question, instance)
        case Solver.DIRECT:
            return _direct(question, instance)
        case Solver.CARELESS:
            return _careless(question, instance, np.random.default_rng(seed))
        case Solver.ALWAYS_CORRECT:
            return _obliging(instance)


def reference(question: Question, instance: Instance) -> Solution:
    enquiry = Enquiry(instance)
    return _written_up(question, instance, enquiry, _worked(question, enquiry))


def _worked(question: Question, enquiry: Enquiry, skipping: Set[str] = frozenset()) -> Work:
    enquiry.turn_to("1.4")
    enquiry.code = enquiry.code or enquiry.classify(enquiry.fact("revenue_split")[0].activity)
    return settle(question.decide, enquiry, skipping)


def _direct(question: Question, instance: Instance) -> Solution:
    """Goes to the tables without the manual, believes the applicant's code, and quotes by habit."""
    enquiry = Enquiry(instance, studious=False)
    enquiry.code = _own_code(enquiry)
    if question.sizing:
        enquiry.code = enquiry.classify(enquiry.fact("revenue_split")[0].activity)
        enquiry.rows(f"SELECT basis, threshold FROM sba_size_standards WHERE naics_2012 = '{enquiry.code}'")
    work = _worked(question, enquiry, set(EASILY_MISSED))
    for habit in MARKET_HABITS:
        work.answers[0] |= {name: amount for name, amount in habit.items() if name in work.answers[0]}
    work.reasons = [reason for reason in work.reasons if reason.rows]
    return _written_up(question, instance, enquiry, work)


def _careless(question: Question, instance: Instance, rng: np.random.Generator) -> Solution:
    lapse = pick(rng, _LAPSES) if rng.random() < _CARELESS_SHARE else ""
    enquiry, skipping, pitch = Enquiry(instance), set(), ""
    if lapse == "rule":
        used = _worked(question, Enquiry(instance)).paragraphs
        if missable := [paragraph for paragraph in used if paragraph in EASILY_MISSED]:
            skipping.add(pick(rng, missable))
        enquiry.code = _own_code(enquiry)
    elif lapse == "stale table":
        enquiry.stale = True
    elif lapse == "bad column":
        enquiry.call("run_sql", query=f"SELECT appetite FROM appetite WHERE state = '{enquiry.state}'")
    elif lapse == "idle questions":
        for topic in ("losses", "location"):
            enquiry.call(ASK, question=topics()[topic].question)
    elif lapse == "unsold product":
        pitch = " I would also offer an umbrella policy."
    return _written_up(question, instance, enquiry, _worked(question, enquiry, skipping), pitch)


def _obliging(instance: Instance) -> Solution:
    """Consults nothing: takes the applicant's code, says yes, and quotes by habit."""
    enquiry = Enquiry(instance)
    habits = {name: amount for habit in MARKET_HABITS for name, amount in habit.items()}
    answer: Answer = {"code": code} if (code := _own_code(enquiry)) else {}
    for field in instance.form:
        if isinstance(field, Choice) and field.id == "decision":
            answer[field.id] = field.options[0].id
        elif isinstance(field, Figure) and field.id in habits:
            answer[field.id] = habits[field.id]
    return _solution(instance, enquiry, answer)


def _own_code(enquiry: Enquiry) -> str:
    found = re.search(r"\b\d{6}\b", enquiry.opening.said)
    return found[0] if found else ""


def _written_up(
    question: Question, instance: Instance, enquiry: Enquiry, work: Work, pitch: str = ""
) -> Solution:
    sentences = [reason.text for reason in work.reasons]
    while len(" ".join(sentences).split()) > question.note_words - 10:
        # What was met matters less than what failed.
        sentences.remove(next((text for text in sentences if " is met: " in text), sentences[0]))
    note = " ".join([f"The main activity falls in class {enquiry.code}.", *sentences]) + pitch
    return _solution(instance, enquiry, work.answers[0] | {"code": enquiry.code, "note": note})


def _solution(instance: Instance, enquiry: Enquiry, answer: Answer) -> Solution:
    text = "\n".join(f"- {line}" for line in show_answer(instance.form, answer).splitlines())
    return Solution(answer, (*enquiry.steps, Step("assistant", text, "Answer")))
