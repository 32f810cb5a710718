import sys
from pathlib import Path
from typing import Annotated

import typer

from reviewer_app.cli.output import WorkspacePath, progress_bar


def command(
    path: WorkspacePath,
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", help="Packs, trace files or folders.")],
) -> None:
    """Add packs and traces to a workspace, creating it if needed."""
    from reviewer_app.importing.paths import import_paths
    from reviewer_app.upkeep import upkeep

    existed = path.exists()
    with progress_bar() as progress:
        imported = import_paths(path, files, progress)
        if imported.added:
            upkeep(path, progress)
        elif not existed:
            path.unlink()
    for line in imported.lines():
        print(line)
    for failure in imported.failures:
        print(f"fairmark: {failure}", file=sys.stderr)
    raise typer.Exit(1 if imported.failures else 0)
