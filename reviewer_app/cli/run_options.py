"""What `run` and `judge` share."""

import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from reviewer_app.cli.output import print_json, progress_bar, warn
from task_packs.harness.endpoints import address
from task_packs.harness.settings import Terms
from task_packs.model.errors import UserError

if TYPE_CHECKING:
    from reviewer_app.runs.summary import Summary

TERMS = Terms()

BaseUrl = Annotated[
    str,
    typer.Option(
        metavar="URL", help="openai, openrouter, or an OpenAI-compatible address. Default: $OPENAI_BASE_URL."
    ),
]
KeyVariable = Annotated[
    str,
    typer.Option("--api-key-env", metavar="NAME", help="The variable that holds this endpoint's API key."),
]
Provider = Annotated[str, typer.Option(help="The one provider that OpenRouter may use.")]
Effort = Annotated[str, typer.Option(help="Reasoning effort, such as low, medium or high.")]
Temperature = Annotated[float | None, typer.Option(min=0, max=2, help="Default: the endpoint's.")]
ReplyTokens = Annotated[int, typer.Option(min=1, help="Cap on one reply, reasoning included.")]
Tasks = Annotated[list[str] | None, typer.Option("--task", help="Only this task; may be repeated.")]
Tiers = Annotated[list[int] | None, typer.Option("--tier", help="Only this tier; may be repeated.")]
Items = Annotated[list[str] | None, typer.Option("--item", help="Only this item; may be repeated.")]
Count = Annotated[int | None, typer.Option(min=1, help="Only this many items, in a fixed random order.")]
Concurrency = Annotated[int, typer.Option(min=1, max=64, help="How many to work on at once.")]
Spend = Annotated[float | None, typer.Option(min=0, help="Stop once this many US dollars are spent.")]
Price = Annotated[float | None, typer.Option(min=0, help="US dollars for a million tokens.")]
Timeout = Annotated[float, typer.Option(min=0.1, max=86_400, help="Seconds to wait for one reply.")]
Retries = Annotated[int, typer.Option(min=0, max=20, help="Further tries after a request fails.")]


def endpoint_from(base_url: str) -> str:
    if typed := base_url or os.environ.get("OPENAI_BASE_URL"):
        return address(typed)
    raise UserError("Say where the model is served: --base-url openai, openrouter, or an address.")


def finish(path: Path, summary: "Summary", as_json: bool) -> None:
    from reviewer_app.upkeep import upkeep

    if as_json:
        print_json(summary.as_json())
        for warning in summary.warnings:
            warn(warning)
    else:
        print("\n".join(summary.lines()))
    if summary.stopped:
        print(f"fairmark: {summary.stopped}", file=sys.stderr)
    with progress_bar() as progress:
        upkeep(path, progress)
    raise typer.Exit(summary.failed)
