"""One run's connection to an endpoint: what is asked of it, what it costs, and when to give up."""

import asyncio
import re
from typing import Any

import openai

from task_packs.harness.accounts import Account, Spending, dollars
from task_packs.harness.apis.chat import Chat
from task_packs.harness.apis.replies import Completion, Reply
from task_packs.harness.apis.responses import Responses
from task_packs.harness.endpoints import NAMED, ApiKey, host_of, is_local, require_key
from task_packs.harness.settings import Model, Terms
from task_packs.model.attempts import Ending

Message = dict[str, Any]

_LARGEST_REPLY = 8 * 2**20
_FAILURES_IN_A_ROW = 8
_FIRST_WAIT = 0.5
_LONGEST_WAIT = 120
"""The longest Retry-After that the package waits for."""
_OWN_HEADERS = ("host", "accept", "content-", "connection", "user-agent", "x-stainless-")
_TOO_LONG = re.compile(r"context[ _](length|window|size)|prompt is too long", re.IGNORECASE)
_FILTERED = re.compile(r"content_filter|_policy|invalid_prompt|moderation|flagged", re.IGNORECASE)
_NO_CREDIT = re.compile(r"insufficient_quota|credit_balance|(spend|usage)_limit|budget_exceeded")


class Ended(Exception):
    """The attempt cannot go on."""

    def __init__(self, ending: Ending, detail: str) -> None:
        super().__init__(detail)
        self.ending = ending


class Refused(Ended):
    """A request was not served because of the run's own set-up, which says nothing about the model."""

    def __init__(self, detail: str) -> None:
        super().__init__(Ending.NOT_COMPLETED, detail)


