"""Opens the working that a sitter handed in."""

from data_store.home import home
from reviewer_app.window.files import open_outside
from task_packs.files.whole import unused, written_whole
from task_packs.model.attempts import Attempt
from task_packs.model.errors import UserError
from task_packs.model.identity import digest


def open_working(attempt: Attempt, name: str) -> None:
    """A copy, so that the attempt stays as it was submitted."""
    # The name comes from another person's computer: it decides neither the place nor the program.
    if not name.lower().endswith(".xlsx"):
        raise UserError(f"“{name}” is not an Excel workbook, so Fairmark will not open it.")
    path = unused(home() / "workings" / f"Working {digest(attempt.id, name)[:8]}.xlsx")
    with written_whole(path) as staged:
        staged.write_bytes(attempt.files[name])
    open_outside(path)
