"""A run: one model and harness on many items."""

import asyncio
import time
import uuid
from collections import Counter
from collections.abc import Callable, Iterable
from contextlib import ExitStack, closing, suppress
from datetime import UTC, datetime

from task_packs.environments.registry import toolbox_for
from task_packs.environments.toolbox import Toolbox
from task_packs.harness.client import Client, Ended, Refused
from task_packs.harness.conversation import Conversation
from task_packs.harness.endpoints import ApiKey
from task_packs.harness.exhibit_files import exhibit_files
from task_packs.harness.pool import work_through
from task_packs.harness.python.sandbox import Sandbox, Session
from task_packs.harness.python.tool import python_toolbox
from task_packs.harness.settings import RETRIED, Delivery, Harness, Model, Terms, attempt_id, taker_for
from task_packs.model.attempts import Attempt, Ending
from task_packs.model.errors import UserError
from task_packs.model.forms import Answer
from task_packs.model.identity import AttemptId
from task_packs.model.instances import Instance
from task_packs.model.progress import Progress, quiet

Keep = Callable[[Instance, Attempt], None]


class Run:
    """Its counts stand after it has been cancelled or has failed."""

    def __init__(self, model: Model, harness: Harness, terms: Terms, key: ApiKey | None) -> None:
        self.client, self._harness = Client(model, terms, key), harness
        self._taker = taker_for(model, harness)
        self._sandbox: Sandbox | None = None
        self._proved = asyncio.Lock()
        self.endings: Counter[Ending] = Counter()
        self.passed_over = 0
        """Attempts not made, since their items need tools that this run cannot offer."""

    def make(
        self, wanted: Iterable[tuple[Instance, int]], total: int, keep: Keep, progress: Progress = quiet
    ) -> None:
        """An attempt for each instance and repeat, handed to `keep` as it ends."""

        def report() -> None:
            done = self.endings.total() + self.passed_over
            progress(f"Running {self._taker.name} ({self.client.spending})", done, total)

        try:
            asyncio.run(work_through(self.client, wanted, lambda job: self._attempt(*job, keep), report))
        finally:
            if self._sandbox:
                self._sandbox.close()

    async def _attempt(self, instance: Instance, epoch: int, keep: Keep) -> None:
        desk = None
        if self._harness.delivery is not Delivery.NONE:
            with suppress(UserError):
                desk = toolbox_for(instance)
        if instance.environment and desk is None:
            self.passed_over += 1
            return
        with ExitStack() as held:
            toolbox = desk or await self._python(instance, held)
            talk = Conversation(self.client, self._harness, instance, toolbox)
            begun, started = datetime.now(UTC), time.monotonic()

            def record(answer: Answer, ending: Ending, detail: str = "") -> None:
                attempt = Attempt(
                    id=self._id(instance, epoch, ending),
                    taker=self._taker,
                    answer=answer,
                    steps=tuple(talk.steps),
                    ending=ending,
                    ending_detail=detail,
                    usage=talk.account.total(time.monotonic() - started),
                    epoch=epoch,
                    metadata=self._metadata(talk, begun),
                )
                keep(instance, attempt)
                self.endings[ending] += 1

            try:
                answer = await talk.answer()
            except Ended as ended:
                if talk.account.entries or not isinstance(ended, Refused):
                    record({}, ended.ending, str(ended))
            except BaseException:
                # What has been paid for stays on the record.
                if talk.account.entries:
                    record({}, Ending.CANCELLED, "The run was stopped.")
                raise
            else:
                record(answer, Ending.FINISHED)

    async def _python(self, instance: Instance, held: ExitStack) -> Toolbox | None:
        if not self._harness.has_python:
            return None
        async with self._proved:
            if self._sandbox is None:
                # Shown to work before the first request, so that a refusal costs nothing.
                self._sandbox = Sandbox()
                with closing(Session(self._sandbox, {})) as trial:
                    await asyncio.to_thread(trial.run, "")
        session = held.enter_context(closing(Session(self._sandbox, exhibit_files(instance))))
        return python_toolbox(session.run, self._sandbox.limits)

    def _id(self, instance: Instance, epoch: int, ending: Ending) -> AttemptId:
        """An attempt that will be tried again leaves the usual id free."""
        if ending in RETRIED:
            return AttemptId(uuid.uuid4().hex)
        return attempt_id(self._taker.id, instance.item_id, epoch)

    def _metadata(self, talk: Conversation, begun: datetime) -> dict[str, str]:
        terms = self.client.terms
        prices = (
            terms.prices and f"${terms.prices.input:g} in, ${terms.prices.output:g} out, a million tokens"
        )
        recorded = {
            "Started": begun.isoformat(timespec="seconds"),
            "Served by": "; ".join(sorted(filter(None, talk.served_by))),
            "API": self.client.speaks.name,
            "Rounds used": str(talk.rounds),
            "Cost": "; ".join(sorted(talk.account.cost_sources)),
            "Prices": prices,
            "Spending cap": terms.spend and f"${terms.spend:g}",
            "Concurrency": str(terms.concurrency),
            "Time-out": f"{terms.timeout:g} seconds",
            "Retries": str(terms.retries),
        }
        return {name: str(value) for name, value in recorded.items() if value}