class Client:
    def __init__(self, model: Model, terms: Terms, key: ApiKey | None) -> None:
        require_key(model.endpoint, key)
        self.model, self.terms, self._key = model, terms, key
        self.spending = Spending()
        self.failure = ""
        """Why the run cannot go on."""
        self._answered, self._failures = False, 0
        self.speaks: Chat | Responses = Responses() if model.endpoint == NAMED["OpenAI"] else Chat()
        self._api = openai.AsyncOpenAI(
            # Given no key, the package would take one from the environment, whatever the endpoint.
            api_key="unused",
            base_url=model.endpoint,
            timeout=openai.Timeout(terms.timeout, connect=min(terms.timeout, 10)),
            max_retries=terms.retries,
            http_client=openai.DefaultAsyncHttpxClient(
                follow_redirects=False,
                trust_env=not is_local(model.endpoint),
                event_hooks={"request": [self._set_credentials], "response": [_mark_rate_limit]},
            ),
        )

    async def close(self) -> None:
        await self._api.close()

    @property
    def halt(self) -> str:
        """Why nothing more may be sent, if that is so."""
        cap = self.terms.spend
        reached = cap is not None and self.spending.known >= cap
        return self.failure or (f"The spending cap of {dollars(cap or 0)} was reached." if reached else "")

    async def ask(self, messages: list[Message], account: Account, tokens: int, **tools: Any) -> Reply:
        """The package retries rate limits, server errors and time-outs; an unusable 200 is retried here."""
        for retry in range(self.terms.retries + 1):
            await asyncio.sleep(retry and _FIRST_WAIT * 2 ** min(retry - 1, 4))
            if self.halt:
                raise Refused(self.halt)
            completion = await self._post(messages, tokens, tools)
            reply = completion.reply
            if reply or completion.usage:
                self._book(completion, account)
            if reply:
                self._answered, self._failures = True, 0
                return reply
            problem = completion.problem
            if problem and isinstance(problem.code, int) and problem.code in range(400, 405):
                raise self._from_status(problem.code, problem.message)
            if problem and _FILTERED.search(str(problem.code)):
                raise self._from_status(200, problem.message, str(problem.code))
        raise self._outage(f"The endpoint sent no usable reply. {problem.message[:300] if problem else ''}")

    async def _post(self, messages: list[Message], tokens: int, tools: dict[str, Any]) -> Completion:
        speaks, terms = self.speaks, self.terms
        try:
            # The package's time-out is between bytes, and some endpoints send spaces while they wait.
            async with asyncio.timeout((terms.retries + 1) * terms.timeout + terms.retries * _LONGEST_WAIT):
                text = await speaks.send(self._api, self.model, messages, tokens, tools)
        except (openai.APITimeoutError, TimeoutError):
            raise self._outage(f"The endpoint did not answer in {terms.timeout:g} seconds.") from None
        except openai.APIConnectionError:
            unreached = f"{host_of(self.model.endpoint)} could not be reached."
            if self._answered:
                raise self._outage(unreached) from None
            raise self._refusal(f"{unreached} Check the address, and that the server is running.") from None
        except openai.APIStatusError as error:
            if other := _asked_for_instead(speaks, error):
                self.speaks = other
                return await self._post(messages, tokens, tools)
            said = self._scrubbed(_words_of(error.body))
            raise self._from_status(error.status_code, said, f"{error.code} {error.type}") from None
        if len(text) > _LARGEST_REPLY:
            return Completion(error="It was too large.")
        try:
            return speaks.read(self._scrubbed(text))
        except (ValueError, RecursionError):
            return Completion(error="It was not in the API's form.")

    async def _set_credentials(self, request: Any) -> None:
        """The package adds headers from OpenAI's variables, which are not another endpoint's to see."""
        if self.model.endpoint != NAMED["OpenAI"]:
            for name in [name for name in request.headers if not name.startswith(_OWN_HEADERS)]:
                del request.headers[name]
        if self._key:
            request.headers["Authorization"] = f"Bearer {self._key.secret}"

    def _scrubbed(self, text: str) -> str:
        """Some servers quote the key back. One of a few letters is a placeholder, and may be a word."""
        secret = self._key.secret if self._key else ""
        if len(secret) < 8:
            return text
        return text.replace(secret, "[API key]").replace(secret.replace("/", "\\/"), "[API key]")

    def _book(self, completion: Completion, account: Account) -> None:
        used = completion.used(self.terms.prices)
        account.entries.append(used)
        self.spending.add(used)
        if used.cost is not None:
            billed = completion.usage and completion.usage.billed is not None
            account.cost_sources.add("As billed" if billed else "From the prices given")
        elif self.terms.spend is not None:
            remedy = "Remove the cap." if self.terms.prices else "Give the prices, or remove the cap."
            self.failure = f"The spending cap cannot be kept, since a reply's cost is unknown. {remedy}"

    def _from_status(self, status: int, said: str, code: str = "") -> Ended:
        detail = f"The endpoint answered {status}: {said[:300]}".removesuffix(": ")
        if status == 402 or _NO_CREDIT.search(code):
            self.failure = f"The account's credit is used up. {detail}"
            return Ended(Ending.NOT_COMPLETED, self.failure)
        if status in (408, 409, 429) or status >= 500:
            return self._outage(detail)
        if status == 413 or _TOO_LONG.search(f"{code} {said}"):
            # Until something has fitted, the cause may be the cap on reply tokens, and not the item.
            return Ended(Ending.LIMIT, detail) if self._answered else self._outage(detail)
        if _FILTERED.search(f"{code} {said}"):
            return Ended(Ending.ERROR, detail)
        if status == 403 and self._key:
            return self._refusal(detail)
        if status in (401, 403):
            held = f"the API key from {self._key.source}" if self._key else "a request with no API key"
            hint = "" if self._key else " A key goes only to the endpoint that it was given for."
            return self._refusal(f"{host_of(self.model.endpoint)} refused {held} (status {status}).{hint}")
        return self._outage(detail) if self._answered else self._refusal(detail)

    def _refusal(self, detail: str) -> Refused:
        self.failure = detail
        return Refused(detail)

    def _outage(self, detail: str) -> Ended:
        self._failures += 1
        if self._failures >= _FAILURES_IN_A_ROW:
            self.failure = f"{self._failures} requests in a row failed. {detail.strip()}"
        return Ended(Ending.NOT_COMPLETED, detail.strip())


def _words_of(body: object) -> str:
    said = body.get("message") or body.get("detail") or body if isinstance(body, dict) else body
    return " ".join("".join(c if c.isprintable() else " " for c in str(said or "")[:5000]).split())


def _asked_for_instead(speaks: Chat | Responses, error: openai.APIStatusError) -> Chat | Responses | None:
    """OpenAI's models, served from another address, say how they want to be asked."""
    if error.status_code != 400 or not isinstance(speaks, Chat):
        return None
    if "/v1/responses" in _words_of(error.body):
        return Responses()
    if speaks == Chat() and (error.code, error.param) == ("unsupported_parameter", speaks.cap_name):
        return Chat("max_completion_tokens")
    return None


async def _mark_rate_limit(response: Any) -> None:
    """OpenRouter answers 402 with Retry-After when requests under way have reserved the credit."""
    if response.status_code == 402 and "retry-after" in response.headers:
        response.status_code = 429
