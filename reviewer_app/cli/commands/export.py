from pathlib import Path
from typing import Annotated

import typer

from reviewer_app.cli.output import WorkspacePath, progress_bar

_OUT = "The file to write: .xlsx, .csv, .jsonl, .html or .md; or .zip for the flagged items as a pack."


def command(
    path: WorkspacePath,
    out: Annotated[Path, typer.Argument(help=_OUT)],
    pack: Annotated[Path | None, typer.Option(help="Also write the flagged items to this pack.")] = None,
    new: Annotated[bool, typer.Option("--new", help="Only what is new since it was last exported.")] = False,
    pseudonymous: Annotated[bool, typer.Option("--pseudonymous", help="Leave people's names out.")] = False,
    keys: Annotated[bool, typer.Option(help="Without keys, an export can be posted in public.")] = True,
) -> None:
    """Export the flags, in the format that the suffix names."""
    from reviewer_app.exports.gathering import Options
    from reviewer_app.exports.writing import export_flags

    with progress_bar() as progress:
        print(export_flags(path, out, Options(None, new, pseudonymous, keys), pack, progress))
