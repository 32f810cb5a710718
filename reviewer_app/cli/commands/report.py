from pathlib import Path
from typing import Annotated

import typer

from reviewer_app.cli.output import AsJson, WorkspacePath, print_json, print_table, progress_bar

_Share = float | None


def command(
    path: WorkspacePath,
    out: Annotated[Path | None, typer.Argument(help="A file to write: .html, .xlsx or .json.")] = None,
    pack: Annotated[str | None, typer.Option(help="Only this pack or benchmark.")] = None,
    task: Annotated[str | None, typer.Option(help="Only this task.")] = None,
    tier: Annotated[int | None, typer.Option(help="Only this tier.")] = None,
    flagged: Annotated[
        bool, typer.Option("--with-flagged/--without-flagged", help="Count flagged items.")
    ] = True,
    overrides: Annotated[
        bool, typer.Option("--with-overrides/--without-overrides", help="Use reviewers' verdicts.")
    ] = True,
    accuracy: Annotated[
        _Share, typer.Option(min=0, max=100, help="Service level: least accuracy, %.")
    ] = None,
    completion: Annotated[
        _Share, typer.Option(min=0, max=100, help="Service level: least completion, %.")
    ] = None,
    cost: Annotated[
        float | None, typer.Option(min=0, help="Service level: most $ per correct answer.")
    ] = None,
    seconds: Annotated[float | None, typer.Option(min=0, help="Service level: longest median time.")] = None,
    as_json: AsJson = False,
) -> None:
    """Show the results, or write them as a report."""
    from data_store.workspace import Workspace
    from reviewer_app.analysis.report import as_json as document
    from reviewer_app.analysis.report.contents import compile_report, select
    from reviewer_app.analysis.report.writing import write_report
    from reviewer_app.analysis.results.accuracy import by_taker
    from reviewer_app.analysis.results.asking import Basis, ServiceLevel, kept_level
    from reviewer_app.analysis.results.service import service
    from widgets.charts.blocks import Sheet

    floors = (None if percent is None else percent / 100 for percent in (accuracy, completion))
    level = ServiceLevel(next(floors), next(floors), cost, seconds)
    with Workspace(path) as workspace, progress_bar() as progress:
        selection = select(workspace, Basis(pack, task, tier, flagged, overrides))
        level = kept_level(workspace) if level == ServiceLevel() else level
        if out:
            write_report(selection, level, out, progress)
        if as_json:
            print_json(document.as_json(compile_report(selection, level, progress), attempts=False))
            return
    if out:
        print(f"Wrote {out}.")
    elif not selection.takers:
        print("No model has attempted these items. Add attempts with `fairmark import` or `fairmark run`.")
    else:
        rows = by_taker(selection).rows
        print_table(
            ("Taker", "Accuracy", "95%", "Correct", "Finished", "Of all", "$/correct", "Median"),
            (
                (*labels, a.text, a.interval, a.counts, *(s.text for s in rest[:4]))
                for labels, (a, *rest) in ((r.labels, r.stats) for r in rows)
            ),
        )
        if isinstance(met := next(service(selection, level)), Sheet):
            print()
            print_table(
                (*met.labels, *met.columns), ((*row.labels, *(s.text for s in row.stats)) for row in met.rows)
            )
        print(f"\n{selection.basis.words} Name a file ending in .html, .xlsx or .json for the whole report.")
