from pathlib import Path
from typing import Annotated

import typer

from reviewer_app.cli.output import progress_bar


def command(
    pack: Annotated[str, typer.Argument(help="actuarial, underwriting or templates.")],
    out: Annotated[Path, typer.Argument(metavar="OUT.zip", help="The pack to write.")],
    task: Annotated[list[str] | None, typer.Option(help="Only this task; may be repeated.")] = None,
    tier: Annotated[list[int] | None, typer.Option(help="Only this tier; may be repeated.")] = None,
    count: Annotated[int, typer.Option(min=1, help="Items for each task and tier.")] = 100,
    seed: Annotated[
        int | None, typer.Option(min=0, max=2**63 - 1, help="The same seed gives the same pack.")
    ] = None,
) -> None:
    """Write a pack of the built-in tasks."""
    from task_packs.model.errors import UserError
    from task_packs.tasks.generation import generate_pack

    if out.suffix.lower() != ".zip":
        raise UserError(f"A pack's name ends in .zip, and {out.name} does not.")
    with progress_bar() as progress:
        items = generate_pack(
            out,
            pack.lower(),
            task_ids=task or (),
            tiers=tier or (),
            count=count,
            seed=seed,
            progress=progress,
        )
    print(f"Wrote {items:,} items to {out}")
