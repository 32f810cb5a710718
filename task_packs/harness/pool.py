"""Works through many requests at once, and stops promptly when told to."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from task_packs.harness.client import Client

_Job = TypeVar("_Job")
_REPORT_SECONDS = 0.1


async def work_through(
    client: Client, jobs: Iterable[_Job], do: Callable[[_Job], Awaitable[None]], report: Callable[[], None]
) -> None:
    """`report` is called several times a second. If it raises, whatever is under way is cancelled."""
    asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(client.terms.concurrency))
    waiting = iter(jobs)

    async def worker() -> None:
        for job in waiting:
            if client.halt:
                return
            await do(job)

    workers = [asyncio.create_task(worker()) for _ in range(client.terms.concurrency)]
    try:
        while not all(task.done() for task in workers):
            report()
            done, _ = await asyncio.wait(
                workers, timeout=_REPORT_SECONDS, return_when=asyncio.FIRST_EXCEPTION
            )
            for task in done:
                task.result()
    finally:
        for task in workers:
            task.cancel()
        await asyncio.gather(*workers, return_exceptions=True)
        await client.close()
