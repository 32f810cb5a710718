"""How tools are offered to a model, and how its calls and their results travel."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from task_packs.environments.toolbox import Tool
from task_packs.harness.apis.replies import Message
from task_packs.harness.json_in_text import objects_in, whole

_BEGUN_CALL = re.compile(r'\{\s*"tool"\s*:\s*"([^"\s]{1,80})"')
_TEXT_PROTOCOL = (
    "# Calling a tool\n\n"
    "To call a tool, reply with one JSON object and nothing else. It has two fields: `tool`, the tool's "
    "name, and `arguments`, an object of that tool's arguments, each a string. The result comes in the "
    "next message. A reply that calls no tool is your final answer. The tools are:"
)


@dataclass(frozen=True)
class Call:
    name: str
    arguments: object
    """As text where it could not be read; the toolbox then tells the model so."""
    id: str = ""
    mended: str = ""
    """What clean-up did to it."""


@dataclass(frozen=True)
class Turn:
    prose: str
    calls: tuple[Call, ...]
    echo: dict[str, Any]
    """The reply as it goes back into the conversation."""


class Native:
    """The API's own function calling."""

    def __init__(self, tools: Sequence[Tool], clean_up: bool) -> None:
        self.tools, self.clean_up = tools, clean_up

    def notes(self) -> str:
        return ""

    def offer(self, tools_on: bool) -> dict[str, Any]:
        """Tools stay declared when they are off, since some providers refuse earlier calls otherwise."""
        declared = [
            {
                "type": "function",
                "function": {"name": t.name, "description": t.description, "parameters": t.schema},
            }
            for t in self.tools
        ]
        return {"tools": declared} | ({} if tools_on else {"tool_choice": "none"}) if declared else {}

    def read(self, message: Message, round_number: int) -> Turn:
        calls, echoed = [], []
        for at, sent in enumerate(message.tool_calls or ()):
            name, raw = sent.function.name or "unnamed", sent.function.arguments or "{}"
            text = raw if isinstance(raw, str) else json.dumps(raw)
            arguments = whole(text)
            call = self._call(
                name, text if arguments is None else arguments, sent.id or f"call_{round_number}_{at}"
            )
            calls.append(call)
            # A server may refuse a conversation that holds the broken arguments which it sent itself.
            function = {"name": name, "arguments": json.dumps(_object(call.arguments))}
            extra = {"extra_content": sent.extra_content} if sent.extra_content else {}
            echoed.append({"id": call.id, "type": "function", "function": function, **extra})
        # A reasoning model needs its own reasoning back to carry on after a call.
        kept = {
            "tool_calls": echoed,
            "response_items": message.response_items,
            "reasoning_details": message.reasoning_details,
            "reasoning_content": message.reasoning_content if calls else None,
        }
        echo = plain_echo(message) | {name: value for name, value in kept.items() if value}
        if calls and not message.text:
            echo["content"] = None
        return Turn(message.text, tuple(calls), echo)

    def result(self, call: Call, text: str) -> dict[str, Any]:
        return {"role": "tool", "tool_call_id": call.id, "content": text}

    def _call(self, name: str, arguments: object, call_id: str = "", mended: str = "") -> Call:
        if self.clean_up and isinstance(arguments, str) and isinstance(inner := whole(arguments), dict):
            return Call(
                name, inner, call_id, f"{mended} Decoded arguments that were sent as a string.".strip()
            )
        return Call(name, arguments, call_id, mended)


class JsonText(Native):
    """Calls written as JSON in an ordinary reply, one at a time."""

    def notes(self) -> str:
        lines = [
            f"- `{tool.name}`: {tool.description}"
            + "".join(f"\n  - `{name}`: {meaning}" for name, meaning in tool.arguments.items())
            for tool in self.tools
        ]
        return "\n".join([_TEXT_PROTOCOL, "", *lines])

    def offer(self, tools_on: bool) -> dict[str, Any]:
        return {}

    def read(self, message: Message, round_number: int) -> Turn:
        text = message.text
        for value, start, end, mended in objects_in(text):
            bare = end - start == len(text)
            if isinstance(value.get("tool"), str) and (self.clean_up or (bare and not mended)):
                if not bare:
                    mended = f"Took the tool call out of the text around it. {mended}".strip()
                call = self._call(value["tool"], value.get("arguments"), mended=mended)
                # Whatever follows a call was written without its result, and is not sent back.
                return Turn("" if bare else text, (call,), {"role": "assistant", "content": text[:end]})
        begun = _BEGUN_CALL.search(text)
        return Turn("" if begun else text, (Call(begun[1], text),) if begun else (), plain_echo(message))

    def result(self, call: Call, text: str) -> dict[str, Any]:
        unread = " A call must be one valid JSON object." if isinstance(call.arguments, str) else ""
        return {"role": "user", "content": f"Result of {call.name}:\n{text}{unread}"}


def plain_echo(message: Message) -> dict[str, Any]:
    # Several providers refuse an empty turn.
    return {"role": "assistant", "content": message.text or "(no text)"}


def _object(arguments: object) -> object:
    return arguments if isinstance(arguments, dict) else {}
