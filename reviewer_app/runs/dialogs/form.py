"""A titled group of settings, which says when any of them changes."""

from typing import TypeVar

from PySide6.QtCore import Signal
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QFormLayout,
    QFrame,
    QLineEdit,
    QSpinBox,
    QWidget,
)

from task_packs.model.errors import UserError
from task_packs.model.figure_entry import NotAFigure, read_figure, settle
from widgets.parts import label, tip

_Control = TypeVar("_Control", bound=QWidget)


class Form(QFrame):
    changed = Signal()

    def __init__(self, title: str) -> None:
        super().__init__()
        self.setProperty("role", "panel")
        self.rows = QFormLayout(self)
        self.rows.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        self.rows.setVerticalSpacing(4)
        self.rows.addRow(label(title, "strong"))

    def add(self, name: str, control: _Control, hint: str = "") -> _Control:
        if name:
            control.setAccessibleName(name)
            self.rows.addRow(name, control)
        else:
            self.rows.addRow(control)
        control.setToolTip(tip(hint))
        match control:
            case QComboBox():
                control.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
                control.currentTextChanged.connect(self.changed)
            case QCheckBox():
                control.toggled.connect(self.changed)
            case QLineEdit() | QSpinBox():
                control.textChanged.connect(self.changed)
        return control


def choices(*options: tuple[str, object]) -> QComboBox:
    box = QComboBox()
    for text, value in options:
        box.addItem(text, value)
    return box


def choose(box: QComboBox, value: object) -> None:
    box.setCurrentIndex(max(box.findData(value), 0))


def whole_number(most: int, step: int = 1) -> QSpinBox:
    box = QSpinBox(minimum=1, maximum=most, singleStep=step)
    box.setGroupSeparatorShown(True)
    return box


class OptionalFigure(QLineEdit):
    """A spin box would ignore what is typed over words such as "No cap", and has no value for "not given"."""

    def __init__(self, unset: str, unit: str = "", most: float = 1e9) -> None:
        super().__init__(placeholderText=unset)
        self._unit, self._most = unit, most

    def figure(self) -> float | None:
        if not self.text().strip():
            return None
        try:
            figure = settle(read_figure(self.text(), self._unit))
        except NotAFigure:
            figure = None
        if figure is None or not 0 <= figure <= self._most:
            raise self._wanted(f"a figure from 0 to {self._most:,.0f}, written like 1.5")
        return figure

    def count(self) -> int | None:
        figure = self.figure()
        if figure is not None and (figure < 1 or figure % 1):
            raise self._wanted("a whole number above 0")
        return None if figure is None else int(figure)

    def show_figure(self, figure: float | None) -> None:
        self.setText("" if figure is None else f"{self._unit}{figure:,.15g}")

    def _wanted(self, what: str) -> UserError:
        return UserError(f"“{self.accessibleName()}” takes {what}, or nothing.")
