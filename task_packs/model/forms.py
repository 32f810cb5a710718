"""The answer form. It drives the sitter's form, the model's schema and the scorer."""

from typing import Any, Literal

from task_packs.model.exhibits import format_figure
from task_packs.model.identity import Value

Answer = dict[str, Any]
"""By field id: an option's id, a list of them, a figure, rows of figures, or text.

Figures are in the field's unit, so 6.2% is 6.2 where the unit is `%`.
"""


class When(Value, frozen=True):
    """A field is needed only when another field holds one of these options."""

    field: str
    options: tuple[str, ...]


class Option(Value, frozen=True):
    id: str
    label: str
    definition: str = ""


class Tolerance(Value, frozen=True):
    """A figure may miss by the larger of the two; with neither it must be exact."""

    relative: float = 0.0
    absolute: float = 0.0

    def around(self, key: float) -> float:
        return max(self.relative * abs(key), self.absolute)


class _Field(Value, frozen=True, kw_only=True, tag_field="kind"):
    id: str
    label: str
    when: When | None = None
    scored: bool = True
    """An unscored field is recorded and optional."""

    def applies(self, answer: Answer) -> bool:
        return self.when is None or answer.get(self.when.field) in self.when.options


class Choice(_Field, frozen=True, kw_only=True, tag="choice"):
    options: tuple[Option, ...]


class ChoiceSet(_Field, frozen=True, kw_only=True, tag="set"):
    options: tuple[Option, ...]


class Figure(_Field, frozen=True, kw_only=True, tag="figure"):
    unit: str = ""
    """`$`, `$000`, `$m`, `%`, any other word, or nothing for a plain factor."""
    decimals: int | None = None
    tolerance: Tolerance = Tolerance()


class Grid(_Field, frozen=True, kw_only=True, tag="grid"):
    """Rows of figures. A single column is still a list of one-figure rows."""

    rows: tuple[str, ...]
    columns: tuple[str, ...]
    triangular: bool = False
    """Each row is one figure shorter than the row above."""
    unit: str = ""
    decimals: int | None = None
    tolerance: Tolerance = Tolerance()

    def width(self, row: int) -> int:
        return len(self.columns) - row if self.triangular else len(self.columns)

    def cell_label(self, row: int, column: int) -> str:
        return self.rows[row] if len(self.columns) == 1 else f"{self.rows[row]}, {self.columns[column]}"


class Text(_Field, frozen=True, kw_only=True, tag="text"):
    marked_by: Literal["match", "reviewer"] = "reviewer"
    """A match ignores case and spacing. Otherwise text that differs from the key waits for a person."""


Field = Choice | ChoiceSet | Figure | Grid | Text
AnswerForm = tuple[Field, ...]

FREE_TEXT: AnswerForm = (Text(id="answer", label="Answer"),)
"""The form of an imported item that states none."""


def is_figure(value: object) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool)


def show_value(field: Field, value: Any) -> str:
    """One value, or one cell of a grid, in the words that the form uses."""
    if value is None or value == "":
        return ""
    if isinstance(value, list | tuple):
        return ", ".join(show_value(field, part) for part in value) or "None"
    if isinstance(field, Choice | ChoiceSet):
        return next((option.label for option in field.options if option.id == value), str(value))
    if isinstance(field, Figure | Grid) and is_figure(value):
        figure = format_figure(value, field.decimals)
        return {"%": f"{figure}%", "$": f"${figure}".replace("$-", "-$")}.get(field.unit, figure)
    return str(value)


def label_with_unit(field: Field) -> str:
    unit = field.unit if isinstance(field, Figure | Grid) else ""
    return f"{field.label}, {unit}" if unit and unit not in ("$", "%") else field.label


def show_answer(form: AnswerForm, answer: Answer) -> str:
    """A line for each field that was answered."""
    given = [(field, show_value(field, answer.get(field.id))) for field in form]
    if len(form) == 1 and label_with_unit(form[0]) == form[0].label:
        return given[0][1]
    return "\n".join(f"{label_with_unit(field)}: {text}" for field, text in given if text)


def show_tolerance(field: Figure | Grid) -> str:
    """Such as "within 0.5% or $500, whichever is larger"."""
    relative, absolute = field.tolerance.relative, field.tolerance.absolute
    amount = format_figure(absolute)
    worded = {"%": f"{amount} point", "$": f"${amount}", "$m": f"${amount}m", "": amount}
    worded["$000"] = f"${format_figure(absolute * 1000)}"
    limits = [f"{relative * 100:g}%"] if relative else []
    if absolute:
        limits.append(worded.get(field.unit, f"{amount} {field.unit}"))
    if len(limits) == 2:
        return f"within {limits[0]} or {limits[1]}, whichever is larger"
    return f"within {limits[0]}" if limits else "exact"
