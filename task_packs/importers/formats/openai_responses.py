"""OpenAI Responses: a flat list of items, in a request, a response or a rollout that holds both."""

from typing import Any

from task_packs.importers.conversation import Conversation
from task_packs.importers.envelope import trial_of
from task_packs.importers.format import Format
from task_packs.importers.loose import Record, first, listed, mapping, text
from task_packs.importers.trials import Trial
from task_packs.model.attempts import Ending

_REQUESTS = ("responses_create_params", "request", "body")
_CALLS = ("function_call", "custom_tool_call")
_RESULTS = ("function_call_output", "custom_tool_call_output")


def _sides(record: Record) -> tuple[Record, Record]:
    return mapping(first(record, *_REQUESTS)) or record, mapping(
        first(record, "response.body", "response")
    ) or record


def _recognises(record: Record) -> bool:
    if "messages" in record:
        types = (mapping(item).get("type") for item in listed(record["messages"]))
        return any(kind in _CALLS or kind == "reasoning" for kind in types)
    request, response = _sides(record)
    if isinstance(request.get("input"), str):
        has_input = "model" in request and not record.keys() & {"output", "target", "answer"}
    else:
        has_input = _holds_items(request.get("input"))
    return has_input or response.get("object") == "response" or _holds_items(response.get("output"))


def _holds_items(items: Any) -> bool:
    return isinstance(items, list) and any(
        "role" in mapping(item) or mapping(item).get("type") in (*_CALLS, *_RESULTS) for item in items
    )


def _read(record: Record, _: Record) -> Trial:
    request, response = _sides(record)
    talk = Conversation()
    talk.content("system", request.get("instructions") or response.get("instructions"))
    for item in listed(record.get("messages") or request.get("input")):
        _add(talk, item, "user")
    for item in listed(response.get("output")):
        _add(talk, item, "assistant")
    read = {*_REQUESTS, "response", "messages", "input", "output", "instructions", "tools"}
    model = response.get("model") or request.get("model")
    trial = trial_of(record, talk, read, model=model, usage=[response.get("usage")])
    if error := response.get("error"):
        trial.ending, trial.ending_detail = Ending.ERROR, text(mapping(error).get("message") or error)
    elif response.get("status") == "incomplete":
        reason = text(first(response, "incomplete_details.reason")).replace("_", " ")
        trial.ending, trial.ending_detail = Ending.LIMIT, reason
    return trial


def _add(talk: Conversation, item: Any, role: str) -> None:
    if not isinstance(item, dict):
        talk.add({"role": role, "content": item})
    elif item.get("type") in _CALLS:
        talk.call(text(item.get("name")), first(item, "arguments", "input"), item.get("call_id"))
    elif item.get("type") in _RESULTS:
        talk.result(item.get("output"), item.get("call_id"))
    elif item.get("type") == "reasoning":
        talk.reasoning(item)
    elif "role" in item:
        talk.add(item)
    else:
        talk.unknown(item)


FORMAT = Format("OpenAI Responses", _recognises, _read, rank=1)
