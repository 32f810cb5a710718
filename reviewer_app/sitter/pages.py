"""What comes before, between and after the items."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QRegularExpressionValidator
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QFormLayout,
    QGridLayout,
    QLineEdit,
    QPlainTextEdit,
    QProgressBar,
    QPushButton,
    QWidget,
)

from data_store.sittings.conditions import Conditions, Tool
from data_store.sittings.sitting import Background, Sitting
from reviewer_app.sitter.clock_face import in_minutes
from task_packs.model.wording import counted
from widgets.parts import STRETCH, OneLine, Part, button, column, frame, label, row, scrolled
from widgets.theme import metrics

Step = Callable[[], object]
_AREAS = ("Reserving", "Pricing", "Underwriting", "Claims", "Capital and risk", "Reinsurance", "Regulation")


class Page(QWidget):
    """A card in the middle of the window. The first button goes on, and has the keyboard."""

    def lay_out(self, sitting: Sitting, title: str, *parts: Part, buttons: list[QPushButton]) -> None:
        self.buttons = buttons
        line = row(*buttons[:-1], STRETCH, buttons[-1]) if len(buttons) > 1 else row(*buttons, STRETCH)
        card = frame(column(label(title, "title", wrap=True), *parts, line, spacing=14, margin=28))
        card.setFixedWidth(metrics().averageCharWidth() * 92)
        kind = "Informal: it stays out of every baseline" if sitting.informal else "Timed sitting"
        top = row(OneLine(sitting.name, "strong"), label(kind, "muted"), STRETCH, spacing=12)
        top.setContentsMargins(14, 12, 12, 13)
        middle = column(STRETCH, row(STRETCH, card, STRETCH), STRETCH, STRETCH, margin=12)
        self.setLayout(column(frame(top, "bar"), scrolled(frame(middle, "")), spacing=0))
        for each in buttons:
            each.setAutoDefault(True)
        self.setFocusProxy(buttons[0])


class ConsentPage(Page):
    def __init__(
        self, sitting: Sitting, known: Background, agreed: Callable[[Background], object], leave: Step
    ) -> None:
        super().__init__()
        conditions = sitting.conditions
        self.credential, self.area = QComboBox(editable=True), QComboBox(editable=True)
        self.credential.addItems(conditions.credentials)
        self.credential.setCurrentText(known.credential)
        self.area.addItems(_AREAS)
        self.area.setCurrentText(known.area)
        self.years = QLineEdit("" if known.years is None else str(known.years))
        self.years.setValidator(QRegularExpressionValidator("[0-9]{0,2}", self))
        self.agree = QCheckBox("I have read this, and I agree to take part")
        form = QFormLayout(verticalSpacing=8)
        form.addRow("&Credential", self.credential)
        form.addRow("&Years in practice", self.years)
        form.addRow("Main practice &area", self.area)
        go = button("Continue", lambda: agreed(self._background()), "primary")
        go.setEnabled(False)
        self.agree.toggled.connect(go.setEnabled)
        parts = (label(conditions.consent, wrap=True), form, self.agree)
        self.lay_out(sitting, "Before you begin", *parts, buttons=[go, button("Not now", leave)])
        self.setFocusProxy(self.years)

    def _background(self) -> Background:
        years = int(self.years.text()) if self.years.text() else None
        credential, area = self.credential.currentText().strip(), self.area.currentText().strip()
        return Background(credential, years, area)


class RulesPage(Page):
    def __init__(self, sitting: Sitting, practise: Step, start: Step, leave: Step) -> None:
        super().__init__()
        minutes = sum(sitting.conditions.minutes[slot.task] for slot in sitting.slots)
        length = f"{counted(len(sitting.slots), 'item')}, with {in_minutes(minutes)} allowed in all"
        choices = [("Try a practice item", practise), ("Start the first question", start)]
        first, second = reversed(choices) if sitting.informal else choices
        buttons = [button(*first, "primary"), button(*second), button("Not now", leave)]
        self.lay_out(sitting, length, _rules(sitting.conditions), buttons=buttons)


class ReadyPage(Page):
    def __init__(
        self,
        sitting: Sitting,
        heading: str,
        minutes: float,
        news: str,
        start: Step,
        leave: Step,
        end: Step,
        practise: tuple[str, Step] | None,
    ) -> None:
        super().__init__()
        said = (news, f"You will have {in_minutes(minutes)}. The clock starts when the question appears.")
        first = [practise, ("Start", start)] if practise else [("Start", start)]
        buttons = [
            button(*first[0], "primary"),
            *(button(*other) for other in first[1:]),
            button("Leave, and come back later", leave),
            button("End the sitting early…", end, "link"),
        ]
        self.lay_out(sitting, heading, *(label(text, wrap=True) for text in said if text), buttons=buttons)


class OpeningPage(Page):
    """For a sitter who is quicker than the item's preparation."""

    def __init__(self, sitting: Sitting, heading: str, leave: Step) -> None:
        super().__init__()
        bar = QProgressBar(minimum=0, maximum=0, textVisible=False)
        said = label("Opening. The clock starts when the question appears.", wrap=True)
        self.lay_out(sitting, heading, said, bar, buttons=[button("Leave, and come back later", leave)])
        # A second press of Enter must not leave.
        self.setFocusProxy(bar)


class DeclarationPage(Page):
    def __init__(
        self,
        sitting: Sitting,
        news: str,
        finish: Callable[[tuple[Tool, ...], str], object],
        back: Step | None = None,
    ) -> None:
        """With `back`, the sitter is ending early, and may think better of it."""
        super().__init__()
        self.used = {tool: QCheckBox(tool.label) for tool in Tool}
        self.none = QCheckBox("None of these")
        boxes = QGridLayout()
        for at, box in enumerate((*self.used.values(), self.none)):
            boxes.addWidget(box, *divmod(at, 3))
            box.toggled.connect(self._toggled)
        self.note = QPlainTextEdit(
            tabChangesFocus=True, placeholderText="Anything else to tell us? Optional."
        )
        self.note.setAccessibleName("Note")
        self.note.setFixedHeight(metrics().height() * 5)
        go = button("Finish", lambda: finish(self._ticked(), self.note.toPlainText()), "primary")
        go.setEnabled(False)
        ask = "Tick every tool that you used, whether or not it was allowed."
        self.lay_out(
            sitting,
            "End the sitting early" if back else "Last, the tools that you used",
            *(label(text, wrap=True) for text in (news, ask) if text),
            boxes,
            self.note,
            buttons=[go, button("Go back", back)] if back else [go],
        )
        self.setFocusProxy(self.used[Tool.SPREADSHEET])

    def _ticked(self) -> tuple[Tool, ...]:
        return tuple(tool for tool, box in self.used.items() if box.isChecked())

    def _toggled(self, checked: bool) -> None:
        if checked:
            for box in self.used.values() if self.sender() is self.none else (self.none,):
                box.setChecked(False)
        self.buttons[0].setEnabled(self.none.isChecked() or bool(self._ticked()))


def _rules(conditions: Conditions) -> QGridLayout:
    grid = QGridLayout()
    grid.setColumnStretch(1, 1)
    grid.setSpacing(8)
    closed = "Review is closed until you finish. Your work is saved as you go, even if the window closes."
    for at, rule in enumerate((*conditions.in_words(), closed)):
        grid.addWidget(label(f"{at + 1}.", "strong"), at, 0, Qt.AlignmentFlag.AlignTop)
        grid.addWidget(label(rule, wrap=True), at, 1)
    return grid
