"""OpenAI's Responses API. From GPT-5.4 on, it is the only way to give a model both tools and reasoning."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import msgspec
import openai

from task_packs.harness.apis import replies
from task_packs.harness.settings import Model

_FEWEST_TOKENS = 16
"""A lower cap is refused."""


class _Part(msgspec.Struct):
    text: str = ""
    refusal: str = ""


class _Item(msgspec.Struct):
    type: str
    content: list[_Part] | None = None
    summary: list[_Part] | None = None
    phase: str | None = None
    call_id: str | None = None
    name: str | None = None
    arguments: str | None = None

    @property
    def text(self) -> str:
        return "\n\n".join(part.text or part.refusal for part in self.content or self.summary or ())


class _Usage(msgspec.Struct):
    input_tokens: int
    output_tokens: int
    output_tokens_details: replies.Details | None = None

    @property
    def counts(self) -> replies.Counts:
        return replies.Counts(self.input_tokens, self.output_tokens, None, self.output_tokens_details)


class _Incomplete(msgspec.Struct):
    reason: str | None = None


class _Response(msgspec.Struct):
    status: str | None = None
    output: list[dict[str, Any]] = []
    usage: _Usage | None = None
    error: replies.Problem | None = None
    incomplete_details: _Incomplete | None = None
    model: str | None = None

    @property
    def finish_reason(self) -> str:
        if self.status != "incomplete":
            return "stop" if self.status in ("completed", None) else "error"
        filtered = self.incomplete_details and self.incomplete_details.reason == "content_filter"
        return "content_filter" if filtered else "length"


@dataclass(frozen=True)
class Responses:
    name = "Responses"

    async def send(
        self, api: openai.AsyncOpenAI, model: Model, messages: list[Any], tokens: int, tools: dict[str, Any]
    ) -> str:
        body: dict[str, Any] = {"input": list(_items(messages)), **tools}
        if tools:
            # Strict is the default here, and would make this delivery differ from other endpoints'.
            body["tools"] = [{"type": "function", "strict": False, **t["function"]} for t in tools["tools"]]
        if model.temperature is not None:
            body["temperature"] = model.temperature
        if model.effort:
            body["reasoning"] = {"effort": model.effort}
        sent = await api.responses.with_raw_response.create(
            model=model.name,
            max_output_tokens=max(tokens, _FEWEST_TOKENS),
            # The default would leave the benchmark's items stored in the account.
            store=False,
            extra_body=body,
        )
        return sent.text

    def read(self, text: str) -> replies.Completion:
        response = msgspec.json.decode(text, type=_Response)
        reason, used = response.finish_reason, response.usage
        message = _message(response.output) if response.output or reason != "stop" else None
        return replies.Completion(
            choices=[replies.Choice(message, reason)],
            usage=used.counts if used else None,
            error=response.error,
            model=response.model,
        )


def _items(messages: list[Any]) -> Iterator[object]:
    for message in messages:
        if "response_items" in message:
            yield from message["response_items"]
        elif message["role"] == "tool":
            yield {
                "type": "function_call_output",
                "call_id": message["tool_call_id"],
                "output": message["content"],
            }
        else:
            yield {"role": message["role"], "content": message["content"]}


def _message(output: list[dict[str, Any]]) -> replies.Message:
    items = msgspec.convert(output, list[_Item])
    said = [item for item in items if item.type == "message"]
    # Remarks on the way to a final answer are not part of it.
    said = [item for item in said if item.phase == "final_answer"] or said
    thought = [item for item in items if item.type in ("message", "reasoning") and item not in said]
    return replies.Message(
        content="\n\n".join(item.text for item in said),
        reasoning="\n\n".join(item.text for item in thought),
        tool_calls=[
            replies.ToolCall(replies.Function(item.name, item.arguments), item.call_id)
            for item in items
            if item.type == "function_call"
        ],
        response_items=output,
    )
