"""Message handling that every format shares: roles, content blocks, and calls paired with results."""

from collections import deque
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from task_packs.importers.faults import Malformed
from task_packs.importers.loose import (
    Record,
    decode,
    first,
    in_lines,
    listed,
    mapping,
    storable,
    text,
    without,
)
from task_packs.model.attempts import Step, StepKind
from task_packs.model.identity import digest

_KINDS: dict[str, StepKind] = {
    "system": "system",
    "developer": "system",
    "user": "user",
    "human": "user",
    "assistant": "assistant",
    "ai": "assistant",
    "agent": "assistant",
    "model": "assistant",
    "gpt": "assistant",
    "tool": "result",
    "function": "result",
}
_TEXT_BLOCKS = {"text", "input_text", "output_text", "summary_text", "reasoning_text", "refusal", ""}
_REASONING_BLOCKS = {"thinking", "reasoning", "redacted_thinking"}
_MEDIA = ("image", "audio", "video", "file", "document")
_CODE_ARGUMENTS = {
    "code": "python",
    "sql": "sql",
    "query": "",
    "cmd": "bash",
    "command": "",
    "keystrokes": "bash",
}
_LANGUAGES = {"python": "python", "sql": "sql", "bash": "bash", "shell": "bash", "terminal": "bash"}
_ERROR_OPENINGS = ("Error:", "Error ", "ERROR:", "Traceback (most recent call last)")

HIDDEN_REASONING = "The provider withheld this reasoning."


class Conversation:
    def __init__(self, messages: Iterable[Any] = ()) -> None:
        self.steps: list[Step] = []
        self._by_id: dict[str, int] = {}
        self._waiting: deque[int] = deque()
        self._answered: set[int] = set()
        for message in messages:
            self.add(message)

    def add(self, message: Any, title: str = "") -> None:
        """A message with a role and content, in any of the chat dialects."""
        if not isinstance(message, dict):
            raise Malformed(
                f"a message should have a role and content, but one is just “{text(message)[:40]}”"
            )
        role = text(message.get("role") or message.get("from"))
        kind = _KINDS.get(role.lower())
        content = message.get("content")
        if content is None:
            content = first(message, "text", "value", "parts", "refusal")
        if kind is None:
            self.say("note", flat_text(content) or in_lines(message), role.capitalize() or "Unknown message")
        elif kind == "result":
            call_id = message.get("tool_call_id") or message.get("call_id") or message.get("id")
            tool = text(message.get("name") or message.get("function"))
            self.result(content, call_id, message.get("error") or message.get("status") == "error", tool)
        else:
            if thought := message.get("reasoning_content") or message.get("reasoning"):
                self.say("reasoning", flat_text(thought))
            calls = message.get("tool_calls") or message.get("tool_call") or message.get("function_call")
            self.content(kind, content, title, repeats_calls=bool(calls))
            for call in listed(calls):
                self._stated_call(call, title)

    def content(self, kind: StepKind, content: Any, title: str = "", *, repeats_calls: bool = False) -> None:
        """Text, or a list of blocks. Neighbouring words and media stay one step."""
        if isinstance(content, str):
            self.say(kind, content, title)
            return
        words: list[str] = []
        for block in listed(content):
            if (worded := _block_words(block)) is not None:
                words.append(worded)
                continue
            self.say(kind, "\n\n".join(words), title)
            words.clear()
            self._block(block, repeats_calls)
        self.say(kind, "\n\n".join(words), title)

    def say(self, kind: StepKind, words: str, title: str = "") -> None:
        if words:
            self.steps.append(Step(kind, words, title))

    def call(self, tool: str, arguments: Any, call_id: Any = None, title: str = "") -> None:
        position = len(self.steps)
        if self.steps and self.steps[-1].kind != "call":
            self.end_turn()
        self._waiting.append(position)
        # Some harnesses reuse ids inside one trace, so the latest call wins.
        self._by_id[text(call_id)] = position
        self.steps.append(call_step(tool, arguments, title))

    def result(self, content: Any, call_id: Any = None, error: Any = None, tool: str = "") -> None:
        """Paired by id, or without one by order. `error` is a flag, a message, or an object with one."""
        words = content if isinstance(content, str) else flat_text(content)
        if error and error is not True:
            message = text(mapping(error).get("message") or error)
            words = words if message in words else f"{message}\n\n{words}".strip()
        call = self._by_id.get(text(call_id)) if call_id else None
        if call is None and (not call_id or self._by_id.keys() <= {""}):
            call = self._next_waiting()
        elif call in self._answered:
            call = self._next_waiting() or call
        if call is not None:
            self._answered.add(call)
            tool = self.steps[call].tool
        failed = bool(error) or words.startswith(_ERROR_OPENINGS)
        empty = not failed and len(words) < 9 and words.strip() in ("[]", "{}")
        self.steps.append(Step("result", words, tool=tool, call=call, error=failed, empty=empty))

    def end_turn(self) -> None:
        """Calls still unanswered no longer take results by order."""
        self._waiting.clear()

    def unknown(self, block: Record) -> None:
        """Shown, never dropped."""
        title = text(block.get("type")).replace("_", " ").capitalize() or "Unknown block"
        self.say("note", in_lines(without(block, {"type", "signature"})) or title, title)

    def reasoning(self, block: Record) -> None:
        names = (
            ["summary"] if block.get("redacted") else ["thinking", "reasoning", "content", "summary", "text"]
        )
        thought = next((words for name in names if (words := flat_text(block.get(name) or ""))), "")
        self.say("reasoning", thought or HIDDEN_REASONING)

    def first_said(self, kind: StepKind) -> str:
        return next((step.text for step in self.steps if step.kind == kind), "")

    def last_reply(self) -> str:
        return next((step.text for step in reversed(self.steps) if step.kind == "assistant"), "")

    def _next_waiting(self) -> int | None:
        while self._waiting and self._waiting[0] in self._answered:
            self._waiting.popleft()
        return self._waiting[0] if self._waiting else None

    def _stated_call(self, call: Any, title: str) -> None:
        if not isinstance(call, dict):
            raise Malformed(
                f"a tool call should have a name and arguments, but one is just “{text(call)[:40]}”"
            )
        function = call.get("function")
        stated = function if isinstance(function, dict) else call
        arguments = stated.get("arguments")
        if arguments is None:
            arguments = first(stated, "args", "input")
        tool = text(stated.get("name") or function)
        self.call(tool, arguments, call.get("id"), title and f"{title} used {tool}")

    def _block(self, block: Record, repeats_calls: bool) -> None:
        kind = text(block.get("type"))
        if kind in _REASONING_BLOCKS:
            self.reasoning(block)
        elif kind in ("tool_use", "tool_call") and "tool_type" not in block:
            if not repeats_calls:
                self._stated_call(block, "")
        elif kind == "tool_result":
            self.result(block.get("content"), block.get("tool_use_id"), block.get("is_error") is True)
        else:
            self.unknown(block)


