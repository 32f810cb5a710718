"""The tasks and tiers to draw from, and the time allowed for each task."""

from collections import Counter, deque
from collections.abc import Collection, Mapping, Sequence

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QCheckBox, QDoubleSpinBox, QGridLayout, QLabel, QWidget

from data_store.sittings.draw import Pool, allowances
from data_store.sittings.plan import Plan
from widgets.parts import OneLine, label, tip, unmarked
from widgets.theme import metrics

Stratum = tuple[str, int | None]
_ROWS_AT_ONCE = 8


class _Minutes(QDoubleSpinBox):
    def wheelEvent(self, event: QWheelEvent) -> None:
        """Scrolling down the list must not change the allowances that pass under the mouse."""
        event.ignore()


class TaskPicker(QWidget):
    changed = Signal()
    filled = Signal()
    """Every row is there. They are added a few at a time, so that the window is not held up."""

    def __init__(
        self, among: Sequence[Pool], left_out: Collection[Stratum], minutes: Mapping[str, float]
    ) -> None:
        """`minutes` holds the allowances that the maintainer has typed; the rest follow the tiers ticked."""
        super().__init__()
        self._among, self.typed = among, dict(minutes)
        self.tasks: dict[str, QCheckBox] = {}
        self.tiers: dict[Stratum, QCheckBox] = {}
        self.minutes: dict[str, QDoubleSpinBox] = {}
        self._drawn: dict[str, QLabel] = {}
        self._left_out, self._coming = left_out, deque(dict.fromkeys(pool.task for pool in among))
        self._columns = columns = sorted({pool.tier for pool in among}, key=lambda tier: (tier is None, tier))
        headings = (
            "Task",
            "",
            *(f"Tier {tier}" if tier else "Items" for tier in columns),
            "Minutes",
            "Drawn",
        )
        self._grid = grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 6, 0)
        grid.setVerticalSpacing(4)
        grid.setColumnStretch(1, 1)
        for at, heading in enumerate(headings):
            grid.addWidget(label(heading, "caption"), 0, at)
        grid.setAlignment(Qt.AlignmentFlag.AlignTop)
        QTimer.singleShot(0, self, self._add_rows)

    @property
    def ready(self) -> bool:
        return not self._coming

    def chosen(self) -> list[Pool]:
        return [p for p in self._among if (box := self.tiers.get((p.task, p.tier))) and box.isChecked()]

    def left_out(self) -> list[Stratum]:
        return [stratum for stratum, box in self.tiers.items() if not box.isChecked()]

    def allowed(self) -> dict[str, float]:
        return {pool.task: self.minutes[pool.task].value() for pool in self.chosen()}

    def tick(self, ticked: bool, task: str = "") -> None:
        for (of, _), box in self.tiers.items():
            if task in ("", of):
                box.setChecked(ticked)
        self._ticked()

    def show_drawn(self, plan: Plan) -> None:
        drawn = Counter(slot.task for slot in plan.slots)
        for task, shown in self._drawn.items():
            shown.setText(f"{drawn[task]:,}" if drawn[task] else "–")

    def _add_rows(self) -> None:
        for _ in range(min(_ROWS_AT_ONCE, len(self._coming))):
            task = self._coming.popleft()
            self._add_row([pool for pool in self._among if pool.task == task])
        self._suggest()
        if self._coming:
            QTimer.singleShot(1, self, self._add_rows)
        else:
            self.filled.emit()

    def _add_row(self, own: list[Pool]) -> None:
        width = self._grid.columnCount()
        grid, task, row = self._grid, own[0].task, self._grid.rowCount()
        self.tasks[task] = whole = QCheckBox(unmarked(task[:30]) or "No task")
        whole.clicked.connect(lambda ticked: self.tick(ticked, task))
        title = OneLine(own[0].title, "muted")
        title.setToolTip(tip(f"{task}: {own[0].title} ({own[0].area})"))
        grid.addWidget(whole, row, 0)
        grid.addWidget(title, row, 1)
        for pool in own:
            self.tiers[task, pool.tier] = box = QCheckBox(f"{len(pool.slots):,}")
            box.setAccessibleName(f"{task}, tier {pool.tier or 'not stated'}: {len(pool.slots):,} items")
            box.setChecked((task, pool.tier) not in self._left_out)
            box.clicked.connect(self._ticked)
            grid.addWidget(box, row, self._columns.index(pool.tier) + 2)
        self.minutes[task] = minutes = _Minutes(minimum=0.5, maximum=240, decimals=1)
        # The titles need the room.
        minutes.setButtonSymbols(QDoubleSpinBox.ButtonSymbols.NoButtons)
        minutes.setFixedWidth(metrics().horizontalAdvance("240.0") + 22)
        minutes.setAlignment(Qt.AlignmentFlag.AlignRight)
        minutes.setAccessibleName(f"Minutes allowed for {task}")
        minutes.valueChanged.connect(lambda value: self._type(task, value))
        grid.addWidget(minutes, row, width - 2)
        self._drawn[task] = label()
        grid.addWidget(self._drawn[task], row, width - 1, Qt.AlignmentFlag.AlignRight)

    def _type(self, task: str, minutes: float) -> None:
        self.typed[task] = minutes
        self.changed.emit()

    def _ticked(self) -> None:
        self._suggest()
        self.changed.emit()

    def _suggest(self) -> None:
        suggested = allowances(self.chosen())
        for task, box in self.minutes.items():
            self.tasks[task].setChecked(task in suggested)
            box.setEnabled(task in suggested)
            box.blockSignals(True)
            box.setValue(self.typed.get(task) or suggested.get(task) or box.value())
            box.blockSignals(False)
