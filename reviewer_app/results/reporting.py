"""Saves a report from the window."""

from pathlib import Path

from reviewer_app.analysis.results.asking import Basis, kept_level
from reviewer_app.window.context import Context
from reviewer_app.window.files import ask_to_save, open_outside
from reviewer_app.window.messages import offer, tell

FORMATS = {".html": "Web page to read or print", ".xlsx": "Excel workbook", ".json": "JSON for programs"}


def save_report(context: Context, suffix: str) -> None:
    """On the basis that the screen shows."""
    workspace, screen = context.workspace, context.screens.get("Results")
    if not (
        path := ask_to_save(
            context.window, "Save a report", f"{workspace.path.stem} results{suffix}", FORMATS[suffix]
        )
    ):
        return

    def saved(path: Path) -> None:
        context.say(f"Saved the report as {path}")
        # A sitter is not interrupted.
        if not context.closed_because:
            box = tell(context.window, "The report is saved.", str(path))
            offer(box, "Open it", lambda: open_outside(path))
            offer(box, "Show the folder", lambda: open_outside(path.parent))

    basis, level = (screen.basis.basis, screen.form.level) if screen else (Basis(), kept_level(workspace))
    work = "reviewer_app.analysis.report.writing:report_on"
    context.run_job("Writing the report", work, workspace.path, basis, level, path, done=saved)
