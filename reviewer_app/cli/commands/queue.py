from typing import Annotated

import typer

from reviewer_app.cli.output import AsJson, WorkspacePath, print_json, print_table, progress_bar

_SHOWN = 40


def command(
    path: WorkspacePath,
    limit: Annotated[
        int | None, typer.Option(min=1, help=f"How many to list. By default {_SHOWN}, or all with --json.")
    ] = None,
    random: Annotated[bool, typer.Option("--random", help="List the seeded random sample instead.")] = False,
    seed: Annotated[int, typer.Option(help="Of the random sample.")] = 1,
    as_json: AsJson = False,
) -> None:
    """List the items, most suspect first, with the reasons."""
    from data_store.results.suspicion import suspicions
    from data_store.review.queue import Order, Query, queue
    from data_store.workspace import Workspace
    from reviewer_app.analysis.queue.refresh import refresh_queue

    with Workspace(path) as workspace, progress_bar() as progress:
        refresh_queue(workspace, progress)
        order = queue(workspace, Query(order=Order.RANDOM if random else Order.SUSPECT, seed=seed))
        lines = suspicions(workspace)
    if as_json:
        print_json([lines[n] for n in order[:limit]])
        return
    shown = [lines[n] for n in order[: limit or _SHOWN]]
    print_table(
        ("Item", "Task", "Reasons"),
        ((line["instance"], line["task"], "; ".join(line["reasons"])) for line in shown),
    )
    if len(shown) < len(order):
        print(f"{len(shown):,} of {len(order):,} items. --limit shows more.")
