"""Editors that pick among options, each shown with its definition."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import (
    QAbstractButton,
    QButtonGroup,
    QCheckBox,
    QGridLayout,
    QLineEdit,
    QRadioButton,
    QWidget,
)

from task_packs.model.forms import Choice, ChoiceSet, Option
from widgets.answer_form.editor import Editor, wrapped

_WORTH_A_FILTER = 15


class OptionRow(QWidget):
    """A button whose words wrap, which Qt's own cannot."""

    def __init__(self, button: QAbstractButton, option: Option) -> None:
        super().__init__()
        self.button, self.words = button, f"{option.label} {option.definition}".casefold()
        button.setAccessibleName(option.label)
        button.setAccessibleDescription(option.definition)
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 1, 0, 1)
        grid.setVerticalSpacing(1)
        grid.setHorizontalSpacing(6)
        grid.addWidget(button, 0, 0, Qt.AlignmentFlag.AlignTop)
        grid.addWidget(wrapped(option.label), 0, 1)
        if option.definition:
            grid.addWidget(wrapped(option.definition, "muted"), 1, 1)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.button.setFocus()
        self.button.click()


class _Options(Editor):
    def __init__(self, field: Choice | ChoiceSet, button: type[QAbstractButton]) -> None:
        super().__init__()
        self.group = QButtonGroup(self, exclusive=isinstance(field, Choice))
        self.rows = {option.id: OptionRow(button(), option) for option in field.options}
        if len(self.rows) > _WORTH_A_FILTER:
            search = QLineEdit(placeholderText="Type to narrow the list", clearButtonEnabled=True)
            search.setAccessibleName(f"Narrow the options of {field.label}")
            search.textChanged.connect(self._narrow)
            self.column.addWidget(search)
        for row in self.rows.values():
            self.group.addButton(row.button)
            self.column.addWidget(row)
        self.group.buttonToggled.connect(self.changed)
        if self.rows:
            self.setFocusProxy(self.group.buttons()[0])

    def ticked(self) -> list[str]:
        return [option for option, row in self.rows.items() if row.button.isChecked()]

    def _narrow(self, text: str) -> None:
        for row in self.rows.values():
            row.setVisible(row.button.isChecked() or all(w in row.words for w in text.casefold().split()))


class ChoiceEditor(_Options):
    def __init__(self, field: Choice) -> None:
        super().__init__(field, QRadioButton)

    def value(self) -> str | None:
        return next(iter(self.ticked()), None)

    def restore(self, draft: str | None) -> None:
        if draft in self.rows:
            self.rows[draft].button.setChecked(True)


class SetEditor(_Options):
    """An empty set is an answer, so it has a box of its own."""

    def __init__(self, field: ChoiceSet) -> None:
        super().__init__(field, QCheckBox)
        self.none = QCheckBox()
        self.column.addWidget(OptionRow(self.none, Option("", "None of these")))
        self.none.toggled.connect(self._none_toggled)
        self.group.buttonToggled.connect(self._option_toggled)

    def value(self) -> list[str] | None:
        return self.ticked() or ([] if self.none.isChecked() else None)

    def restore(self, draft: list[str] | None) -> None:
        for option, row in self.rows.items():
            row.button.setChecked(option in (draft or ()))
        self.none.setChecked(draft == [])

    def _none_toggled(self, checked: bool) -> None:
        if checked:
            self.restore([])
        self.changed.emit()

    def _option_toggled(self, _button: QAbstractButton, checked: bool) -> None:
        if checked:
            self.none.setChecked(False)
