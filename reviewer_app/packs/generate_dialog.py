"""Chooses which built-in tasks to generate, and writes the pack as a job."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QRegularExpression, Qt
from PySide6.QtGui import QRegularExpressionValidator
from PySide6.QtWidgets import QDialog, QLineEdit, QListWidget, QListWidgetItem

from reviewer_app.importing.flow import take_files
from reviewer_app.packs.check_dialog import start_check
from reviewer_app.packs.offered import Offered, generate
from reviewer_app.runs.dialogs.form import Form, choices, whole_number
from reviewer_app.window.context import Context
from reviewer_app.window.files import ask_to_save
from reviewer_app.window.messages import offer, tell
from task_packs.model.wording import counted
from task_packs.tasks.registry import PACKS
from widgets.parts import STRETCH, button, column, frame, label, row

_MOST = 5000
_TICKED, _CLEAR = Qt.CheckState.Checked, Qt.CheckState.Unchecked


class GenerateDialog(QDialog):
    def __init__(self, context: Context, tasks: list[Offered]) -> None:
        super().__init__(context.window)
        self.context, self._all = context, tasks
        self.setWindowTitle("Generate a pack")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        form = Form("Built-in tasks")
        self.pack = form.add("Pack", choices(*((pack.capitalize(), pack) for pack in PACKS)))
        self.tasks = form.add("Tasks", QListWidget())
        every, none = (
            button(text, partial(self._tick, state), "link")
            for text, state in (("All", _TICKED), ("None", _CLEAR))
        )
        form.rows.addRow("", row(every, none, STRETCH))
        self.tier = form.add(
            "Tiers", choices(("All", 0), *((f"Tier {tier} only", tier) for tier in (1, 2, 3)))
        )
        self.count = form.add("Items for each task and tier", whole_number(_MOST, 10))
        self.count.setValue(100)
        self.seed = form.add(
            "Seed", QLineEdit(placeholderText="Random"), "The same seed gives the same pack."
        )
        self.seed.setValidator(QRegularExpressionValidator(QRegularExpression("[0-9]{0,18}"), self))
        self.notice = label(wrap=True)
        self.start_button = button("Generate…", self._generate, "primary")
        foot = row(STRETCH, button("Close", self.reject), self.start_button)
        self.setLayout(
            column(form, frame(column(self.notice, margin=8), "inset"), foot, spacing=8, margin=12)
        )
        self.resize(720, 600)
        self._list_tasks()
        self.pack.currentIndexChanged.connect(self._list_tasks)
        self.tasks.itemChanged.connect(self._describe)
        form.changed.connect(self._describe)

    def _list_tasks(self) -> None:
        self._offered = [task for task in self._all if task.pack == self.pack.currentData()]
        self.tasks.clear()
        for task in self._offered:
            entry = QListWidgetItem(f"{task.id}  {task.title}")
            entry.setCheckState(_TICKED)
            self.tasks.addItem(entry)
        self._describe()

    def _tick(self, state: Qt.CheckState) -> None:
        for at in range(self.tasks.count()):
            self.tasks.item(at).setCheckState(state)

    def _chosen(self) -> list[Offered]:
        return [task for at, task in enumerate(self._offered) if self.tasks.item(at).checkState() is _TICKED]

    def _describe(self) -> None:
        tasks, wanted = self._chosen(), self.tier.currentData()
        items = self.count.value() * sum(wanted in (0, tier) for task in tasks for tier in task.tiers)
        self.start_button.setEnabled(bool(items))
        if items:
            said = "The pack holds their keys, so keep it from anyone who will sit them."
            self.notice.setText(f"{counted(items, 'item')}. {said}")
        else:
            self.notice.setText("None of these tasks has that tier." if tasks else "Tick at least one task.")

    def _generate(self) -> None:
        pack, tier, seed = self.pack.currentData(), self.tier.currentData(), self.seed.text()
        if path := ask_to_save(self, "Save the pack", f"{pack}.zip", "Packs"):
            work = partial(
                generate,
                task_ids=[task.id for task in self._chosen()],
                tiers=[tier] if tier else [],
                count=self.count.value(),
                seed=int(seed) if seed else None,
            )
            self.context.run_job(
                "Generating items", work, path, pack, done=partial(_report, self.context, path)
            )
            self.accept()


def _report(context: Context, path: Path, items: int) -> None:
    box = tell(context.window, f"Wrote {counted(items, 'item')} to {path}")
    if not context.closed_because:
        offer(box, "Import it", partial(take_files, context, [path]))
        offer(box, "Check it", partial(start_check, context, path))
