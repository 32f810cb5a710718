import glob
import sys
from pathlib import Path
from typing import Annotated

import typer

from reviewer_app.cli.output import WorkspacePath, printable, progress_bar, warn


def command(
    path: WorkspacePath,
    files: Annotated[
        list[Path],
        typer.Argument(metavar="FILE...", help="Packs, spreadsheets, traces, returned packets or folders."),
    ],
    column: Annotated[
        list[str] | None,
        typer.Option(
            metavar="HEADING=ROLE", help="What a column holds, as in Ask=question; may be repeated."
        ),
    ] = None,
    decimal_mark: Annotated[
        str, typer.Option(metavar="point|comma", help="Where a spreadsheet's figures leave it in doubt.")
    ] = "",
    exhibit: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="A sheet or file that every item shows; may be repeated."),
    ] = None,
    benchmark: Annotated[
        str, typer.Option(metavar="NAME", help="Names a spreadsheet's items; by default, its file does.")
    ] = "",
) -> None:
    """Add packs, spreadsheets, traces and returned packets to a workspace, creating it if needed."""
    from reviewer_app.importing.paths import files_in, import_paths
    from reviewer_app.upkeep import upkeep
    from task_packs.importers.opening import is_spreadsheet
    from task_packs.importers.spreadsheets.listings import Layout

    layout = Layout.typed(column or (), decimal_mark, benchmark, exhibit or ())
    files = [each for file in files for each in _matching(file)]
    existed = path.exists()
    with progress_bar() as progress:
        imported = import_paths(path, files, progress, layout)
        if imported.added or imported.merged:
            upkeep(path, progress)
        elif not existed:
            path.unlink()
    if imported.merged:
        from data_store.backups.making import back_up_or_warn

        back_up_or_warn(path, warn)
    for line in imported.lines():
        print(printable(line))
    for failure in imported.failures:
        print(f"fairmark: {printable(failure)}", file=sys.stderr)
    if imported.failures and any(is_spreadsheet(file.path) for file in files_in(files)):
        print("--column and --decimal-mark say how to read a spreadsheet; see --help.", file=sys.stderr)
    raise typer.Exit(1 if imported.failures else 0)


def _matching(file: Path) -> list[Path]:
    """Windows' shells leave *.jsonl to the program."""
    found = [] if file.exists() else sorted(glob.glob(str(file)))  # noqa: PTH207
    return [*map(Path, found)] or [file]
