"""What holds for a generated pack. tests/benchmarks/underwriting.py does the same for all 1,800 items."""

from collections import Counter

import numpy as np
import pytest
from msgspec.structs import replace

from task_packs.model.entries import Entry
from task_packs.tasks.draws import Draw
from task_packs.tasks.underwriting.applicants.facts import Values
from task_packs.tasks.underwriting.applicants.narrative import company_name
from task_packs.tasks.underwriting.applicants.sentences import read, say
from task_packs.tasks.underwriting.items.search import find_company
from task_packs.tasks.underwriting.tasks import TASKS
from tests.task_packs.underwriting.cases import case

SCENARIOS = [
    (task, tier, scenario)
    for task in TASKS
    for tier, listed in task.question.scenarios.items()
    for scenario in listed
]


@pytest.fixture(scope="module")
def one_of_each():
    made = []
    for number, (task, tier, scenario) in enumerate(SCENARIOS * 2):
        draw = Draw(3, task.id, tier, number)
        found = find_company(draw.stream("company"), task.question, scenario)
        made.append((task, scenario, found, Entry(*task.item(draw, scenario, found))))
    return made


def test_every_scenario_passes_its_audit(one_of_each):
    assert [(s.id, fault) for task, s, _, e in one_of_each for fault in task.audit(e.instance, e.key)] == []


def test_every_fact_reads_back_from_the_juniors_words(one_of_each):
    rng = np.random.default_rng(0)
    for _, _, found, _ in one_of_each:
        said = {topic: say(rng, topic, fact) for topic, fact in found.company.facts.items()}
        # Each must be told from all the rest, since the opening lists them together.
        assert {topic: read(topic, "\n".join(said.values())) for topic in said} == found.company.facts


def test_tier_one_gives_every_fact_that_is_read_and_later_tiers_hold_a_deciding_one_back(one_of_each):
    for task, scenario, found, entry in one_of_each:
        file, question = entry.instance.environment.data["file"], entry.instance.question
        relevant = task.question.topics(found.book.code, found.book.state, found.book.line)
        assert set(found.work.topics) <= set(relevant)
        unsaid = [topic for topic in found.work.topics if file[topic] not in question]
        assert len(unsaid) <= {1: 0, 2: 2, 3: 5}[entry.key.tier]
        assert all(file[topic] in entry.key.exhibits[1].text for topic in unsaid)
        assert (entry.key.answer.get("decision") == "refer") == scenario.refer
        if scenario.refer:
            assert "can't tell us" in file[entry.key.answer["missing"]]
            assert entry.key.answer["missing"] in unsaid


def test_each_tiers_scenarios_share_out_a_hundred_items():
    totals, near = Counter(), Counter()
    for task, tier, scenario in SCENARIOS:
        totals[task.id, tier] += scenario.weight
        near[task.id, tier] += scenario.weight * scenario.near_miss
    assert list(totals.values()) == pytest.approx([100] * 18)
    assert {round(share) for (task, tier), share in near.items() if tier > 1 and task != "UW-CLASS"} == {33}


@pytest.mark.parametrize("code", ["238220", "722511"])
def test_two_thousand_companies_in_a_row_have_different_names(code):
    rng = np.random.default_rng(0)
    assert (
        len({company_name(rng, code, ("Co",), serial, partners=True) for serial in range(555, 2555)}) == 2000
    )


@pytest.mark.parametrize(
    ("facts", "fault"),
    [
        ({"payroll": 72_000, "revenue": 250_000}, "payroll a head"),
        ({"revenue": 7_000_000}, "revenue is far"),
        ({"year_built": 2020, "roof_age": 9}, "roof is older"),
        ({"tenure": "owner"}, "ownership disagree"),
        ({"stories": 12}, "too tall"),
    ],
)
def test_the_audit_refuses_an_unbelievable_company(facts, fault):
    sound = case("APPETITE", "722511", "IL", "GL", values=Values(0, 90_000), tenure="tenant")
    odd = case("APPETITE", "722511", "IL", "GL", **{"values": Values(0, 90_000), "tenure": "tenant"} | facts)
    assert list(TASKS[2].audit(sound.instance, sound.key)) == []
    assert fault in " ".join(text for _, text in TASKS[2].audit(odd.instance, odd.key))


def test_the_audit_refuses_a_wrong_key():
    entry = case("APPETITE", "722511", "IL", "GL", alcohol=50)
    wrong = replace(entry.key, answer={"decision": "in", "code": "722511"})
    assert ("1", "the tools and the junior do not lead to the key") in TASKS[2].audit(entry.instance, wrong)


def test_the_submission_sets_pay_and_revenue_a_head_against_the_class():
    entry = case("APPETITE", "722511", "IL", "GL", payroll=72_000, revenue=800_000)
    page = entry.key.exhibits[0].text
    # The Census figure is $26,100, trended by 15%; the range is two deviations of 0.2 either side.
    assert "| Payroll | $72,000 | $9,000 (low) | $20,000 to $45,000 |" in page
    assert "| Revenue | $800,000 | $100,000 | " in page
