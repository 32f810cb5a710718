"""One baseline: how far it has got, who is sitting it, and what was fixed beforehand."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QEvent, QTimer
from PySide6.QtWidgets import QMenu, QStackedWidget, QWidget

from data_store.people import Person
from data_store.records.record import PersonId
from data_store.sittings.baseline import Baseline
from data_store.sittings.conditions import listed
from data_store.sittings.coverage import Coverage
from data_store.sittings.dealing import deal, release
from data_store.sittings.draw import export_draw
from data_store.sittings.outlook import Rival
from data_store.sittings.plan import Plan, discard
from data_store.sittings.states import State
from reviewer_app.sittings.attempts_tab import AttemptsTab
from reviewer_app.sittings.outlook import Figure, hours_in_words, margin_in_words, terms_html, timed
from reviewer_app.sittings.reading import Overview
from reviewer_app.window.context import Context
from reviewer_app.window.files import ask_to_save
from task_packs.model.wording import counted
from widgets.chips import Chip, ChipBar
from widgets.listing import Listing
from widgets.markup import Page
from widgets.parts import STRETCH, OneLine, button, column, frame, row, unmarked
from widgets.theme import metrics

_COVERAGE = (
    "Task",
    "Practice area",
    "Wanted",
    "Answered",
    "Out",
    "To give out",
    "Excluded",
    "Minutes",
    "",
)
_SITTINGS = ("Person", "Pseudonym", "Given out", "State", "Done", "Time", "Tools declared", "Note")


class BaselineView(QWidget):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self._found: Sequence[Baseline] = ()
        self._states: list[State] = []
        self._rivals: list[Rival] = []
        self._tab = "Progress"
        self.title = OneLine(role="title")
        self.sit = button("Sit this baseline  ▾")
        self.hand_out = button("Hand out…", self._hand_out, "primary")
        self._areas = QMenu(self)
        self.sit.setMenu(self._areas)
        self.export = button("Export the draw…", self._export)
        self.discard = button("Discard", self._discard)
        self.answered, self.excluded = Figure("answers in"), Figure("excluded")
        self.hours, self.margin = (
            Figure("of sitters' time, planned"),
            Figure("margin of error, when complete"),
        )
        figures = row(self.answered, self.excluded, self.hours, self.margin, STRETCH, spacing=36, margin=12)
        self._figures = frame(figures, "inset")
        self.coverage, self.sittings = Listing("Progress", _COVERAGE), Listing("Sittings", _SITTINGS)
        self.release = button("End, and give its items to others", self._release)
        self.attempts = AttemptsTab(context)
        self.terms = Page("Plan")
        self.terms.setMaximumWidth(metrics().height() * 60)
        (terms := row(self.terms, STRETCH)).setStretch(0, 100)
        self._pages: dict[str, QWidget] = {
            "Progress": self.coverage,
            "Sittings": frame(column(self.sittings, row(self.release, STRETCH), spacing=8), ""),
            "Attempts": self.attempts,
            "Plan": frame(terms, ""),
        }
        self.tabs, self._stack = ChipBar("Views"), QStackedWidget()
        for page in self._pages.values():
            self._stack.addWidget(page)
        top = row(self.title, STRETCH, self.discard, self.export, self.sit, self.hand_out)
        self.setLayout(column(top, self._figures, self.tabs, self._stack, spacing=10))
        self.tabs.clicked.connect(self.show_tab)
        self.sittings.chosen.connect(lambda: self.release.setEnabled(bool(self._unfinished())))

    @property
    def _plan(self) -> Plan:
        return self._found[0].plan

    def show_baselines(self, found: Sequence[Baseline], overview: Overview) -> None:
        """One baseline, or all the quick sittings together."""
        self._found, self._states = found, [state for baseline in found for state in baseline.sittings]
        formal = not self._plan.informal
        self.title.setText(self._plan.name if formal else "Quick sittings: informal, and in no baseline")
        for part in (self.sit, self.hand_out, self.export, self._figures):
            part.setVisible(formal)
        self.discard.setVisible(formal and not self._states)
        if formal:
            self._show_plan(overview.coverage[self._plan.id], overview.rivals[self._plan.id])
        self._show_sittings(overview.people)
        self.attempts.show_attempts(found, overview.item_names)
        self.show_tab(self._tab)

    def show_tab(self, name: str) -> None:
        offered = ["Attempts", "Sittings"] if self._plan.informal else list(self._pages)
        self._tab = name if name in offered else offered[0]
        self._stack.setCurrentWidget(self._pages[self._tab])
        self.tabs.show_chips([Chip(each, each, each == self._tab) for each in offered])

    def _show_plan(self, tasks: list[Coverage], rivals: list[Rival]) -> None:
        plan = self._plan
        self.coverage.show_rows(
            [
                (*task, plan.conditions.minutes.get(task.task), "✓ Done" * (task.answered == task.wanted))
                for task in tasks
            ]
        )
        self.answered.value.setText(f"{sum(t.answered for t in tasks):,} of {sum(t.wanted for t in tasks):,}")
        self.excluded.value.setText(f"{sum(task.excluded for task in tasks):,}")
        self.hours.value.setText(hours_in_words(plan))
        self.margin.value.setText(margin_in_words(plan))
        self._rivals = rivals
        self._show_terms()
        areas = sorted({task.area for task in tasks if task.to_give_out})
        self.sit.setEnabled(bool(areas))
        self.hand_out.setEnabled(bool(areas) and not self._context.blind)
        self._areas.clear()
        for area in areas:
            self._areas.addAction(f"{unmarked(area)}, about an hour", partial(self._sit, area))

    def changeEvent(self, event: QEvent) -> None:
        # The page holds its colours.
        if event.type() == QEvent.Type.StyleChange and self._found and not self._plan.informal:
            self._show_terms()

    def _show_terms(self) -> None:
        self.terms.show_html(terms_html(self._plan, self._rivals), keep_place=True)

    def _show_sittings(self, known: dict[PersonId, Person]) -> None:
        self.sittings.show_rows(
            [
                (
                    person.label if (person := known.get(state.sitting.person)) else "Not known",
                    state.sitting.pseudonym,
                    state.dealt.at,
                    state.label,
                    f"{len(state.responses)} of {len(state.sitting.slots)}",
                    timed(sum(record.body.clock.used for record in state.responses.values())),
                    listed(state.closing.tools) if state.closing and state.closing.tools is not None else "",
                    state.closing.note if state.closing else "",
                )
                for state in self._states
            ]
        )

    def _unfinished(self) -> list[State]:
        return [self._states[at] for at in self.sittings.selected() if not self._states[at].closing]

    def _sit(self, area: str) -> None:
        from reviewer_app.sittings.host import sit

        context, person = self._context, self._context.person
        context.flush()
        own = (s.sitting for s in self._states if s.sitting.person == person.id and s.to_come)
        dealt = next((sitting for sitting in own if sitting.slots[0].area == area), None)
        sit(context, (dealt or deal(context.workspace, person.id, self._plan, person, area=area)).id)

    def _hand_out(self) -> None:
        self._context.show_screen("Panel")
        QTimer.singleShot(0, self, partial(self._context.screens["Panel"].hand_out, self._plan.id))

    def _release(self) -> None:
        with self._context.act("End a sitting") as made:
            for state in self._unfinished():
                release(made, state.sitting)

    def _discard(self) -> None:
        with self._context.act("Discard a plan") as made:
            discard(made, self._plan)

    def _export(self) -> None:
        context = self._context
        if path := ask_to_save(self, "Export the draw, with its keys", "Baseline draw.zip", "Packs"):
            context.run_job(
                "Exporting the draw",
                export_draw,
                context.workspace.path,
                self._plan,
                path,
                done=lambda count: context.say(f"Wrote {counted(count, 'item')} to {path}"),
            )
