"""Writes a report in the format that its file's name asks for."""

from pathlib import Path

import msgspec

from reviewer_app.analysis.report.contents import compile_report
from reviewer_app.analysis.results.level import ServiceLevel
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
    with written_whole(path) as staged:
        if suffix == ".xlsx":
            from reviewer_app.analysis.report.as_xlsx import write_xlsx

            write_xlsx(report, staged, progress)
        elif suffix == ".json":
            from reviewer_app.analysis.report.as_json import as_json

            staged.write_bytes(msgspec.json.encode(as_json(report, attempts=True)))
        else:
            from reviewer_app.analysis.report.as_html import as_html

            staged.write_text(as_html(report), encoding="utf-8")
