import json

import pytest

from task_packs.harness.prompt import LAST_ROUND
from task_packs.harness.settings import Delivery, resource
from task_packs.model.attempts import Ending
from tests.task_packs.harness.endpoint import calls, fails, says
from tests.task_packs.harness.fixtures import ANSWER, attempt_at

pytestmark = pytest.mark.usefixtures("warm")

CODE = "paid = pd.read_csv('paid.csv')\nprint(150 + paid['12'][1] * 1.5)"
TEXT_CALL = {"tool": "python", "arguments": {"code": CODE}}


def kinds(attempt):
    return [step.kind for step in attempt.steps]


def texts(attempt, kind):
    return [step.text for step in attempt.steps if step.kind == kind]


def test_native_calls_run_python_and_keep_the_models_reasoning(endpoint):
    details = [{"type": "reasoning.encrypted", "data": "opaque"}]
    first = calls("python", {"code": CODE}, reasoning="Develop 2024.", reasoning_details=details)
    attempt = attempt_at(endpoint, first, says(ANSWER), python=True)
    assert (attempt.answer, attempt.ending) == (ANSWER, Ending.FINISHED)
    assert kinds(attempt) == ["system", "user", "reasoning", "call", "result", "assistant"]
    call, result = attempt.steps[3:5]
    assert (call.text, call.language, result.text, result.call) == (CODE, "python", "315.0", 3)
    *_, echoed, returned = endpoint.requests[1]["messages"]
    assert echoed["reasoning_details"] == details and echoed["tool_calls"][0]["id"] == "call_a"
    assert returned == {"role": "tool", "tool_call_id": "call_a", "content": "315.0"}
    assert endpoint.requests[0]["tools"][0]["function"]["parameters"]["required"] == ["code"]


def test_json_text_calls_ignore_a_result_that_the_model_made_up(endpoint):
    eager = f'I will run {json.dumps(TEXT_CALL)} Result: 999. {{"verdict": "correct"}}'
    attempt = attempt_at(endpoint, says(eager), says(ANSWER), python=True, delivery=Delivery.JSON_TEXT)
    assert attempt.answer == ANSWER and texts(attempt, "result") == ["315.0"]
    assert texts(attempt, "note") == ["Took the tool call out of the text around it."]
    assert "tools" not in endpoint.requests[0] and "999" not in json.dumps(endpoint.requests[1])
    assert endpoint.requests[1]["messages"][-1] == {"role": "user", "content": "Result of python:\n315.0"}


@pytest.mark.parametrize(
    ("delivery", "reply"),
    [
        (Delivery.NATIVE, calls("python", '{"code": "print(')),
        (Delivery.NATIVE, calls("python", {"script": "1"})),
        (Delivery.NATIVE, calls("shell", {"code": "1"})),
        (Delivery.JSON_TEXT, says('{"tool": "python", "arguments": {"code": "print("a")"}}')),
    ],
)
def test_a_malformed_call_is_an_error_that_the_model_can_recover_from(endpoint, delivery, reply):
    attempt = attempt_at(endpoint, reply, says(ANSWER), python=True, delivery=delivery)
    assert attempt.answer == ANSWER
    assert [step.error for step in attempt.steps if step.kind == "result"] == [True]
    for call in endpoint.requests[1]["messages"][2].get("tool_calls", ()):
        assert isinstance(json.loads(call["function"]["arguments"]), dict)


def test_arguments_encoded_twice_are_decoded(endpoint):
    twice = calls("python", json.dumps(json.dumps({"code": CODE})))
    attempt = attempt_at(endpoint, twice, says(ANSWER), python=True)
    assert texts(attempt, "result") == ["315.0"] and "sent as a string" in texts(attempt, "note")[0]


def test_every_delivery_gets_the_same_rules_byte_for_byte(endpoint):
    for delivery in Delivery:
        attempt_at(endpoint, says(ANSWER), python=True, delivery=delivery)
    native, text, none = (request["messages"][0]["content"] for request in endpoint.requests)
    assert native == none and text.startswith(native) and resource("rules") in native


