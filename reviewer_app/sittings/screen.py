"""The Sittings screen: what the user can sit on the left, and the chosen baseline on the right."""

from collections.abc import Sequence
from functools import cached_property, partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QTimer
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QComboBox, QStackedWidget, QWidget

from data_store.sittings.baseline import Baseline
from data_store.sittings.dealing import QUICK_ITEMS
from data_store.sittings.plan import plans
from data_store.sittings.states import State
from reviewer_app.sittings.reading import Overview, read_overview
from reviewer_app.window.context import Context
from reviewer_app.window.reader import Reader
from task_packs.model.errors import UserError
from task_packs.model.wording import counted, shortened
from widgets.listing import Listing
from widgets.parts import STRETCH, button, column, empty_state, frame, label, row
from widgets.theme import metrics

if TYPE_CHECKING:
    from data_store.sittings.draw import Pool
    from reviewer_app.sittings.baseline_view import BaselineView
    from reviewer_app.sittings.marking import MarkingDesk
    from reviewer_app.sittings.planner import Planner

_ABOUT = (
    "A baseline has credentialed people answer a seeded draw of items against the clock, "
    "under the models' conditions. Plan one, or try a quick sitting first."
)


class SittingsScreen(QStackedWidget):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self._listed: list[list[Baseline]] = []
        self._overview: Overview
        self._chosen, self._stale = "", True
        self.planner: Planner | None = None
        self.desk: MarkingDesk | None = None
        self.task = QComboBox(minimumContentsLength=10)
        self.task.setAccessibleName("Task for a quick sitting")
        self.task.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.quick = button("Start", self._sit_quickly, "primary")
        self._own = column()
        self._yours = frame(column(label("Waiting for you", "title"), self._own, margin=12))
        self.plans = Listing("Baselines", ("Name", "Attempts"))
        self.plans.setSelectionMode(Listing.SelectionMode.SingleSelection)
        self.plan, self.mark = button("Plan a baseline…", self.plan_baseline), button("", self._start_marking)
        self.reader = Reader(context, self)
        self._detail = QStackedWidget()
        self._detail.addWidget(
            empty_state("No baseline yet", _ABOUT, button("Plan a baseline…", self.plan_baseline))
        )
        self._holder = column(margin=12)
        self._detail.setCurrentIndex(self._detail.addWidget(frame(self._holder)))
        for unread in (self._yours, self.mark):
            unread.hide()
        self._lay_out()
        self.plans.chosen.connect(self._choose)
        context.records_changed.connect(self._changed)
        context.benchmark_changed.connect(self._changed)

    def _lay_out(self) -> None:
        about = f"{QUICK_ITEMS} items that you have not seen, against the clock. It is informal."
        start = row(self.task, self.quick)
        start.setStretch(0, 1)
        quick = column(label("Quick sitting", "title"), label(about, "muted", wrap=True), start, margin=12)
        (reading := self.reader.progress_bar("Reading the sittings")).setFixedWidth(80)
        planned = column(
            row(label("Baselines", "title"), STRETCH, reading), self.plans, self.mark, self.plan, margin=12
        )
        side = frame(column(self._yours, frame(quick), frame(planned), spacing=8), "")
        side.setFixedWidth(metrics().averageCharWidth() * 44)
        self._home = frame(row(side, self._detail, spacing=8), "")
        self.addWidget(self._home)
        self._home.setFocusProxy(self.plans)

    @cached_property
    def view(self) -> "BaselineView":
        from reviewer_app.sittings.baseline_view import BaselineView

        self._holder.addWidget(view := BaselineView(self._context))
        return view

    def showEvent(self, event: QShowEvent) -> None:
        if self._stale:
            QTimer.singleShot(0, self, self._catch_up)

    def _catch_up(self) -> None:
        """The screen, the view of a baseline and the reading each get a turn of the event loop."""
        if not self._holder.count() and plans(self._context.workspace):
            self.view.hide()
            QTimer.singleShot(0, self, self._refresh)
        else:
            self._refresh()

    def plan_baseline(self) -> None:
        if self.plan.isEnabled() and not self.planner:
            path, survey = self._context.workspace.path, "data_store.sittings.draw:survey"
            job = self._context.run_job("Finding the tasks", survey, path, done=self._open_planner)
            self.plan.setEnabled(False)
            job.ended.connect(partial(self.plan.setEnabled, True))

    def _open_planner(self, among: Sequence["Pool"]) -> None:
        from reviewer_app.sittings.planner import Planner

        if not among:
            raise UserError("No item here has a key to mark sitters against. Import a pack first.")
        self.planner = Planner(self._context, self.reader, among)
        self.planner.done.connect(self._go_home)
        self._turn_to(self.planner)

    def _start_marking(self) -> None:
        from reviewer_app.sittings.marking import MarkingDesk

        self.desk = MarkingDesk(self._context)
        self.desk.done.connect(self._go_home)
        self.desk.show_next(self._overview.to_mark)
        self._turn_to(self.desk)

    def _sit_quickly(self) -> None:
        from reviewer_app.sittings.host import sit_quickly

        sit_quickly(self._context, self.task.currentData())

    def _sit(self, sitting: str) -> None:
        from reviewer_app.sittings.host import sit

        sit(self._context, sitting)

    def _turn_to(self, page: QWidget) -> None:
        self.addWidget(page)
        self.setCurrentWidget(page)
        page.setFocus()

    def _go_home(self, plan: str = "") -> None:
        self._context.flush()
        self.setCurrentWidget(self._home)
        self.plans.setFocus()
        for page in filter(None, (self.planner, self.desk)):
            page.deleteLater()
        self.planner, self.desk, self._chosen = None, None, plan or self._chosen

    def _changed(self) -> None:
        self._stale = True
        if self.isVisible():
            self._refresh()

    def _refresh(self) -> None:
        self._stale = False
        self.reader.ask(read_overview, self._context.person.id, self._context.blind, done=self._show)

    def _show(self, overview: Overview) -> None:
        if overview.unscored:
            from data_store.sittings.marking import mark_responses

            if mark_responses(self._context.workspace):
                self._context.refresh()
                return
        self._overview, to_mark = overview, overview.to_mark
        self.mark.setText(f"Mark {counted(len(to_mark), 'free-text answer')}")
        self.mark.setVisible(bool(to_mark))
        # While a later reading is on its way, this one may still list what has just been marked.
        if self.desk and not self.reader.busy:
            self.desk.show_next(to_mark)
        self._show_tasks(overview.tasks)
        self._show_own(overview.own)
        self._show_plans(overview.baselines)

    def _show_tasks(self, tasks: list[tuple[str, str]]) -> None:
        chosen = self.task.currentData()
        self.task.clear()
        self.task.addItem("Any task", "")
        for task, title in tasks:
            self.task.addItem(shortened(f"{task} {title}", 70), task)
        self.task.setCurrentIndex(max(self.task.findData(chosen), 0))
        self.task.view().setMinimumWidth(self.task.view().sizeHintForColumn(0) + 24)

    def _show_own(self, own: list[State]) -> None:
        while taken := self._own.takeAt(0):
            if old := taken.widget():
                old.deleteLater()
        for state in own:
            words = label(f"{state.sitting.name}: {counted(len(state.to_come), 'item')}", wrap=True)
            areas = label(", ".join(sorted({slot.area for slot in state.to_come})), "muted", wrap=True)
            begin = button("Begin", partial(self._sit, state.sitting.id), "primary")
            line = row(column(words, areas, spacing=0), begin)
            line.setStretch(0, 1)
            self._own.addWidget(frame(line, ""))
        self._yours.setVisible(bool(own))

    def _show_plans(self, found: list[Baseline]) -> None:
        quick = [baseline for baseline in found if baseline.plan.informal and baseline.attempts]
        self._listed = [[baseline] for baseline in found if not baseline.plan.informal] + [quick] * bool(
            quick
        )
        self.plans.show_rows(
            [
                ("Quick sittings" if same is quick else same[0].plan.name, sum(len(b.attempts) for b in same))
                for same in self._listed
            ]
        )
        self.plans.setColumnWidth(0, metrics().averageCharWidth() * 28)
        self._detail.setCurrentIndex(bool(self._listed))
        if ids := [same[0].plan.id for same in self._listed]:
            self.plans.select(ids.index(self._chosen) if self._chosen in ids else 0)

    def _choose(self) -> None:
        for at in self.plans.selected():
            self._chosen = self._listed[at][0].plan.id
            self.view.show_baselines(self._listed[at], self._overview)
            self.view.show()
