"""Fairmark's plain JSON Lines, and OpenAI chat messages: a request, or a request with its reply."""

from task_packs.importers.conversation import Conversation
from task_packs.importers.envelope import trial_of
from task_packs.importers.format import Format
from task_packs.importers.loose import Record, first, listed, mapping, required_list
from task_packs.importers.trials import Trial


def _recognises(record: Record) -> bool:
    return "messages" in record or first(record, "request.messages", "body.messages") is not None


def _read(record: Record, _: Record) -> Trial:
    request = record if "messages" in record else mapping(first(record, "request", "body"))
    reply = mapping(first(record, "response.body", "response")) or record
    talk = Conversation(required_list(request, "messages"))
    replies = [choice["message"] for choice in listed(reply.get("choices")) if "message" in mapping(choice)]
    for number, message in enumerate(replies, 1):
        talk.add(message, f"Reply {number} of {len(replies)}" if len(replies) > 1 else "")
    read = {"messages", "request", "body", "tools"} | ({"response", "choices"} if replies else set())
    model = request.get("model") or reply.get("model")
    return trial_of(record, talk, read, model=model, usage=[reply.get("usage")])


FORMAT = Format("Chat messages", _recognises, _read, rank=3)
