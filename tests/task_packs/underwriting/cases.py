"""Items made from stated facts, and attempts written out call by call."""

import numpy as np

from task_packs.environments.registry import toolbox_for
from task_packs.model.attempts import Attempt, Step, Taker
from task_packs.model.entries import Entry
from task_packs.scoring.marking import mark
from task_packs.tasks.draws import Draw
from task_packs.tasks.underwriting.applicants.company import Company, draw_facts
from task_packs.tasks.underwriting.applicants.facts import Earner, Wing
from task_packs.tasks.underwriting.book.cards import cards, profile_of, resource, states
from task_packs.tasks.underwriting.decisions.settling import settle
from task_packs.tasks.underwriting.decisions.sources import Book
from task_packs.tasks.underwriting.items.scenario import Scenario
from task_packs.tasks.underwriting.items.search import Found
from task_packs.tasks.underwriting.tasks import TASKS


def case(task, code, state, line, *, story=0, missing="", tier=3, **stated):
    """Facts that are not stated are drawn as usual. At tier 3 the junior holds the deciding ones back."""
    [task] = [each for each in TASKS if each.id == f"UW-{task}"]
    card = cards()[code]
    source = card.story[story]
    profile, (town, miles) = profile_of(code, source.activity), next(iter(states()[state].towns.items()))
    facts = draw_facts(np.random.default_rng(1), card, profile, 8)
    facts |= {
        "coast": miles,
        "revenue_split": (Earner(95, source.activity), Earner(5, source.sides[0])),
    } | stated
    book = Book(code, state, line, facts | ({missing: None} if missing else {}))
    company = Company(card, profile, state, town, line, facts)
    found = Found(company, source, missing, book, settle(task.question.decide, book))
    return Entry(*task.item(Draw(1, task.id, tier, 0), Scenario("stated", "Stated", 100), found))


def built(iso_class, share=100, wording=0):
    return Wing(share, iso_class, resource("materials")["wording"][str(iso_class)][wording])


def marked(entry, answer, *calls, kind="model"):
    """The verdicts, by scorer, on a taker who makes these calls. A bare text is a question or a query."""
    tools, steps = toolbox_for(entry.instance), [Step("user", entry.instance.question)]
    for call in calls:
        if isinstance(call, str):
            is_query = call.startswith("SELECT")
            call = ("run_sql", {"query": call}) if is_query else ("ask_underwriter", {"question": call})
        steps += tools.steps(*call, tools.call(*call), len(steps))
    attempt = Attempt(
        id="a", taker=Taker("t", kind), answer=answer, steps=(*steps, Step("assistant", "Done."))
    )
    return {verdict.scorer: verdict for verdict in mark(entry.instance, entry.key, attempt)}


def modes(verdicts):
    return {finding.mode: finding.step for finding in verdicts["Key"].findings}
