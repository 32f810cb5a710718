from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from reviewer_app.cli.output import AsJson, print_json, print_table, progress_bar

if TYPE_CHECKING:
    from task_packs.checks.report import Report


def command(
    pack: Annotated[Path, typer.Argument(metavar="PACK.zip", help="The pack to check, or a workspace.")],
    against: Annotated[
        list[Path] | None,
        typer.Option(metavar="OTHER.zip", help="A pack that must share no item with it; may be repeated."),
    ] = None,
    every: Annotated[bool, typer.Option("--all", help="List every result, not only failures.")] = False,
    as_json: AsJson = False,
) -> None:
    """Run the fairness and leak checks on a pack. Exits with 1 if any fails."""
    import msgspec

    from reviewer_app.packs.checking import check_file

    with progress_bar() as progress:
        report = check_file(pack, against or (), progress)
    if as_json:
        print_json(msgspec.to_builtins(report))
    else:
        print_report(report, every)
    if report.failed:
        raise typer.Exit(1)


def print_report(report: "Report", every: bool) -> None:
    from task_packs.checks.report import HEADINGS, as_row
    from task_packs.checks.results import Status

    if listed := [result for result in report.results if every or result.status is Status.FAILED]:
        print_table(HEADINGS, map(as_row, listed))
        print()
    counted = ((check, *(count or "" for count in counts)) for check, counts in report.tally())
    print_table(("Check", *(status.capitalize() for status in Status)), counted)
    print("", report.headline, *report.caveats(), sep="\n")
