"""What commands print: JSON, tables and progress."""

import json
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer

from task_packs.model.progress import Progress, quiet

AsJson = Annotated[bool, typer.Option("--json", help="Print only JSON.")]
WorkspacePath = Annotated[Path, typer.Argument(metavar="WORKSPACE", help="The workspace file.")]


def print_json(value: object) -> None:
    print(json.dumps(value, indent=1))


def printable(line: str) -> str:
    """Messages quote the files, whose text must not reach the terminal as escape codes."""
    return "".join(character if character.isprintable() else " " for character in line)


def warn(line: str) -> None:
    print(f"Warning: {printable(line)}", file=sys.stderr)


def print_table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    from rich.console import Console
    from rich.table import Column, Table
    from rich.text import Text

    table = Table(*(Column(heading, overflow="fold") for heading in headings), box=None, pad_edge=False)
    for row in rows:
        # Models' text must reach the terminal as text, never as markup or escape codes.
        table.add_row(*(Text(printable(str(cell))) for cell in row))
    Console(width=None if sys.stdout.isatty() else 200).print(table)


@contextmanager
def progress_bar() -> Iterator[Progress]:
    """Drawn on standard error, and only for a person at a terminal."""
    if not sys.stderr.isatty():
        yield quiet
        return
    from rich.console import Console
    from rich.markup import escape
    from rich.progress import Progress as Bar

    with Bar(console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task("", total=None)
        yield lambda label, done, total: bar.update(
            task, description=escape(label), completed=done, total=total or None
        )
