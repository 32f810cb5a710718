"""Runs the checks as a job, and shows what they found."""

from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog

from data_store.benchmark.items import current_items
from reviewer_app.window.context import Context
from reviewer_app.window.files import ask_to_save
from task_packs.checks.report import HEADINGS, Report, as_row
from task_packs.checks.results import Result, Status
from task_packs.files.csv_out import csv_bytes
from task_packs.files.whole import written_whole
from task_packs.model.wording import counted, shortened
from widgets.chips import Chip, ChipBar
from widgets.listing import Listing
from widgets.parts import STRETCH, button, column, frame, label, row

_WORST_FIRST = (Status.FAILED, Status.TOO_FEW, Status.PASSED)
_NAMED = 8


def start_check(context: Context, path: Path) -> None:
    def show(report: Report) -> None:
        # Findings speak of keys, and a sitting or blind mode may have begun while the job ran.
        if context.closed_because or context.blind:
            context.say(f"{path.name}: {report.headline}")
        else:
            CheckDialog(context, path, report).open()

    context.run_job("Checking items", "reviewer_app.packs.checking:check_file", path, done=show)


class CheckDialog(QDialog):
    def __init__(self, context: Context, path: Path, report: Report) -> None:
        super().__init__(context.window)
        self.context, self.path, self.report = context, path, report
        self.setWindowTitle(f"Checks of {path.name}")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.listed: list[Result] = []
        self.chips, self.listing = ChipBar("Results to list"), Listing("Results of the checks", HEADINGS)
        self.finding = label(wrap=True)
        self.finding.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.review_button = button("Review the items at fault", self._review)
        self.chips.clicked.connect(lambda status: self.show_results(Status(status)))
        self.listing.chosen.connect(self._describe)
        self.listing.opened.connect(lambda _: self.review_button.click())
        foot = row(
            self.review_button,
            STRETCH,
            button("Save as CSV…", self._save),
            button("Close", self.accept, "primary"),
        )
        caveats = (label(caveat, "muted", wrap=True) for caveat in report.caveats())
        finding = frame(column(self.finding, margin=8), "inset")
        self.setLayout(
            column(
                label(report.headline, "title"), *caveats, self.chips, self.listing, finding, foot, margin=12
            )
        )
        self.review_button.setVisible(path == context.workspace.path)
        self.resize(1100, 600)
        self.listing.setFocus()
        self.show_results(min((result.status for result in report.results), key=_WORST_FIRST.index))

    def show_results(self, status: Status) -> None:
        of = {
            each: [result for result in self.report.results if result.status is each] for each in _WORST_FIRST
        }
        self.chips.show_chips(
            [Chip(each, f"{each.capitalize()} {len(of[each]):,}", each is status) for each in of]
        )
        self.listed = of[status]
        self.listing.show_rows([as_row(result) for result in self.listed])
        if self.listed:
            self.listing.selectRow(0)

    def _at_fault(self) -> list[str]:
        return list(dict.fromkeys(item for at in self.listing.selected() for item in self.listed[at].items))

    def _describe(self) -> None:
        selected, items = self.listing.selected(), self._at_fault()
        said = (
            shortened(self.listed[selected[0]].text, 600)
            if selected
            else "Choose a result to read it in full."
        )
        if len(items) > 1:
            names = shortened(", ".join(items[:_NAMED]), 300)
            said += f"\n{counted(len(items), 'item')}: {names}{' and more' if len(items) > _NAMED else ''}."
        self.finding.setText(said if self.listed else "No check has this result.")
        self.review_button.setEnabled(bool(items))

    def _review(self) -> None:
        names = set(self._at_fault())
        self.context.open_items(
            [n for n, name in current_items(self.context.workspace) if name in names], "Failed a check"
        )
        self.accept()

    def _save(self) -> None:
        if path := ask_to_save(self, "Save the results", f"{self.path.stem} checks.csv", "CSV for Excel"):
            results = sorted(self.report.results, key=lambda result: _WORST_FIRST.index(result.status))
            rows = ((*as_row(result), " ".join(result.items)) for result in results)
            with written_whole(path) as staged:
                staged.write_bytes(csv_bytes([(*HEADINGS, "Items at fault"), *rows]))
            self.context.say(f"Saved the results as {path}")
