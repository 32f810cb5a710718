"""What a model is told. It is built from the instance alone, so no key can reach it."""

from task_packs.harness.exhibit_files import csv_text, handed_over
from task_packs.harness.settings import Harness, resource
from task_packs.model.exhibits import Prose, Table
from task_packs.model.forms import (
    AnswerForm,
    Choice,
    ChoiceSet,
    Field,
    Figure,
    Grid,
    Text,
    show_tolerance,
)
from task_packs.model.instances import Instance

WHOLE_ROWS, PREVIEW_ROWS = 200, 20
LAST_ROUND = "This is the last round, and tools are off. Give your final answer now."
_ROLE = (
    "You are answering one question from an insurance benchmark. Work from the material that you are given."
)


def system_prompt(instance: Instance, harness: Harness, *tool_notes: str) -> str:
    """Only the closing notes on tools differ between deliveries."""
    # An item with an environment is answered from its carrier's manual, not by actuarial methods.
    methods = resource("methods") if harness.methods and not instance.environment else ""
    return _joined(_ROLE, methods, resource("rules") if harness.rules else "", *tool_notes)


def item_prompt(instance: Instance, with_files: bool) -> str:
    exhibits = (_exhibit(name, part, with_files) for name, part in handed_over(instance).items())
    opening = instance.opening if instance.opening != instance.question else ""
    return _joined(instance.question, opening, *exhibits, answer_shape(instance.form))


def is_free_text(form: AnswerForm) -> bool:
    return len(form) == 1 and isinstance(form[0], Text)


def answer_shape(form: AnswerForm) -> str:
    """Names and kinds, with no example: a weak model copies an example's values."""
    if is_free_text(form):
        return "# Your answer\n\nGive your final answer as plain text."
    heading = "# Your answer\n\nGive your final answer as one JSON object, with these fields and no others."
    return _joined(heading, "\n".join(map(_field, form)))


def repair_request(form: AnswerForm, fault: str) -> str:
    request = f"Your answer could not be read. {fault} Restate it, changing nothing and with no other text."
    return _joined(request, answer_shape(form))


def _exhibit(name: str, part: Prose | Table, with_files: bool) -> str:
    heading = f"# Exhibit: {part.title}" + (f" (file {name})" if with_files else "")
    if isinstance(part, Prose):
        return _joined(heading, part.text)
    notes = [part.note]
    if fractions := [column.title for column in part.columns if column.kind == "percent"]:
        notes.append(f"Held as fractions, so 0.05 is 5%: {'; '.join(fractions)}.")
    rows = part.rows
    if with_files and len(rows) > WHOLE_ROWS:
        notes.append(f"These are the first {PREVIEW_ROWS} rows. The file has all {len(rows):,}.")
        rows = rows[:PREVIEW_ROWS]
    return _joined(heading, *notes, f"```csv\n{csv_text(part, rows)}```")


def _field(field: Field) -> str:
    line = f"- `{field.id}` ({field.label}): {_kind(field)}."
    if field.when:
        line += f" Needed only when `{field.when.field}` is {' or '.join(field.when.options)}."
    if not field.scored:
        line += " Optional."
    options = field.options if isinstance(field, Choice | ChoiceSet) else ()
    meanings = (f"  - `{o.id}`: {o.label}" + (f". {o.definition}" if o.definition else "") for o in options)
    return "\n".join([line, *meanings])


def _kind(field: Field) -> str:
    match field:
        case Choice():
            return "a string, one of the ids below"
        case ChoiceSet():
            return "a list of the ids below that apply, which may be empty"
        case Figure():
            return f"a number{_measured(field)}"
        case Grid() if len(field.columns) == 1:
            return f"a list of {len(field.rows)} numbers{_measured(field)}, for {'; '.join(field.rows)}"
        case Grid():
            shorter = ", each row one number shorter than the row before" if field.triangular else ""
            return (
                f"a list of rows, each a list of numbers{_measured(field)}{shorter}. "
                f"Rows: {'; '.join(field.rows)}. Columns: {'; '.join(field.columns)}"
            )
        case Text():
            return "a string"


def _measured(field: Figure | Grid) -> str:
    units = {"$": "dollars", "$000": "thousands of dollars", "$m": "millions of dollars"}
    unit = "percent, not as a fraction" if field.unit == "%" else units.get(field.unit, field.unit)
    return (f" in {unit}" if unit else "") + (f" ({show_tolerance(field)})" if field.scored else "")


def _joined(*parts: str) -> str:
    return "\n\n".join(part for part in parts if part)
