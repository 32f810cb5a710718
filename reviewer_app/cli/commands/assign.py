from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from reviewer_app.cli.output import WorkspacePath, printable, progress_bar, warn

_PERSON = 'A name, or "Name; credential; practice areas; hours". Repeat it, or list several names after it.'


class Work(StrEnum):
    REVIEW = "review"
    SITTING = "sitting"


class Pick(StrEnum):
    SPREAD = "spread"
    RANDOM = "random"
    QUEUE = "queue"


def command(
    path: WorkspacePath,
    work: Annotated[Work, typer.Argument(metavar="review|sitting")],
    out: Annotated[Path, typer.Argument(metavar="OUT_DIR", help="The folder for the packets.")],
    person: Annotated[list[str], typer.Option(metavar="NAME", help=_PERSON)],
    more: Annotated[list[str] | None, typer.Argument(metavar="[NAME]...", hidden=True)] = None,
    count: Annotated[
        int | None, typer.Option(min=1, help="Items each; by default, to fill their hours.")
    ] = None,
    overlap: Annotated[int, typer.Option(min=1, help="People for each item.")] = 1,
    pick: Annotated[
        Pick, typer.Option(help="Evenly over the tasks, at random, or most suspect first.")
    ] = Pick.SPREAD,
    task: Annotated[
        list[str] | None, typer.Option(metavar="ID", help="Only this task; may be repeated.")
    ] = None,
    tier: Annotated[
        list[int] | None, typer.Option(metavar="N", help="Only this tier; may be repeated.")
    ] = None,
    credential: Annotated[
        list[str] | None, typer.Option(help="Only for its holders; may be repeated.")
    ] = None,
    blind: Annotated[bool, typer.Option("--blind", help="Hide each key until its item is judged.")] = False,
    plan: Annotated[str, typer.Option(metavar="NAME", help="The baseline that sittings come from.")] = "",
    message: Annotated[str, typer.Option(help="Shown when the packet is opened.")] = "",
    seed: Annotated[int | None, typer.Option(min=0, max=2**63 - 1, help="For the choice of items.")] = None,
) -> None:
    """Write one packet of reviews or sittings for each person."""
    from data_store.backups.making import back_up_or_warn
    from data_store.panel import terms
    from data_store.panel.seating import plan_named
    from data_store.panel.typed import typed_members
    from data_store.profile import acting_person
    from data_store.sittings.dealing import new_seed
    from data_store.workspace import Workspace
    from reviewer_app.panel.work import hand_out
    from reviewer_app.runs.choice import spelt
    from reviewer_app.upkeep import upkeep

    with Workspace(path) as workspace:
        asked = terms.Terms(
            work="review" if work is Work.REVIEW else "sitting",
            people=typed_members(workspace, [*person, *(more or ())]),
            count=count or 0,
            overlap=overlap,
            pick=terms.Pick(pick),
            seed=new_seed() if seed is None else seed,
            tasks=spelt("task", task or (), set(workspace.column("SELECT DISTINCT task FROM item"))),
            tiers=tuple(tier or ()),
            credentials=tuple(credential or ()),
            blind=blind,
            plan=plan_named(workspace, plan, filtered=bool(task or tier or credential or overlap > 1))
            if work is Work.SITTING
            else "",
            message=message,
        )
    with progress_bar() as progress:
        if pick is Pick.QUEUE:
            upkeep(path, progress)
        sent = hand_out(path, acting_person(), asked, out, progress)
    for line in sent.lines:
        print(printable(line))
    for warning in sent.warnings:
        warn(warning)
    back_up_or_warn(path, warn)
