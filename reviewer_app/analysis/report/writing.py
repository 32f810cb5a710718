"""Writes a report in the format that its file's name asks for."""

from pathlib import Path

import msgspec

from data_store.workspace import Workspace
from reviewer_app.analysis.facts import read_facts
from reviewer_app.analysis.report.as_html import as_html
from reviewer_app.analysis.report.as_json import as_json
from reviewer_app.analysis.report.as_xlsx import write_xlsx
from reviewer_app.analysis.report.contents import compile_report
from reviewer_app.analysis.results.asking import Basis, ServiceLevel
from reviewer_app.analysis.results.selection import Selection
from task_packs.files.whole import written_whole
from task_packs.model.errors import UserError
from task_packs.model.progress import Progress, quiet


def write_report(selection: Selection, level: ServiceLevel, path: Path, progress: Progress = quiet) -> None:
    suffix = path.suffix.lower()
    if suffix not in (".html", ".htm", ".xlsx", ".json"):
        raise UserError(f"{path.name}: a report's name must end in .html, .xlsx or .json.")
    if path.resolve() == selection.facts.path:
        raise UserError(f"{path.name} is the workspace itself. Choose another name for the report.")
    report = compile_report(selection, level, progress)
    progress("Writing the report", 0, 0)
    if suffix == ".xlsx":
        write_xlsx(report, path, progress)
        return
    content = (
        msgspec.json.encode(as_json(report, attempts=True)) if suffix == ".json" else as_html(report).encode()
    )
    with written_whole(path) as staged:
        staged.write_bytes(content)


def report_on(
    source: Path, basis: Basis, level: ServiceLevel, path: Path, progress: Progress = quiet
) -> Path:
    """For a background job, which is handed the workspace's path."""
    with Workspace(source) as workspace:
        write_report(Selection(read_facts(workspace), basis), level, path, progress)
    return path
