"""The conditions that a maintainer sets for sitters."""

import re

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QGridLayout, QLineEdit, QPlainTextEdit, QWidget

from data_store.sittings.conditions import Conditions, Counting, Tool
from widgets.parts import column, label
from widgets.theme import metrics

_SWITCHES = {
    "methods": "Give the methods reference that models get",
    "pausing": "Allow pausing, which hides the item",
    "hard_stop": "Stop at the limit, with no overtime",
    "feedback": "Show sitters their marks at the end",
    "seen_tasks": "Allow tasks whose keys a sitter has seen (reported apart)",
}
_COUNTING = {
    "skips": "A skip counts as wrong",
    "timeouts": "A time-out with no answer counts as wrong",
    "abandoned": "An abandoned item counts as wrong",
    "overtime": "The headline figure includes overtime",
}


class ConditionsForm(QWidget):
    changed = Signal()

    def __init__(self, given: Conditions) -> None:
        super().__init__()
        self.credentials = QLineEdit(
            ", ".join(given.credentials), placeholderText="Anyone, or such as FCAS, ACAS"
        )
        self.credentials.setAccessibleName("Credential required")
        self.credentials.textChanged.connect(self.changed)
        self.tools = {tool: self._box(tool.label, tool in given.tools) for tool in Tool}
        self.switches = {name: self._box(text, getattr(given, name)) for name, text in _SWITCHES.items()}
        self.counting = {
            name: self._box(text, getattr(given.counting, name)) for name, text in _COUNTING.items()
        }
        self.consent = QPlainTextEdit(given.consent, tabChangesFocus=True)
        self.consent.setAccessibleName("Consent text")
        self.consent.setMinimumHeight(metrics().height() * 7)
        self.consent.textChanged.connect(self.changed)
        tools = QGridLayout()
        tools.setVerticalSpacing(2)
        tools.setHorizontalSpacing(12)
        for at, box in enumerate(self.tools.values()):
            tools.addWidget(box, *divmod(at, 3))
        self.setLayout(
            column(
                column(
                    label("Credential required (any one will do)", "caption"), self.credentials, spacing=2
                ),
                column(label("Tools allowed", "caption"), tools, spacing=2),
                column(label("Rules", "caption"), *self.switches.values(), spacing=2),
                column(
                    label("Counting; what is not ticked is left out", "caption"),
                    *self.counting.values(),
                    spacing=2,
                ),
                column(label("Consent text", "caption"), self.consent, spacing=2),
                spacing=10,
            )
        )

    def conditions(self, minutes: dict[str, float]) -> Conditions:
        words = re.findall(r"\w+", self.credentials.text().replace(".", "").upper())
        on = {name: box.isChecked() for name, box in self.switches.items()}
        return Conditions(
            minutes=minutes,
            credentials=tuple(dict.fromkeys(word for word in words if word not in ("OR", "AND"))),
            tools=tuple(tool for tool, box in self.tools.items() if box.isChecked()),
            methods=on["methods"],
            pausing=on["pausing"],
            hard_stop=on["hard_stop"],
            feedback=on["feedback"],
            seen_tasks=on["seen_tasks"],
            counting=Counting(**{name: box.isChecked() for name, box in self.counting.items()}),
            consent=self.consent.toPlainText().strip(),
        )

    def _box(self, text: str, ticked: bool) -> QCheckBox:
        box = QCheckBox(text)
        box.setChecked(ticked)
        box.toggled.connect(self.changed)
        return box
