"""The harness's five parts, and the caps on an attempt."""

from PySide6.QtWidgets import QCheckBox

from reviewer_app.runs.dialogs.form import Form, OptionalFigure, choices, choose, whole_number
from task_packs.harness.python.launching import can_confine
from task_packs.harness.settings import Delivery, Harness


class HarnessForm(Form):
    def __init__(self) -> None:
        super().__init__("Harness")
        python = "Python tool" if can_confine() else "Python tool: it can be confined only on Linux"
        self.delivery = self.add("Tools", choices(*((each.label, each.value) for each in Delivery)))
        self.methods = self.add("", QCheckBox("Actuarial methods reference"), "Methods, not answers.")
        self.python = self.add("", QCheckBox(python), "It has no network, and cannot read your files.")
        self.rules = self.add("", QCheckBox("Tool rules"), "When to use Python, and what to do if it fails.")
        self.clean_up = self.add("", QCheckBox("Answer clean-up"), "Reads the answer out of untidy text.")
        self.repair = self.add("", QCheckBox("One repair call for an unreadable answer, billed"))
        self.rounds = self.add("Rounds in an attempt", whole_number(1000), "On the last, tools are off.")
        self.tokens = self.add("Tokens in an attempt", OptionalFigure("No cap"), "In and out.")
        self.changed.connect(self._enable)
        self.show_harness(Harness())

    def harness(self) -> Harness:
        return Harness(
            methods=self.methods.isChecked(),
            python=self.python.isChecked(),
            rules=self.rules.isChecked(),
            delivery=Delivery(self.delivery.currentData()),
            clean_up=self.clean_up.isChecked(),
            repair=self.repair.isChecked(),
            rounds=self.rounds.value(),
            attempt_tokens=self.tokens.count(),
        )

    def show_harness(self, harness: Harness) -> None:
        choose(self.delivery, harness.delivery.value)
        self.methods.setChecked(harness.methods)
        self.python.setChecked(harness.python and can_confine())
        self.rules.setChecked(harness.rules)
        self.clean_up.setChecked(harness.clean_up)
        self.repair.setChecked(harness.repair)
        self.rounds.setValue(harness.rounds)
        self.tokens.show_figure(harness.attempt_tokens)

    def _enable(self) -> None:
        self.python.setEnabled(can_confine() and self.delivery.currentData() != Delivery.NONE)
        self.repair.setEnabled(self.clean_up.isChecked())
