"""A chat completion as endpoints really send it. The openai package does not check what it is given."""

import re
from dataclasses import dataclass
from typing import Any

import msgspec

from task_packs.harness.settings import Prices
from task_packs.model.attempts import Usage

_THINKING = re.compile(r"\s*<think>(.*?)(?:</think>|$)", re.DOTALL)


class Function(msgspec.Struct):
    name: str | None = None
    arguments: Any = None


class ToolCall(msgspec.Struct):
    function: Function
    id: str | None = None
    extra_content: Any = None
    """Gemini's signature of its reasoning, which it wants back."""


class _TextPart(msgspec.Struct):
    text: str = ""


class Message(msgspec.Struct):
    content: str | list[_TextPart] | None = None
    refusal: str | None = None
    tool_calls: list[ToolCall] | None = None
    reasoning: str | None = None
    reasoning_content: str | None = None
    reasoning_details: Any = None
    response_items: Any = None
    """From the Responses API, which wants them back as they came."""

    @property
    def written(self) -> str:
        if isinstance(self.content, list):
            return "".join(part.text for part in self.content)
        return self.content or self.refusal or ""

    @property
    def text(self) -> str:
        """Without the reasoning that a local server leaves in."""
        thinking = _THINKING.match(self.written)
        return self.written[thinking.end() if thinking else 0 :].strip()

    @property
    def thought(self) -> str:
        thinking = _THINKING.match(self.written)
        return (self.reasoning or self.reasoning_content or (thinking[1] if thinking else "")).strip()


class Problem(msgspec.Struct):
    message: str = ""
    code: int | str | None = None


class Choice(msgspec.Struct):
    message: Message | None = None
    finish_reason: str | None = None
    error: Problem | None = None


class Details(msgspec.Struct):
    reasoning_tokens: int | None = None
    upstream_inference_cost: float | None = None


class Counts(msgspec.Struct):
    prompt_tokens: int | None = None
    completion_tokens: int | None = None
    total_tokens: int | None = None
    completion_tokens_details: Details | None = None
    cost: Any = None
    is_byok: bool | None = None
    cost_details: Details | None = None

    @property
    def billed(self) -> float | None:
        if not isinstance(self.cost, int | float) or self.cost < 0:
            return None
        if not self.is_byok:
            return float(self.cost)
        # With the user's own provider key, OpenRouter's cost is only its fee.
        upstream = self.cost_details.upstream_inference_cost if self.cost_details else None
        return None if upstream is None else self.cost + upstream


@dataclass(frozen=True)
class Reply:
    message: Message
    finish_reason: str
    served_by: str


class Completion(msgspec.Struct):
    choices: list[Choice] | None = None
    usage: Counts | None = None
    error: Problem | str | None = None
    """OpenRouter reports a provider's failure here, with status 200."""
    model: str | None = None
    provider: str | None = None

    @property
    def problem(self) -> Problem | None:
        error = self.error or (self.choices[0].error if self.choices else None)
        return Problem(error) if isinstance(error, str) else error

    @property
    def reply(self) -> Reply | None:
        choice = self.choices[0] if self.choices else Choice()
        if self.problem or choice.message is None or choice.finish_reason == "error":
            return None
        served_by = ", ".join(filter(None, (self.model, self.provider)))
        return Reply(choice.message, choice.finish_reason or "", served_by)

    def used(self, prices: Prices | None) -> Usage:
        usage = self.usage or Counts()
        # No prompt has no tokens: a server that says so has not counted.
        sent, written = (
            (usage.prompt_tokens, usage.completion_tokens) if usage.prompt_tokens else (None, None)
        )
        if sent and written is not None:
            # OpenAI counts reasoning among the completion tokens; some others count it only in the total.
            written = max(written, (usage.total_tokens or 0) - sent)
        cost = usage.billed
        if cost is None and prices and sent is not None and written is not None:
            cost = (sent * prices.input + written * prices.output) / 1e6
        reasoning = (usage.completion_tokens_details or Details()).reasoning_tokens
        return Usage(None, sent, written, reasoning, cost)
