"""A titled group of settings, which says when any of them changes."""

from typing import TypeVar

from PySide6.QtCore import Signal
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDoubleSpinBox,
    QFormLayout,
    QFrame,
    QLineEdit,
    QSpinBox,
    QWidget,
)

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
            case QLineEdit() | QSpinBox() | QDoubleSpinBox():
                control.textChanged.connect(self.changed)
        return control


def choices(*options: tuple[str, object]) -> QComboBox:
    box = QComboBox()
    for text, value in options:
        box.addItem(text, value)
    return box


def choose(box: QComboBox, value: object) -> None:
    box.setCurrentIndex(max(box.findData(value), 0))


def whole_number(most: int, unset: str = "", step: int = 1) -> QSpinBox:
    """With words for `unset`, zero stands for that."""
    box = QSpinBox(minimum=0 if unset else 1, maximum=most, specialValueText=unset, singleStep=step)
    box.setGroupSeparatorShown(True)
    return box


def money(unset: str, decimals: int) -> QDoubleSpinBox:
    return QDoubleSpinBox(prefix="$", decimals=decimals, maximum=1e6, specialValueText=unset)
