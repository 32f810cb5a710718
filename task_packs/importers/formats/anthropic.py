"""Anthropic messages: a request, or a request with its reply."""

from task_packs.importers.conversation import Conversation
from task_packs.importers.envelope import trial_of
from task_packs.importers.format import Format
from task_packs.importers.loose import Record, first, listed, mapping, required_list, text
from task_packs.importers.trials import Trial

_OWN_BLOCKS = ("tool_use", "tool_result", "thinking", "redacted_thinking", "server_tool_use")


def _request(record: Record) -> Record:
    return record if "messages" in record else mapping(first(record, "request", "params"))


def _reply(record: Record) -> Record:
    reply = mapping(first(record, "response", "result.message"))
    return reply if reply.get("type") == "message" else {}


def _recognises(record: Record) -> bool:
    request = _request(record)
    if "messages" not in request:
        return False
    if "system" in request or "anthropic_version" in request or "params" in record or _reply(record):
        return True
    contents = (mapping(message).get("content") for message in listed(request["messages"]))
    blocks = (block for content in contents if isinstance(content, list) for block in content)
    return any(text(mapping(block).get("type")) in _OWN_BLOCKS for block in blocks)


def _read(record: Record, _: Record) -> Trial:
    request, reply = _request(record), _reply(record)
    talk = Conversation()
    talk.content("system", request.get("system"))
    messages = [*required_list(request, "messages"), *([reply] if reply else [])]
    for message in messages:
        talk.add(message)
    read = {"messages", "system", "request", "params", "tools"} | ({"response", "result"} if reply else set())
    model = request.get("model") or next((message["model"] for message in messages if "model" in message), "")
    return trial_of(record, talk, read, model=model, usage=[message.get("usage") for message in messages])


FORMAT = Format("Anthropic messages", _recognises, _read, rank=2)
