"""The items or answers that a spreadsheet would give, with one item shown as a reviewer would see it."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSplitter, QStackedWidget

from task_packs.importers.spreadsheets.preview import Preview
from task_packs.model.anchors import evidence_anchor
from task_packs.model.entries import Entry
from task_packs.model.forms import (
    FREE_TEXT,
    Choice,
    ChoiceSet,
    Field,
    Figure,
    Grid,
    label_with_unit,
    show_answer,
    show_tolerance,
    show_value,
)
from task_packs.model.wording import counted, shortened
from widgets.exhibits.item_view import ItemView
from widgets.listing import Listing, Shown
from widgets.parts import STRETCH, column, empty_state, frame, label, row, scrolled


class Understood(QStackedWidget):
    def __init__(self) -> None:
        super().__init__()
        self._entries: list[Entry] = []
        self.items = Listing("Items", ("Id", "Task", "Tier", "Key", "Model answers", "Exhibits"))
        self.answers = Listing("Model answers", ("Id", "Model", "Score", "Answer"))
        self.item, self.key = ItemView(diagnostics=False), label(wrap=True)
        self.items.chosen.connect(self._show_item)
        key = scrolled(frame(column(label("Key", "caption"), self.key, STRETCH), ""))
        below = row(self.item, key, spacing=14, margin=10)
        below.setStretch(0, 2)
        below.setStretch(1, 1)
        self._both = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False)
        self._both.addWidget(self.items)
        self._both.addWidget(frame(below))
        self._both.setSizes([150, 400])
        self._nothing = empty_state(
            "Nothing to show yet", "The items or answers appear here once the file can be read."
        )
        for page in (self._both, self.answers, self._nothing):
            self.addWidget(page)

    def show_preview(self, seen: Preview) -> None:
        place = min((*self.items.selected(), 0)[0], len(seen.entries) - 1)
        self._entries = seen.entries
        if seen.items:
            self.setCurrentWidget(self._both)
            self.items.show_rows([_item_row(entry) for entry in seen.entries])
            self.items.select(place)
        else:
            self.setCurrentWidget(self.answers if seen.entries else self._nothing)
            self.answers.show_rows([_answer_row(entry) for entry in seen.entries])

    def _show_item(self) -> None:
        for at in self.items.selected()[:1]:
            instance, key = self._entries[at].instance, self._entries[at].key
            self.item.show_item(instance, instance.exhibits)
            places = key.planted.evidence if key.planted else ()
            anchors = [a for place in places if (a := evidence_anchor(place, instance, instance.exhibits))]
            self.item.show_marks([(anchor, "evidence") for anchor in anchors])
            self.item.reveal(*anchors)
            self.key.setText(_key_words(self._entries[at]))


def _item_row(entry: Entry) -> tuple[Shown, ...]:
    instance, key = entry.instance, entry.key
    answer = "; ".join(show_value(f, key.answer[f.id]) for f in instance.form if f.id in key.answer)
    exhibits = ", ".join(f"{e.title} ({type(e).__name__.lower()})" for e in instance.exhibits)
    return instance.name, instance.task, key.tier, answer, len(entry.attempts) or None, exhibits


def _answer_row(entry: Entry) -> tuple[Shown, ...]:
    attempt, verdicts = entry.attempts[0].attempt, entry.attempts[0].verdicts
    score = verdicts[0].outcome.label if verdicts else "To be marked"
    return entry.instance.name, attempt.taker.label, score, show_answer(FREE_TEXT, attempt.answer)


def _key_words(entry: Entry) -> str:
    key = entry.key
    shown = (
        (field, shortened(show_value(field, key.answer.get(field.id)), 300)) for field in entry.instance.form
    )
    parts = [f"{label_with_unit(field)}: {value or '(blank)'}\n{_marking(field)}" for field, value in shown]
    facts = {
        "Planted": key.planted and key.planted.label,
        "Time allowed": key.minutes and f"{key.minutes:g} min",
    } | key.metadata
    parts.append("\n".join(f"{name}: {shortened(value, 100)}" for name, value in facts.items() if value))
    return "\n\n".join(parts)


def _marking(field: Field) -> str:
    if isinstance(field, Figure | Grid):
        return f"{'A figure' if isinstance(field, Figure) else 'Figures'}, {show_tolerance(field)}"
    if isinstance(field, Choice | ChoiceSet):
        return f"{'One' if isinstance(field, Choice) else 'Any'} of {counted(len(field.options), 'choice')}"
    return "Text that must match" if field.marked_by == "match" else "Text, marked by a person"
