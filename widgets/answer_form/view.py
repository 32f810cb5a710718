"""Builds the editors that an answer form calls for."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QWidget

from task_packs.model.exhibits import Exhibit
from task_packs.model.figure_slips import Span, span_of
from task_packs.model.forms import (
    Answer,
    AnswerForm,
    Choice,
    ChoiceSet,
    Field,
    Figure,
    Grid,
    Text,
    label_with_unit,
    show_value,
)
from widgets.answer_form.choices import ChoiceEditor, SetEditor
from widgets.answer_form.editor import Editor, TextEditor, wrapped
from widgets.answer_form.figures import FigureEditor
from widgets.answer_form.grid import GridEditor
from widgets.parts import column


class AnswerFormView(QWidget):
    """One item's form. It grows downwards, so it belongs in a scroll area."""

    changed = Signal()

    def __init__(self, form: AnswerForm, exhibits: Sequence[Exhibit] = ()) -> None:
        super().__init__()
        self._form = form
        span = span_of(exhibits) if any(isinstance(field, Figure | Grid) for field in form) else None
        self.editors = {field.id: _editor(field, span) for field in form}
        self._headings = {field.id: wrapped(role="caption") for field in form}
        self.setObjectName("answers")
        self.setLayout(whole := column(spacing=12))
        # What is marked comes first, so that optional tables cannot push it out of sight.
        deciding = {field.when.field for field in form if field.when}
        shown = sorted(form, key=lambda field: not field.scored and field.id not in deciding)
        for field in shown:
            editor = self.editors[field.id]
            editor.changed.connect(self._edited)
            whole.addLayout(column(self._headings[field.id], editor, spacing=4))
        if form:
            self.setFocusProxy(self.editors[shown[0].id])
        self._edited()

    def answer(self) -> Answer:
        """What can be read as it stands. A figure that is unreadable or still in question is left out."""
        values = ((field.id, self.editors[field.id].value()) for field in self._asked())
        return {field: value for field, value in values if value is not None}

    def problems(self) -> list[str]:
        """Text that cannot be read, or has two meanings. A person must settle these before submitting."""
        found = ((field, self.editors[field.id].problem()) for field in self._asked())
        return [f"{field.label}: {problem}" for field, problem in found if problem]

    def missing(self) -> list[str]:
        """The labels of scored fields that are still empty, wholly or in part."""
        return [f.label for f in self._asked() if f.scored and not self.editors[f.id].complete()]

    def draft(self) -> dict[str, Any]:
        return {field: editor.draft() for field, editor in self.editors.items()}

    def restore(self, draft: dict[str, Any]) -> None:
        with QSignalBlocker(self):
            for field in draft.keys() & self.editors.keys():
                self.editors[field].restore(draft[field])

    def _asked(self) -> list[Field]:
        """A choice that is itself hidden calls for no further field."""
        asked, given = [], Answer()
        for field in self._form:
            if field.applies(given):
                asked.append(field)
                given[field.id] = self.editors[field.id].value()
        return asked

    def _edited(self) -> None:
        asked = {field.id for field in self._asked()}
        for field in self._form:
            editor, needed = self.editors[field.id], field.id in asked
            # A model reads every definition before it decides, so a person must be able to as well.
            defines = isinstance(field, Choice | ChoiceSet) and any(o.definition for o in field.options)
            editor.setVisible(needed or defines)
            editor.setEnabled(needed)
            self._headings[field.id].setText(self._heading(field, needed=needed))
        self.changed.emit()

    def _heading(self, field: Field, *, needed: bool) -> str:
        heading = label_with_unit(field)
        # A grid has no placeholder to say so.
        heading += ", %" * (isinstance(field, Grid) and field.unit == "%" and "%" not in heading)
        heading += "" if field.scored else ", optional"
        deciding = next((f for f in self._form if field.when and f.id == field.when.field), None)
        if needed or not (field.when and deciding):
            return heading
        after = field.when.options
        others = [o.id for o in deciding.options if o.id not in after] if isinstance(deciding, Choice) else []
        for words, options in (("only after", after), ("not needed after", others)):
            if 0 < len(options) <= 2:
                return f"{heading}: {words} " + " or ".join(f"“{show_value(deciding, o)}”" for o in options)
        return f"{heading}: only after some of the choices above"


def _editor(field: Field, span: Span | None) -> Editor:
    match field:
        case Choice():
            return ChoiceEditor(field)
        case ChoiceSet():
            return SetEditor(field)
        case Figure():
            return FigureEditor(field, span)
        case Grid():
            return GridEditor(field, span)
        case Text():
            return TextEditor(field)
