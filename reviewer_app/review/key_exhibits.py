"""What the desk adds to an item's own exhibits: the answer form, the key's working and every answer."""

from collections.abc import Iterator

from data_store.review.dossier import Dossier
from task_packs.model.exhibits import Cell, Column, Exhibit, Prose, Table, format_cell
from task_packs.model.forms import (
    FREE_TEXT,
    Answer,
    AnswerForm,
    Choice,
    ChoiceSet,
    Field,
    Figure,
    Grid,
    is_figure,
    label_with_unit,
    show_answer,
    show_tolerance,
    show_value,
)
from task_packs.model.keys import Key
from task_packs.scoring.compare import FAR, compare

FORM, WORKING, ANSWERS = "@form", "@working", "@answers"


def form_exhibit(form: AnswerForm) -> list[Exhibit]:
    if form == FREE_TEXT:
        return []
    lines: list[str] = []
    for field in form:
        asked = [f"**{label_with_unit(field)}**"]
        if field.when:
            other = next((other for other in form if other.id == field.when.field), field)
            asked.append(f"if {other.label.lower()} is “{show_value(other, list(field.when.options))}”")
        if isinstance(field, Figure | Grid):
            asked.append(show_tolerance(field))
        asked += ["any number of these"] * isinstance(field, ChoiceSet) + ["not scored"] * (not field.scored)
        lines += ("", ", ".join(asked), "")
        for option in field.options if isinstance(field, Choice | ChoiceSet) else ():
            lines.append(f"- {option.label}{': ' * bool(option.definition)}{option.definition}")
    return [Prose(FORM, "Answer form", "\n".join(lines).strip())]


def working_parts(form: AnswerForm, key: Key) -> Iterator[tuple[str, Table | None]]:
    """Each step's words and its table; then the listed errors, and the checks that the item cleared."""
    for number, step in enumerate(key.working, 1):
        yield f"**Step {number}.** {step.text}", step.table
    if key.slips:
        columns = (
            Column("error", "Error"),
            Column("gives", "It gives"),
            Column("distance", "Tolerances from the key", "number", 1),
        )
        rows = tuple(
            (
                slip.label[:1].upper() + slip.label[1:],
                _brief(form, slip.answer),
                _distance(form, slip.answer, key),
            )
            for slip in key.slips
        )
        yield "**What each listed error gives**", Table("slips", "Listed errors", columns, rows)
    if key.margins:
        columns = (Column("check", "Check"), Column("found", "Found"), Column("ratio", "Margin", "number", 2))
        rows = tuple((margin.check, margin.text, margin.ratio) for margin in key.margins)
        words = "**Automatic checks.** A margin under 1 fails, and one just over 1 is thin."
        yield words, Table("margins", "Checks", columns, rows)


def working_exhibit(form: AnswerForm, key: Key) -> list[Exhibit]:
    parts = [
        f"{words}\n\n{_markdown(table)}" if table else words for words, table in working_parts(form, key)
    ]
    return [Prose(WORKING, "Key's working", "\n\n".join(parts))] if parts else []


def answers_exhibit(dossier: Dossier) -> list[Exhibit]:
    if len(dossier.heads) < 2:
        return []
    form, key = dossier.item.instance.form, dossier.item.key
    columns = [Column("taker", "Taker"), Column("verdict", "Verdict")]
    columns += (
        Column(f"field {f.id}", label_with_unit(f), "number", f.decimals)
        if isinstance(f, Figure)
        else Column(f"field {f.id}", label_with_unit(f))
        for f in form
    )
    rows = [("Key", "", *(_cell(field, key.answer) for field in form))] if key.answer else []
    names = dossier.short_names
    for number, head in enumerate(dossier.heads, 1):
        outcome, again = dossier.outcome(head), f", repeat {head.epoch}" * (head.epoch > 1)
        name = names[head.taker.id] + again if len(names) > 1 else f"Repeat {number}"
        rows.append((name, f"{outcome.sign} {outcome.label}", *(_cell(field, head.answer) for field in form)))
    return [Table(ANSWERS, "All answers", tuple(columns), tuple(rows))]


def _cell(field: Field, answer: Answer) -> Cell:
    value = answer.get(field.id)
    return value if isinstance(field, Figure) and is_figure(value) else show_value(field, value)[:500]


def _brief(form: AnswerForm, answer: Answer) -> str:
    given = tuple(field for field in form if field.id in answer)
    if len(given) == 1:
        return show_value(given[0], answer[given[0].id])
    return "; ".join(show_answer(given, answer).splitlines())


def _distance(form: AnswerForm, answer: Answer, key: Key) -> float | None:
    figures = (
        f
        for f in form
        if isinstance(f, Figure | Grid) and f.id in answer and key.answer.get(f.id) is not None
    )
    worst = max((compare(f, answer[f.id], key.answer[f.id]).distance or 0 for f in figures), default=FAR)
    return worst if worst < FAR else None


def _markdown(table: Table) -> str:
    def line(cells: Iterator[str]) -> str:
        return "| " + " | ".join(" ".join(cell.replace("|", "¦").split()) for cell in cells) + " |"

    lines = [line(column.title for column in table.columns), line("---" for _ in table.columns)]
    lines += (line(map(format_cell, row, table.columns)) for row in table.rows)
    return "\n".join(lines) + f"\n\n{table.note}" * bool(table.note)
