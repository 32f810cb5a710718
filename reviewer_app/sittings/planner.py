"""Plans a baseline, showing what it will give as it is typed."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QGridLayout, QLineEdit, QSpinBox, QWidget

from data_store.sittings.conditions import CONSENT, Conditions
from data_store.sittings.dealing import SITTING_MINUTES, new_seed
from data_store.sittings.draw import Pool, draw_plan
from data_store.sittings.outlook import Rival
from data_store.sittings.plan import Plan, adopt
from data_store.state import keep, recall
from reviewer_app.sittings.conditions_form import ConditionsForm
from reviewer_app.sittings.outlook import Figure, hours_in_words, margin_in_words, models_in_words
from reviewer_app.sittings.reading import draw_with_rivals
from reviewer_app.sittings.task_picker import Stratum, TaskPicker
from reviewer_app.window.context import Context
from reviewer_app.window.reader import Reader
from task_packs.model.identity import Value
from task_packs.model.wording import counted
from widgets.parts import STRETCH, button, column, frame, label, row, scrolled

_DRAFT = "plan being drafted"
_TYPING_MS = 120


class _Drafted(Value, frozen=True):
    seed: int
    name: str = "Human baseline"
    count: int = 180
    answers: int = 1
    left_out: tuple[Stratum, ...] = ()
    conditions: Conditions = Conditions(minutes={}, consent=CONSENT)


class Planner(QWidget):
    done = Signal(str)
    """The id of the plan that was adopted, or nothing."""

    def __init__(self, context: Context, reader: Reader, among: Sequence[Pool]) -> None:
        super().__init__()
        self._context, self._reader = context, reader
        self._open = True
        drafted = recall(context.workspace, _DRAFT, _Drafted) or _Drafted(new_seed())
        self.name = QLineEdit(drafted.name, maxLength=80)
        self.count = QSpinBox(minimum=1, maximum=100_000, value=drafted.count)
        self.answers = QSpinBox(minimum=1, maximum=20, value=drafted.answers)
        self.seed = QSpinBox(maximum=10**9, value=drafted.seed)
        self.picker = TaskPicker(among, drafted.left_out, drafted.conditions.minutes)
        self.form = ConditionsForm(drafted.conditions)
        self.items, self.hours = Figure("items drawn"), Figure("of sitters' time, at the suggested pace")
        self.margin = Figure("margin of error at most, at 95%")
        self.advice, self.models = label(wrap=True), label(wrap=True)
        self.adopt = button("Adopt the plan", self._adopt, "primary")
        self._lay_out()
        self._typing = QTimer(self, singleShot=True, interval=_TYPING_MS)
        self._typing.timeout.connect(lambda: self._draw(self._show_outlook))
        figures = (box.valueChanged for box in (self.count, self.answers, self.seed))
        for signal in (*figures, self.name.textChanged, self.picker.changed, self.form.changed):
            signal.connect(self._changed)
        self.picker.filled.connect(lambda: self._draw(self._show_outlook))
        self.setFocusProxy(self.name)
        self.adopt.setEnabled(False)
        self.done.connect(self._close)

    def _lay_out(self) -> None:
        size = QGridLayout()
        size.setVerticalSpacing(2)
        fields = {"Name": self.name, "Items": self.count, "Answers to each": self.answers, "Seed": self.seed}
        for at, (caption, field) in enumerate(fields.items()):
            field.setAccessibleName(caption)
            size.addWidget(label(caption, "caption"), 0, at)
            size.addWidget(field, 1, at)
        size.setColumnStretch(0, 1)
        ticks = row(
            label("Draw evenly from", "strong"),
            STRETCH,
            button("All", partial(self.picker.tick, True), "link"),
            button("None", partial(self.picker.tick, False), "link"),
        )
        draw = column(
            label("Plan a baseline", "title"), size, ticks, scrolled(self.picker), spacing=10, margin=12
        )
        rules = column(label("Conditions", "title"), scrolled(self.form), spacing=10, margin=12)
        said = (self.items, self.hours, self.margin, self.advice, label("Models", "caption"), self.models)
        outlook = column(
            label("What it will give", "title"),
            scrolled(frame(column(*said, STRETCH, spacing=10), "")),
            label(
                "Once adopted it cannot be edited, so its rules are fixed before anyone sits.",
                "muted",
                wrap=True,
            ),
            row(self.adopt, button("Back", lambda: self.done.emit("")), STRETCH),
            spacing=10,
            margin=12,
        )
        whole = row(frame(draw), frame(rules), frame(outlook), spacing=8)
        for at, share in enumerate((48, 31, 21)):
            whole.setStretch(at, share)
        self.setLayout(whole)

    def _close(self) -> None:
        self._open = False

    def _draw(self, then: Callable[[Plan, list[Rival]], object]) -> None:
        conditions, name = self.form.conditions(self.picker.allowed()), " ".join(self.name.text().split())
        count, seed, answers = self.count.value(), self.seed.value(), self.answers.value()
        draw = partial(draw_plan, name, self.picker.chosen(), count, seed, conditions, answers)
        self._reader.ask(draw_with_rivals, draw, done=lambda drawn: self._open and then(*drawn))

    def _changed(self) -> None:
        if not self.picker.ready:
            return
        drafted = _Drafted(
            self.seed.value(),
            self.name.text(),
            self.count.value(),
            self.answers.value(),
            tuple(self.picker.left_out()),
            self.form.conditions(dict(self.picker.typed)),
        )
        self._context.save_soon(_DRAFT, partial(keep, self._context.workspace, _DRAFT, drafted), typed=True)
        self._typing.start()

    def _show_outlook(self, plan: Plan, rivals: list[Rival]) -> None:
        self.picker.show_drawn(plan)
        self.items.value.setText(f"{len(plan.slots):,}")
        self.hours.value.setText(hours_in_words(plan))
        self.margin.value.setText(margin_in_words(plan))
        sittings = counted(max(round(plan.hours * 60 / SITTING_MINUTES), len(plan.areas)), "sitting")
        advice = [f"About {sittings} of an hour, each in one practice area: {'; '.join(plan.areas)}."]
        if len(plan.slots) < self.count.value():
            advice.append(f"⚠ The ticked tasks hold only {counted(len(plan.slots), 'item')}.")
        self.advice.setText("\n\n".join(advice) if plan.slots else "Tick a task to draw from.")
        self.models.setText(models_in_words(rivals, plan))
        self.adopt.setEnabled(bool(plan.slots))

    def _adopt(self) -> None:
        """Drawn afresh, since the outlook on show may be a keystroke behind."""
        self._typing.stop()
        self._draw(self._adopt_drawn)

    def _adopt_drawn(self, plan: Plan, rivals: list[Rival]) -> None:
        context = self._context
        if not plan.slots:
            self._show_outlook(plan, rivals)
            return
        adopt(context.workspace, context.person.id, plan)
        context.save_soon(_DRAFT, partial(keep, context.workspace, _DRAFT, None))
        context.flush()
        self.done.emit(plan.id)
        context.refresh()
