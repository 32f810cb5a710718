"""Chooses the items and verdicts that the results rest on."""

from collections.abc import Mapping
from typing import Any

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QCheckBox, QComboBox, QWidget

from reviewer_app.analysis.results.asking import Basis
from reviewer_app.results.exchange import Reply
from widgets.parts import column, label


class BasisBar(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.pack, self.task, self.tier = boxes = QComboBox(), QComboBox(), QComboBox()
        self.flagged, self.overrides = QCheckBox("Flagged items"), QCheckBox("Overridden verdicts")
        self.flagged.setToolTip("Untick to leave out the items that reviewers have flagged.")
        self.overrides.setToolTip("Untick to use the verdicts as they were first marked.")
        self.pack.currentIndexChanged.connect(self._pack_changed)
        for box, name in zip(boxes, ("Pack", "Task", "Tier"), strict=True):
            box.setAccessibleName(name)
            box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
            box.currentIndexChanged.connect(self.changed)
            box.hide()
        for tick in (self.flagged, self.overrides):
            tick.setChecked(True)
            tick.toggled.connect(self.changed)
        self.setLayout(column(label("INCLUDE", "caption"), *boxes, self.flagged, self.overrides, margin=4))

    @property
    def basis(self) -> Basis:
        chosen = self.pack.currentData(), self.task.currentData(), self.tier.currentData()
        return Basis(*chosen, self.flagged.isChecked(), self.overrides.isChecked())

    def offer(self, reply: Reply) -> None:
        _offer(self.pack, "Every pack", reply.packs)
        _offer(self.task, "Every task", reply.tasks)
        _offer(self.tier, "Every tier", {tier: f"Tier {tier}" for tier in reply.tiers})

    def _pack_changed(self) -> None:
        for box in (self.task, self.tier):
            with QSignalBlocker(box):
                box.setCurrentIndex(0)


def _offer(box: QComboBox, every: str, options: Mapping[Any, str]) -> None:
    chosen = box.currentData()
    # What is chosen stays listed, so that the box never belies the figures.
    wanted = {None: every, **options} | (
        {} if chosen is None or chosen in options else {chosen: box.currentText()}
    )
    if [*wanted.values()] != [box.itemText(at) for at in range(box.count())]:
        with QSignalBlocker(box):
            box.clear()
            for value, words in wanted.items():
                box.addItem(words, value)
            box.setCurrentIndex([*wanted].index(chosen))
        box.view().setMinimumWidth(box.view().sizeHintForColumn(0) + 24)
    box.setVisible(len(wanted) > 2 or chosen is not None)
