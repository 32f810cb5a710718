"""One attempt: the rounds between a model and its tools, and the answer that comes of them."""

import asyncio
import time

from msgspec.structs import replace

from task_packs.environments.toolbox import Toolbox
from task_packs.harness import prompt
from task_packs.harness.accounts import Account
from task_packs.harness.clean_up import Reading, merged, read_answer, read_strictly
from task_packs.harness.client import Client, Ended, Message
from task_packs.harness.deliveries import Call, Turn, plain_echo
from task_packs.harness.opening import opening
from task_packs.harness.settings import Harness
from task_packs.model.attempts import Ending, Step
from task_packs.model.forms import Answer
from task_packs.model.instances import Instance

_CALLS_IN_A_ROUND = 40


class Conversation:
    """Its steps and account stand, however it ends."""

    def __init__(self, client: Client, harness: Harness, instance: Instance, toolbox: Toolbox | None) -> None:
        self._client, self._harness, self._instance, self._toolbox = client, harness, instance, toolbox
        first = opening(instance, harness, toolbox)
        self._delivery = first.delivery
        self._messages: list[Message] = [{"role": "system", "content": first.system}]
        self.steps = [Step("system", first.system)]
        self._say(first.item, title="")
        self.account = Account()
        self.served_by: set[str] = set()
        self.rounds = 0

    async def answer(self) -> Answer:
        """Raises `Ended` where the model was not able to finish."""
        toolbox = self._toolbox
        while True:
            last = not toolbox or toolbox.spent or self.rounds + 1 >= self._harness.rounds
            if last and toolbox:
                self._say(prompt.LAST_ROUND)
            turn = await self._ask(tools_on=not last)
            if last or not toolbox or not turn.calls:
                return await self._read(turn)
            for call in turn.calls:
                await self._use(toolbox, call)

    def _say(self, text: str, title: str = "Harness") -> None:
        self.steps.append(Step("user", text, title))
        # Some chat templates refuse two turns running from the user.
        if self._messages[-1]["role"] == "user":
            text = f"{self._messages.pop()['content']}\n\n{text}"
        self._messages.append({"role": "user", "content": text})

    def _note(self, text: str, title: str = "Clean-up", error: bool = False) -> None:
        self.steps.append(Step("note", text, title, error=error))

    async def _ask(self, tools_on: bool) -> Turn:
        tokens, started = self._tokens_allowed(), time.monotonic()
        reply = await self._client.ask(self._messages, self.account, tokens, **self._delivery.offer(tools_on))
        self.rounds += 1
        self.served_by.add(reply.served_by)
        turn = self._delivery.read(reply.message, self.rounds)
        if reply.message.thought:
            self.steps.append(Step("reasoning", reply.message.thought))
        if turn.prose or not turn.calls:
            self.steps.append(Step("assistant", turn.prose, seconds=time.monotonic() - started))
        stopped = reply.finish_reason in ("length", "content_filter")
        if stopped or not tools_on:
            for call in turn.calls:
                self._note(f"{call.name}: {call.arguments}", "A tool call that was not run", error=True)
        if reply.finish_reason == "length":
            raise Ended(Ending.LIMIT, f"The reply was cut off, with {tokens:,} tokens allowed for it.")
        if stopped:
            raise Ended(Ending.ERROR, "The endpoint's content filter stopped the reply.")
        if len(turn.calls) > _CALLS_IN_A_ROUND:
            raise Ended(Ending.LIMIT, f"The reply made more than {_CALLS_IN_A_ROUND} tool calls at once.")
        # Calls that will get no result must not go back.
        self._messages.append(turn.echo if tools_on else plain_echo(reply.message))
        return turn

    def _tokens_allowed(self) -> int:
        cap, usual = self._harness.attempt_tokens, self._client.model.reply_tokens
        if cap is None:
            return usual
        left = cap - sum(entry.tokens or 0 for entry in self.account.entries)
        if left <= 0:
            raise Ended(Ending.LIMIT, f"The attempt reached its cap of {cap:,} tokens.")
        return min(left, usual)

    async def _use(self, toolbox: Toolbox, call: Call) -> None:
        if call.mended:
            self._note(call.mended)
        started = time.monotonic()
        result = await asyncio.to_thread(toolbox.call, call.name, call.arguments)
        called, returned = toolbox.steps(call.name, call.arguments, result, len(self.steps))
        self.steps += [called, replace(returned, seconds=time.monotonic() - started)]
        self._messages.append(self._delivery.result(call, result.text))

    async def _read(self, turn: Turn) -> Answer:
        reading = self._reading(turn)
        if reading.fault and self._harness.has_repair and not reading.conflict:
            self._say(prompt.repair_request(self._instance.form, reading.fault), "Repair call")
            try:
                repaired = self._reading(await self._ask(tools_on=False))
            except Ended as ended:
                # The model did finish; only an outage leaves open what the repair would have given.
                if ended.ending is Ending.NOT_COMPLETED:
                    raise
                self._note(f"The repair call failed. {ended}", error=True)
            else:
                reading = merged(self._instance.form, reading, repaired)
                for step in reading.steps:
                    self._note(step)
        return reading.answer

    def _reading(self, turn: Turn) -> Reading:
        read = read_answer if self._harness.clean_up else read_strictly
        reading = read(self._instance.form, turn.prose)
        for step in reading.steps:
            self._note(step)
        if reading.fault:
            self._note(reading.fault, "The answer could not be read", error=True)
        return reading
