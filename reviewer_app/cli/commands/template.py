from pathlib import Path
from typing import Annotated

import typer


def command(out: Annotated[Path, typer.Argument(metavar="OUT.xlsx", help="The workbook to write.")]) -> None:
    """Write a workbook to fill in with your own items."""
    from task_packs.importers.spreadsheets.template import write_template
    from task_packs.model.errors import UserError

    if out.suffix.lower() != ".xlsx":
        raise UserError(f"A workbook's name ends in .xlsx, and {out.name} does not.")
    if out.exists():
        raise UserError(f"{out} is already there, and may hold your items. Choose another name.")
    write_template(out)
    print(f"Wrote {out}")
