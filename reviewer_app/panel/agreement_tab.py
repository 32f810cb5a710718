"""How far reviewers agree with each other, and with each scorer."""

from reviewer_app.panel.reading import has_ratings
from reviewer_app.panel.tab import Tab
from reviewer_app.window.context import Context
from reviewer_app.window.jobs import Job
from reviewer_app.window.reader import Reader
from widgets.listing import Shown
from widgets.parts import column, label

_HEADINGS = (
    "Between",
    "Task",
    "Agreement",
    "95% interval",
    "Krippendorff's alpha",
    "95% interval",
    "Rated",
    "",
)
_ABOUT = (
    "Alpha is 1 for full agreement and 0 for what chance would give. With a scorer, what is rated is the "
    "attempt: a reviewer differs by overriding its verdict, and agrees by judging the item sound with the "
    "verdict on show. Few check every attempt, so read those figures as upper bounds."
)


class AgreementTab(Tab):
    def __init__(self, context: Context, reader: Reader) -> None:
        super().__init__(context, reader, "Agreement", _HEADINGS)
        self._job: Job | None = None
        self.working = label(role="strong")
        content = column(label(_ABOUT, "muted", wrap=True), self.working, self.listing, spacing=8)
        advice = "Hand out reviews with two or more people an item, and import what comes back."
        self.lay_out(content, "No item has two reviews yet", advice)

    def refresh(self) -> None:
        self.reader.ask(has_ratings, done=self._measure)

    def _measure(self, rated: bool) -> None:
        workspace = self.context.workspace
        if self._job:
            self._job.cancel()
        if not rated:
            self._show([])
            return
        self.setCurrentIndex(1)
        self.working.setText("Measuring…")
        self.working.show()
        work = "reviewer_app.analysis.agreement:agreement"
        self._job = self.context.run_job("Measuring agreement", work, workspace.path, done=self._show)

    def _show(self, lines: list[tuple[Shown, ...]]) -> None:
        self.working.hide()
        self.fill([line[:2] for line in lines], [(*line, "") for line in lines])
