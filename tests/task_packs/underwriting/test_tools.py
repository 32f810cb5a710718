"""What a model reaches: the tables, the manual and the junior."""

from itertools import permutations

import pytest

from task_packs.environments import junior, sql
from task_packs.environments.registry import toolbox_for
from task_packs.tasks.underwriting.book.database import database
from tests.task_packs.underwriting.cases import case


@pytest.fixture
def tools():
    return toolbox_for(case("APPETITE", "238220", "OH", "GL", subcontracting=18, work_height=2).instance)


def query(tools, text):
    return tools.call("run_sql", {"query": text})


def ask(tools, text):
    return tools.call("ask_underwriter", {"question": text})


def test_a_query_is_titled_in_plain_words_and_marked_when_empty(tools):
    found = query(
        tools, "SELECT status FROM appetite WHERE naics_code = 238220 AND state = 'OH' AND line = 'WC'"
    )
    assert found.title == "Looked up appetite: 238220, Ohio, workers' compensation: no"
    nothing = query(tools, "SELECT * FROM sba_size_standards WHERE naics_2012 = '457110'")
    assert (nothing.empty, nothing.error, nothing.title) == (
        True,
        False,
        "Looked up size standards: 457110: nothing found",
    )


@pytest.mark.parametrize(
    "text",
    [
        "DELETE FROM appetite",
        "UPDATE appetite SET status = 'yes'",
        "CREATE TABLE mine (a)",
        "ATTACH DATABASE ':memory:' AS other",
        "PRAGMA table_list",
        "SELECT * FROM sqlite_master",
        "SELECT * FROM pragma_database_list",
        "SELECT 1; DROP TABLE naics",
        "SELECT zeroblob(1000000000)",
        "SELECT * FROM item_key",
        "",
    ],
)
def test_only_a_select_on_the_carriers_tables_runs(tools, text):
    assert query(tools, text).error
    assert "| 33966 |" in query(tools, "SELECT count(*) FROM appetite").text


def test_rows_and_time_are_bounded(tools):
    text = query(tools, "SELECT * FROM appetite").text
    assert (text.count("\n| "), text.endswith("Only the first 50 rows are shown.")) == (51, True)
    with pytest.raises(sql.QueryFailed, match="ran for more than"):
        sql.run_query(database(), "SELECT count(*) FROM appetite a, appetite b, appetite c", seconds=0.02)


def test_the_manual_is_read_by_section_and_searched(tools):
    assert "7.10 Fleets" in tools.call("read_guideline", {"section": 7}).text
    assert "5.3 Class 1, frame" in tools.call("search_guidelines", {"text": "brick veneer"}).text
    assert tools.call("read_guideline", {"section": "G99"}).error


def test_a_wrong_call_is_an_error_and_calls_are_capped(tools):
    assert tools.call("run_sql", {"sql": "SELECT 1"}).error
    assert tools.call("get_rates", {}).error
    assert [ask(tools, "Any losses?").error for _ in range(11)] == [False] * 10 + [True]
    assert [tools.call("list_tables", {}).error for _ in range(28)] == [False] * 27 + [True]


def test_the_junior_answers_only_what_is_asked(tools):
    reply = ask(tools, "How much do they sub out?").text
    assert "18%" in reply
    assert "stories" not in reply
    assert "238220" not in ask(tools, "What's their NAICS code?").text
    assert ask(tools, "What colour is the door?").text == junior.REPHRASE
    crowded = ask(tools, "Payroll, square footage, sprinklers and roof age?").text.splitlines()
    assert (len(crowded), crowded[-1].endswith("(roof age).")) == (4, True)


def test_listed_questions_reach_their_topics_alone_and_strung_together():
    listed = [topic for topic in junior.topics().values() if topic.group]
    wrong = [
        (first.id, second.id)
        for first, second in permutations(listed, 2)
        if junior.topics_in(f"{first.question} {second.question}") != (first.id, second.id)
    ]
    assert wrong == []


@pytest.mark.parametrize(
    ("question", "topics"),
    [
        ("What percentage of their revenue comes from alcohol?", "alcohol"),
        (
            "What's the subcontracted cost as a percent of revenue, and max exterior work height?",
            "subcontracting work_height",
        ),
        ("Please send the vehicle list with GVW and whether each is owned or leased.", "vehicles"),
        ("Is MFA enabled on email and remote access? How many customer records?", "sign_in records"),
        ("When was the roof last replaced?", "roof_age"),
        ("What were gross receipts for the past 3 years? Any sister companies?", "receipts affiliates"),
        ("Which activity brings in the most revenue?", "revenue_split"),
        ("Which is larger, the towing or the body shop?", "revenue_split"),
        ("Do they have a deep fryer? Is the hood UL-300?", "cooking"),
        ("How many miles from the Gulf?", "coast"),
        ("Do they have any employees who are not owners?", "owners"),
        ("How many stories do they work up to on exteriors?", "work_height"),
        ("What is the replacement cost of the building and contents?", "values"),
        ("Do they accept online payments?", "online_payments"),
        ("What is the longest regular trip?", "radius"),
        ("Is the store walk-in or web-only?", "channel"),
        ("What is the building's construction and what year was it built?", "construction year_built"),
    ],
)
def test_questions_as_people_put_them_reach_their_topics(question, topics):
    assert set(topics.split()) <= set(junior.topics_in(question)[: junior.MAX_TOPICS])
