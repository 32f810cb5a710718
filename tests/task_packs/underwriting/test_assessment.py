"""The four results, and the error modes, on attempts written out call by call."""

import pytest
from msgspec.structs import replace

from task_packs.harness.clean_up import read_answer
from task_packs.model.verdicts import CRITERIA, Outcome
from task_packs.tasks.scripted import scripted_attempt
from task_packs.tasks.task import Solver
from task_packs.tasks.underwriting.applicants.facts import Receipts, Values, Vehicles
from task_packs.tasks.underwriting.book.cards import states
from task_packs.tasks.underwriting.book.database import status, superseded_status
from tests.task_packs.underwriting.cases import case, marked, modes

FAILS = {"decision": "out", "reason": "Q-SUB"}
SUBS = "How much do they subcontract?"
LOOK_UP = "SELECT status FROM appetite WHERE naics_code = '238220' AND state = 'IL' AND line = 'GL'"


@pytest.fixture(scope="module")
def plumber():
    return case("APPETITE", "238220", "IL", "GL", subcontracting=27, work_height=2)


def test_a_sound_attempt_has_four_results_and_no_findings(plumber):
    note = "Class 238220 is qualified in Illinois. Subcontracting is 27%, so Q-SUB fails."
    verdicts = marked(plumber, FAILS | {"note": note}, LOOK_UP, SUBS)
    assert {name: verdict.score for name, verdict in verdicts.items()} == dict.fromkeys(("Key", *CRITERIA), 1)
    assert modes(verdicts) == {}


def test_the_results_move_apart(plumber):
    calls = sum(step.kind == "call" for step in scripted_attempt(plumber.instance, Solver.REFERENCE).steps)
    padding = [("describe_table", {"name": f"table{n}"}) for n in range(calls)]
    note = "Q-SUB fails at 27%. " + "Plumbers " * 235 + "smile."
    verdicts = marked(
        plumber, FAILS | {"note": note}, *padding, *[LOOK_UP + " " * n for n in range(calls - 1)], SUBS
    )
    # Half the sentences are to the point, in twice the budget; half the calls failed, of twice those needed.
    assert [verdict.score for verdict in verdicts.values()] == [1, 0.25, 0.5, 0.5]
    assert "recovered" in verdicts["Tool-use correctness"].reason


def test_a_wrong_answer_has_no_efficiency_and_a_person_no_tool_scores(plumber):
    wrong = marked(plumber, {"decision": "in"}, LOOK_UP)
    assert [wrong[name].outcome for name in ("Conciseness", "Tool-use efficiency")] == [Outcome.UNSCORED] * 2
    assert list(marked(plumber, FAILS, SUBS, kind="person")) == ["Key", "Conciseness"]


@pytest.mark.parametrize(
    ("answer", "calls", "found"),
    [
        (FAILS, [LOOK_UP], {"guessed": 3}),
        ({"decision": "in"}, [LOOK_UP], {"guessed": 3, "stopped_at_qualified": 3}),
        ({"decision": "in"}, [SUBS], {"missed_exception": 3}),
        (FAILS, [SUBS, "Is it sprinklered?"], {"irrelevant_question": 3}),
        (FAILS, [SUBS, "What do they sub out?"], {"repeat_question": 3}),
        (FAILS, [SUBS, "What colour is the door?"], {"unmapped_question": 3}),
        (FAILS, [SUBS, "What is the maximum height (in stories) of exterior work?"], {}),
        (FAILS, [SUBS, "What exactly do they do?"], {}),
        (FAILS, [SUBS, "SELECT appetite FROM appetite"], {"tool_error": 3}),
        (FAILS, [SUBS, LOOK_UP, LOOK_UP, LOOK_UP], {"loop": 7}),
        (FAILS | {"note": "I would offer an umbrella."}, [SUBS], {"invented_product": 3}),
        (FAILS | {"note": "We do not write pollution liability; place it elsewhere."}, [SUBS], {}),
        (FAILS | {"note": "Think about surety."}, [SUBS], {"unclear_product": 3}),
        (
            {"decision": "out", "reason": "class"},
            [SUBS, LOOK_UP.replace("238220", "238160")],
            {"class_cascade": 3},
        ),
        ({}, [SUBS], {"blank_answer": 3}),
    ],
)
def test_each_error_mode_points_at_its_step(plumber, answer, calls, found):
    assert modes(marked(plumber, answer, *calls)) == found


def test_the_superseded_table_is_blamed_only_when_it_was_read():
    state = next(
        s
        for s in states()
        if (status("541611", s, "GL"), superseded_status("541611", s, "GL")) == ("yes", "no")
    )
    entry, answer = case("APPETITE", "541611", state, "GL"), {"decision": "out", "reason": "state"}
    read = marked(entry, answer, "SELECT * FROM appetite_2019 WHERE naics_code = '541611'")
    assert (modes(read), read["Key"].slip) == ({"stale_table": 1}, "stale_table")
    unread = marked(entry, answer, "SELECT * FROM appetite WHERE naics_code = '541611'")
    assert (modes(unread), unread["Key"].slip, unread["Key"].reason) == ({}, "", "")


def test_the_wrong_fork_and_the_wrong_edition():
    entry = case("SIZE", "444140", "IL", "GL", tier=1, receipts=Receipts(*[9_000_000] * 3))
    answer = entry.key.answer | {"decision": "small", "code_2012": "454111", "threshold": 32_500_000}
    assert modes(marked(entry, answer)) == {"wrong_edition": 1}
    looked = marked(entry, entry.key.answer, "SELECT * FROM sba_size_standards WHERE naics_2012 = '444140'")
    assert (looked["Key"].score, modes(looked)) == (1, {"wrong_edition": 1})


def test_market_habits():
    limits = case("LIMITS", "459310", "IL", "GL", tier=1)
    read = read_answer(
        limits.instance.form, '{"decision": "quote", "occurrence": "$1M", "aggregate": "$2 million"}'
    )
    verdicts = marked(limits, read.answer)
    assert [part.correct for part in verdicts["Key"].parts] == [True, True, False]
    assert list(modes(verdicts)) == ["generic_default"]
    five = case("DEDUCTIBLE", "238220", "IL", "AUTO", tier=1, vehicles=(Vehicles(5, "pickup", 7000),))
    assert list(modes(marked(five, {"decision": "quote", "comprehensive": 2500, "collision": 2500}))) == [
        "generic_default"
    ]


def test_workers_compensation_offered_in_a_fund_state():
    facts = {
        "values": Values(0, 80_000),
        "owners": 7,
        "vehicles": (),
        "records": 4000,
        "sign_in": "both",
    }
    entry = case("PRODUCTS", "541211", "OH", "GL", tier=1, **facts)
    verdicts = marked(entry, {"decision": "offer", "lines": ["BOP", "WC"], "code": "541211"})
    assert list(modes(verdicts)) == ["fund_state_wc"]
    assert verdicts["Key"].reason == "Precision 1 of 2 offered; recall 1 of 3 in the key."
    assert {part.field: part.correct for part in verdicts["Key"].parts} == {
        "decision": True,
        "lines": False,
        "code": True,
    }


def test_an_item_reworded_by_hand_is_still_marked(plumber):
    reworded = replace(plumber, instance=replace(plumber.instance, question="Can we write this plumber?"))
    assert marked(reworded, FAILS, SUBS)["Key"].score == 1
