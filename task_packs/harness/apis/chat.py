"""Chat Completions, which nearly every server speaks."""

from dataclasses import dataclass
from typing import Any

import msgspec
import openai

from task_packs.harness.apis.replies import Completion
from task_packs.harness.settings import Model


@dataclass(frozen=True)
class Chat:
    cap_name: str = "max_tokens"
    """Most servers ignore the newer name."""
    name = "Chat Completions"

    async def send(
        self, api: openai.AsyncOpenAI, model: Model, messages: list[Any], tokens: int, tools: dict[str, Any]
    ) -> str:
        body: dict[str, Any] = {"messages": messages, self.cap_name: tokens, **tools}
        if model.temperature is not None:
            body["temperature"] = model.temperature
        if model.provider:
            body["provider"] = {
                "order": [model.provider],
                "allow_fallbacks": False,
                "require_parameters": True,
            }
        if model.effort:
            body |= (
                {"reasoning": {"effort": model.effort}}
                if model.provider
                else {"reasoning_effort": model.effort}
            )
        # Sent as built: the package's typed messages have no place for providers' own fields.
        sent = await api.chat.completions.with_raw_response.create(
            model=model.name, messages=[], extra_body=body
        )
        return sent.text

    def read(self, text: str) -> Completion:
        return msgspec.json.decode(text, type=Completion)
