"""Requests and replies are held against the openai package's types, which are made from the API's own."""

import json

import pytest
from openai.types.responses import FunctionTool, Response, ResponseInputItem
from pydantic import TypeAdapter

from task_packs.harness.apis.responses import Responses
from task_packs.harness.client import Client
from task_packs.harness.endpoints import NAMED, ApiKey
from task_packs.harness.settings import Model, Prices, Terms
from task_packs.model.attempts import Ending
from tests.task_packs.harness.endpoint import Raw, fails
from tests.task_packs.harness.fixtures import ANSWER, attempt_at

SENT_ON = fails(400, "Tools with reasoning need /v1/responses.", param="reasoning_effort")
THOUGHT = {"type": "reasoning", "id": "rs_1", "summary": [], "encrypted_content": "sealed"}
CALL = {"type": "function_call", "call_id": "call_a", "name": "python", "arguments": '{"code": "6 * 7"}'}


def message(text, phase=None):
    content = [{"type": "output_text", "text": text, "annotations": []}]
    return {
        "type": "message",
        "id": "m",
        "role": "assistant",
        "status": "completed",
        "content": content,
        "phase": phase,
    }


def responds(*output, status="completed", **more):
    usage = {
        "input_tokens": 100,
        "input_tokens_details": {"cached_tokens": 0, "cache_write_tokens": 0},
        "output_tokens": 20,
        "output_tokens_details": {"reasoning_tokens": 15},
        "total_tokens": 120,
    }
    usual = {"id": "r", "object": "response", "created_at": 0, "model": "m-2027", "tool_choice": "auto"}
    given = {"status": status, "output": output, "usage": usage, "tools": [], "parallel_tool_calls": True}
    return Raw(Response.model_validate(usual | given | more).to_dict())


def test_openai_itself_is_asked_through_responses():
    key = ApiKey(NAMED["OpenAI"], "unused", "a test")
    assert Client(Model(name="m", endpoint=NAMED["OpenAI"]), Terms(), key).speaks == Responses()


def test_tools_and_reasoning_go_round_and_nothing_is_left_stored(endpoint, warm):
    final = responds(message("Checked it.", "commentary"), message(json.dumps(ANSWER), "final_answer"))
    settings = {
        "model": {"effort": "high"},
        "terms": {"prices": Prices(2, 10)},
        "rounds": 2,
        "clean_up": False,
    }
    attempt = attempt_at(endpoint, SENT_ON, responds(THOUGHT, CALL), final, python=True, **settings)
    refused, first, last = endpoint.requests
    assert (attempt.answer, attempt.metadata["API"]) == (ANSWER, "Responses")
    assert (attempt.usage.tokens, attempt.usage.reasoning_tokens, attempt.usage.cost) == (240, 30, 0.0008)
    assert [step.text for step in attempt.steps if step.kind == "reasoning"] == ["Checked it."]
    assert first["input"] == refused["messages"] and "tool_choice" not in first
    assert last["input"][2:5] == [
        THOUGHT,
        CALL,
        {"type": "function_call_output", "call_id": "call_a", "output": "42"},
    ]
    assert (last["store"], last["reasoning"], last["tool_choice"]) == (False, {"effort": "high"}, "none")
    TypeAdapter(list[ResponseInputItem]).validate_python(last["input"])
    assert FunctionTool.model_validate(last["tools"][0]).name == "python"


@pytest.mark.parametrize(
    ("reply", "ending"),
    [
        (
            responds(THOUGHT, status="incomplete", incomplete_details={"reason": "max_output_tokens"}),
            Ending.LIMIT,
        ),
        (responds(status="incomplete", incomplete_details={"reason": "content_filter"}), Ending.ERROR),
        (responds(status="failed", error={"code": "invalid_prompt", "message": "No"}), Ending.ERROR),
        (responds(status="failed", error={"code": "server_error", "message": "No"}), Ending.NOT_COMPLETED),
        (responds(), Ending.NOT_COMPLETED),
        (Raw({"output": [{"content": 1}]}), Ending.NOT_COMPLETED),
    ],
)
def test_a_response_that_gives_no_answer_is_not_marked(endpoint, reply, ending):
    assert attempt_at(endpoint, SENT_ON, reply).ending is ending
