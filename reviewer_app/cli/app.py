"""Builds the command line, and turns failures into one line on standard error."""

import importlib
import sys
from contextlib import suppress
from pathlib import Path

import typer

from reviewer_app.cli.names import command_modules
from reviewer_app.error_log import in_words, logged

_HELP = """Check insurance benchmarks for language models.

`fairmark` alone opens the window. `fairmark FILE` opens a workspace, pack or trace file in it.
"""


def build() -> typer.Typer:
    app = typer.Typer(help=_HELP, add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
    for name, module in command_modules().items():
        app.command(name)(importlib.import_module(module).command)
    return app


def run_command(words: list[str]) -> None:
    try:
        build()(words, prog_name="fairmark")
    except Exception as error:
        print(f"fairmark: {in_words(error) or _damage(words) or logged(error)}", file=sys.stderr)
        sys.exit(1)


def _damage(words: list[str]) -> Exception | None:
    """Damage to the workspace can surface as any fault at all."""
    from data_store.examination import damage_in
    from data_store.workspace import is_workspace

    with suppress(OSError, StopIteration):
        return damage_in(next(filter(is_workspace, map(Path, words))))
    return None
