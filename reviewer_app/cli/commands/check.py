from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from reviewer_app.cli.output import AsJson, print_json, print_table, progress_bar

if TYPE_CHECKING:
    from task_packs.checks.run import Report


def command(
    pack: Annotated[Path, typer.Argument(metavar="PACK.zip", help="The pack to check.")],
    against: Annotated[
        list[Path] | None,
        typer.Option(metavar="OTHER.zip", help="A pack that must share no item with it; may be repeated."),
    ] = None,
    every: Annotated[bool, typer.Option("--all", help="List every result, not only failures.")] = False,
    as_json: AsJson = False,
) -> None:
    """Run the fairness and leak checks on a pack. Exits with 1 if any fails."""
    import msgspec

    from task_packs.checks.run import check_pack

    with progress_bar() as progress:
        report = check_pack(pack, against or (), progress)
    if as_json:
        print_json(msgspec.to_builtins(report))
    else:
        print_report(report, every)
    if report.failed:
        raise typer.Exit(1)


def print_report(report: "Report", every: bool) -> None:
    from collections import Counter

    from task_packs.checks.results import NAMES, Status

    listed = [result for result in report.results if every or result.status is Status.FAILED]
    if listed:
        rows = ((r.task or "All", r.tier or "", r.check, r.status.capitalize(), r.text) for r in listed)
        print_table(("Task", "Tier", "Check", "Result", "Finding"), rows)
        print()
    counts = Counter((result.check, result.status) for result in report.results)
    made = dict.fromkeys(result.check for result in report.results)
    checks = [check for check in NAMES | made if check in made]
    print_table(
        ("Check", "", *(status.capitalize() for status in Status)),
        (
            (check, NAMES.get(check, ""), *(counts[check, status] or "" for status in Status))
            for check in checks
        ),
    )
    print(f"\n{report.items:,} items. Checks failed: {report.failed or 'none'}.")
    if report.too_few_items:
        print(
            f"Checks with too few items to tell: {report.too_few_items:,}. Use 2,000 items a task and tier."
        )
    if report.unaudited:
        print(f"Checks 1 to 8 were not run on {report.unaudited:,} items: they need the task's own method.")
