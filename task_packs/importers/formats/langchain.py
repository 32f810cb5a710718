"""LangChain message dumps and LangGraph states: flat, `{type, data}`, or in constructor form."""

from typing import Any

from task_packs.importers.conversation import Conversation
from task_packs.importers.envelope import trial_of
from task_packs.importers.format import Format
from task_packs.importers.loose import Record, first, listed, mapping, text
from task_packs.importers.trials import Trial

_HOLDERS = ("messages", "values.messages", "channel_values.messages", "outputs.messages", "output.messages")
_ROLES = ("human", "ai", "system", "tool", "function", "chat")


def _role(message: Record) -> str:
    """From `ai`, or from a class name such as `AIMessageChunk`."""
    path = listed(message.get("id")) if "lc" in message else []
    name = text(path[-1] if path else message.get("type"))
    return name.lower().removesuffix("chunk").removesuffix("message")


def _recognises(record: Record) -> bool:
    opening = [mapping(message) for message in listed(first(record, *_HOLDERS))[:1]]
    return any("role" not in message and _role(message) in _ROLES for message in opening)


def _as_chat(message: Any) -> Any:
    if not isinstance(message, dict):
        return message
    fields = mapping(first(message, "kwargs", "data")) or message
    # A call is repeated in the provider's own words; those count only where nothing else states it.
    calls = [*listed(fields.get("tool_calls")), *listed(fields.get("invalid_tool_calls"))]
    return fields | {
        "role": fields.get("role") or _role(message),
        "tool_calls": calls
        or first(fields, "additional_kwargs.tool_calls", "additional_kwargs.function_call"),
        "reasoning_content": first(fields, "additional_kwargs.reasoning_content"),
        "id": None,
    }


def _read(record: Record, _: Record) -> Trial:
    messages = [_as_chat(message) for message in listed(first(record, *_HOLDERS))]
    talk = Conversation(messages)
    models = (
        first(message, "response_metadata.model_name", "response_metadata.model") for message in messages
    )
    usage = [
        first(message, "usage_metadata", "response_metadata.token_usage", "response_metadata.tokenUsage")
        for message in messages
    ]
    read = {holder.partition(".")[0] for holder in _HOLDERS}
    return trial_of(record, talk, read, model=next(filter(None, models), ""), usage=usage)


FORMAT = Format("LangChain messages", _recognises, _read, rank=1)
