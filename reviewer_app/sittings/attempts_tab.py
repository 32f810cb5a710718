"""People's attempts under one plan, and their exclusion."""

from collections.abc import Sequence

from PySide6.QtWidgets import QLineEdit, QWidget

from data_store.benchmark.attempts import load_attempt
from data_store.benchmark.items import load_instance
from data_store.exposure import Exposure, expose
from data_store.sittings.baseline import Baseline, Sat
from data_store.sittings.exclusions import exclude, readmit
from reviewer_app.sittings.feedback import mark_in_words
from reviewer_app.sittings.outlook import timed
from reviewer_app.sittings.workings import open_working
from reviewer_app.window.context import Context
from task_packs.model.errors import UserError
from task_packs.model.wording import counted
from widgets.listing import Listing
from widgets.parts import button, column, row


class AttemptsTab(QWidget):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self._sat: list[Sat] = []
        self.listing = Listing("Attempts", ("Sitter", "Task", "Item", "Ended", "Time", "Mark", "Standing"))
        self.reason = QLineEdit(placeholderText="Reason for excluding; it is published", maxLength=300)
        self.reason.setAccessibleName("Reason for excluding")
        self.exclude, self.readmit = button("Exclude", self._exclude), button("Readmit", self._readmit)
        self.review, self.working = button("Open in review", self._review), button("Open working", self._open)
        actions = row(self.review, self.working, self.reason, self.exclude, self.readmit)
        self.setLayout(column(self.listing, actions, spacing=8))
        self.listing.chosen.connect(self._enable)
        self.listing.opened.connect(self._review)
        self.reason.returnPressed.connect(self.exclude.click)

    def show_attempts(self, found: Sequence[Baseline], item_names: dict[int, str]) -> None:
        context, chosen = self._context, {sat.attempt for sat in self._chosen()}
        self._sat = [sat for baseline in found for sat in baseline.attempts]
        sittings = [state.sitting for baseline in found for state in baseline.sittings]
        untold = {s.id for s in sittings if s.person == context.person.id and not s.conditions.feedback}
        self.listing.show_rows(
            [
                (
                    sat.pseudonym,
                    sat.task,
                    item_names[sat.item],
                    sat.response.ending.label,
                    timed(sat.response.clock.used),
                    "Your own: not shown" if sat.sitting in untold else mark_in_words(sat),
                    _standing(sat, informal=found[0].plan.informal),
                )
                for sat in self._sat
            ],
            [at for at, sat in enumerate(self._sat) if sat.excluded],
        )
        self.listing.select(*(at for at, sat in enumerate(self._sat) if sat.attempt in chosen))

    def _chosen(self) -> list[Sat]:
        return [self._sat[at] for at in self.listing.selected()]

    def _enable(self) -> None:
        chosen = self._chosen()
        self.review.setEnabled(bool(chosen))
        self.working.setEnabled(len(chosen) == 1)
        self.exclude.setEnabled(any(not sat.by_maintainer for sat in chosen))
        self.readmit.setEnabled(any(sat.by_maintainer for sat in chosen))

    def _exclude(self) -> None:
        chosen = [sat for sat in self._chosen() if not sat.by_maintainer]
        with self._context.act(f"Exclude {counted(len(chosen), 'attempt')}") as made:
            for sat in chosen:
                exclude(made, sat.attempt, self.reason.text())
        self.reason.clear()

    def _readmit(self) -> None:
        chosen = [sat for sat in self._chosen() if sat.by_maintainer]
        with self._context.act(f"Readmit {counted(len(chosen), 'attempt')}") as made:
            for sat in chosen:
                readmit(made, sat.attempt)

    def _review(self) -> None:
        self._context.open_items(list(dict.fromkeys(sat.item for sat in self._chosen())), "Sat by people")

    def _open(self) -> None:
        [sat], workspace, person = self._chosen(), self._context.workspace, self._context.person.id
        attempt = load_attempt(workspace, sat.attempt)
        if not attempt.files:
            raise UserError("This sitter changed nothing in the spreadsheet, and attached no workbook.")
        # Someone's working shows as much as a trace does.
        expose(workspace, person, Exposure.to(load_instance(workspace, sat.item), person, "key"))
        for name in attempt.files:
            open_working(attempt, name)


def _standing(sat: Sat, *, informal: bool) -> str:
    if sat.excluded:
        return f"Excluded: {sat.excluded}"
    counts = "Informal" if informal else "Not counted" if sat.within_limit is None else "Counts"
    apart = "; reported apart, having seen a key of the task" * (sat.seen_task and not informal)
    return counts + apart + "; interrupted" * sat.interrupted