@pytest.mark.parametrize("part", ["methods", "rules"])
def test_a_part_switched_off_is_not_sent_and_makes_another_taker(endpoint, part):
    on, off = (attempt_at(endpoint, says(ANSWER), **{part: switch}) for switch in (True, False))
    assert [resource(part) in r["messages"][0]["content"] for r in endpoint.requests] == [True, False]
    assert on.taker.id != off.taker.id and on.taker.label != off.taker.label and on.id != off.id


def test_on_the_last_round_tools_are_off(endpoint):
    attempt = attempt_at(endpoint, calls("python", {"code": "1"}), python=True, rounds=3, repair=False)
    assert [request.get("tool_choice") for request in endpoint.requests] == [None, None, "none"]
    assert endpoint.requests[2]["messages"][-1]["content"] == LAST_ROUND
    assert len(texts(attempt, "result")) == 2
    assert (attempt.ending, attempt.answer) == (Ending.FINISHED, {})


def test_one_repair_call_is_made_shown_and_billed(endpoint):
    attempt = attempt_at(endpoint, says("It is wrong: 315."), says(ANSWER))
    assert attempt.answer == ANSWER and attempt.usage.input_tokens == 200
    assert [step.title for step in attempt.steps[3:5]] == ["The answer could not be read", "Repair call"]


def test_there_is_no_second_repair(endpoint):
    attempt = attempt_at(endpoint, says("No idea."))
    assert (attempt.ending, attempt.answer, len(endpoint.requests)) == (Ending.FINISHED, {}, 2)


def test_a_repair_cannot_change_what_was_read(endpoint):
    attempt = attempt_at(endpoint, says({"verdict": "incorrect"}), says({"verdict": "correct", "total": 315}))
    assert attempt.answer == ANSWER and "Kept “Verdict”" in texts(attempt, "note")[-1]


def test_a_conflict_gets_no_repair(endpoint):
    attempt = attempt_at(endpoint, says('{"verdict": "correct"} {"verdict": "incorrect"}'), says(ANSWER))
    assert (attempt.ending, attempt.answer, len(endpoint.requests)) == (Ending.FINISHED, {}, 1)


def test_an_outage_during_the_repair_is_not_a_wrong_answer(endpoint):
    assert attempt_at(endpoint, says("315"), fails(503)).ending is Ending.NOT_COMPLETED


def test_with_clean_up_off_a_wrapped_answer_fails_with_no_repair(endpoint):
    attempt = attempt_at(endpoint, says(f"Sure: {json.dumps(ANSWER)}"), clean_up=False)
    assert (attempt.answer, len(endpoint.requests)) == ({}, 1)


def test_a_draft_inside_thinking_is_not_an_answer(endpoint):
    attempt = attempt_at(endpoint, says(f'<think>{{"verdict": "correct"}}</think>{json.dumps(ANSWER)}'))
    assert attempt.answer == ANSWER and texts(attempt, "reasoning") == ['{"verdict": "correct"}']


@pytest.mark.parametrize(("finish", "ending"), [("length", Ending.LIMIT), ("content_filter", Ending.ERROR)])
def test_a_reply_that_was_cut_off_is_kept_and_not_marked(endpoint, finish, ending):
    attempt = attempt_at(endpoint, says('{"verdict": "correct"} but wait', finish))
    assert (attempt.ending, attempt.answer, attempt.usage.tokens) == (ending, {}, 120)
    assert attempt.steps[-1].text.endswith("but wait")


def test_the_token_cap_shrinks_the_allowance_and_then_stops_the_attempt(endpoint):
    attempt = attempt_at(endpoint, calls("python", {"code": "1"}), python=True, attempt_tokens=200)
    assert [request["max_tokens"] for request in endpoint.requests] == [200, 80]
    assert attempt.ending is Ending.LIMIT
