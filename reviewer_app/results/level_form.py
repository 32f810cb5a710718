"""Where the user enters a service level."""

from PySide6.QtCore import QLocale, Qt, Signal
from PySide6.QtWidgets import QFrame, QLineEdit

from reviewer_app.analysis.results.asking import ServiceLevel
from task_packs.model.figure_entry import NotAFigure, read_figure, settle
from widgets.parts import STRETCH, column, label, row

_DEMANDS = (
    ("Accuracy at least, %", "%"),
    ("Completion at least, %", "%"),
    ("Cost per correct answer at most, $", "$"),
    ("Median time at most, seconds", ""),
)


class LevelForm(QFrame):
    changed = Signal()

    def __init__(self, level: ServiceLevel) -> None:
        super().__init__()
        self.setProperty("role", "panel")
        self.level, self.problem = level, label(role="warning", wrap=True)
        self.problem.hide()
        self.boxes: list[QLineEdit] = []
        fields = []
        for (name, unit), demand in zip(
            _DEMANDS, (level.accuracy, level.completion, level.cost, level.seconds), strict=True
        ):
            shown = "" if demand is None else f"{demand * (100 if unit == '%' else 1):.10g}"
            box = QLineEdit(shown.replace(".", QLocale().decimalPoint()), placeholderText="Any")
            box.setAccessibleName(name)
            box.setAlignment(Qt.AlignmentFlag.AlignRight)
            box.textEdited.connect(self._read)
            self.boxes.append(box)
            fields.append(column(label(name, "muted"), box, spacing=2))
        self.setLayout(column(row(*fields, STRETCH, spacing=16), self.problem, margin=14))

    def _read(self) -> None:
        try:
            level = ServiceLevel(
                *(_demand(box.text(), *demand) for box, demand in zip(self.boxes, _DEMANDS, strict=True))
            )
        except NotAFigure as error:
            self.problem.setText(f"{error} The results below are for the last level that could be read.")
            self.problem.show()
            return
        self.problem.hide()
        self.level = level
        self.changed.emit()


def _demand(text: str, name: str, unit: str) -> float | None:
    if not text.strip():
        return None
    figure = settle(read_figure(text, unit, QLocale().decimalPoint()))
    if figure is None or figure < 0 or (unit == "%" and figure > 100):
        allowed = "from 0 to 100" if unit == "%" else "0 or more"
        raise NotAFigure(f"{name.split(' at ')[0]} needs a plain figure, {allowed}.")
    return figure / 100 if unit == "%" else figure