def call_step(tool: str, arguments: Any, title: str = "") -> Step:
    """Shows the call's code or query where it has one."""
    if isinstance(arguments, str) and arguments.lstrip().startswith("{"):
        with suppress(Malformed):
            arguments = decode(arguments.encode())
    if not isinstance(arguments, dict):
        return Step("call", text(arguments), title, tool)
    for name, value in arguments.items():
        if name in _CODE_ARGUMENTS and isinstance(value, str):
            language = _language(tool, name, value)
            if language or len(arguments) == 1:
                rest = storable(arguments) if len(arguments) > 1 else None
                return Step("call", value, title, tool, rest, language)
    return Step("call", in_lines(arguments), title, tool)


def _language(tool: str, argument: str, code: str) -> str:
    tool = tool.lower()
    for word, language in _LANGUAGES.items():
        if word in tool:
            return language
    is_query = code.lstrip()[:7].lower().startswith(("select ", "select\n", "with ", "pragma "))
    return "sql" if is_query else _CODE_ARGUMENTS[argument]


def flat_text(content: Any) -> str:
    """Content as one text. A list that is data, and not blocks, stays JSON, to be shown as a table."""
    if isinstance(content, list) and content:
        words = [_block_words(block) if isinstance(block, dict) else None for block in content]
        if any(part is not None for part in words):
            return "\n\n".join(
                text(block) if part is None else part for block, part in zip(content, words, strict=True)
            )
    return text(content)


def _block_words(block: Any) -> str | None:
    """None for a block that is a step of its own."""
    if not isinstance(block, dict):
        return text(block)
    kind = text(block.get("type"))
    if kind in _TEXT_BLOCKS and ("text" in block or "refusal" in block):
        return text(block.get("text") or block.get("refusal"))
    medium = next((medium for medium in _MEDIA if medium in kind.split("_")), None)
    if medium is None or kind.endswith(("_call", "_result")):
        return None
    source = text(
        first(block, "source.data", "source.url", "source.path", "image_url.url", "image_url", medium, "data")
        or without(block, {"type"})
    )
    if first(block, "source.type") == "text":
        return source
    # Encoded media get a fingerprint, so that two items that differ only in their picture stay apart.
    is_address = len(source) < 500 and not source.startswith("data:")
    return f"[{medium.capitalize()} not shown: {source if is_address else digest(source)[:8]}]"
