"""What each line of the queue says. Lines are read from the workspace only as they come into view."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, Qt

from data_store.review.queue import QueueLine, queue_lines
from data_store.review.reviews import Judgement
from data_store.search.hits import Hit
from data_store.search.places import Place, locate
from data_store.search.terms import Terms
from reviewer_app.window.context import Context
from task_packs.model.wording import counted
from widgets.listing import Index
from widgets.parts import tip

_PAGE = 24
_ROOT = QModelIndex()
JUDGED = {
    Judgement.SOUND: ("✓ Sound", "good"),
    Judgement.FLAWED: ("✕ Flawed", "bad"),
    Judgement.UNSURE: ("? Unsure", "muted"),
}


@dataclass(frozen=True)
class Row:
    title: str
    aside: str
    text: str
    match: tuple[str, str] = ("", "")
    """Words to pick out after `text`, and those that follow them."""
    pills: tuple[tuple[str, str], ...] = ()


class QueueModel(QAbstractTableModel):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self.items: Sequence[int] = ()
        self.hits: Sequence[Hit] = ()
        self._terms = Terms(())
        self._lines: dict[int, QueueLine] = {}
        self._places: dict[int, Place] = {}

    def show_items(self, items: Sequence[int], hits: Sequence[Hit] = (), terms: Terms | None = None) -> None:
        self.beginResetModel()
        self.items, self.hits, self._terms = items, hits, terms or Terms(())
        self._lines, self._places = {}, {}
        self.endResetModel()

    def forget_lines(self) -> None:
        self._lines = {}
        if self.items:
            self.dataChanged.emit(self.index(0, 0), self.index(len(self.items) - 1, 0))

    def line(self, at: int) -> QueueLine:
        if self.items[at] not in self._lines:
            near = self.items[max(at - 4, 0) : at + _PAGE]
            known = self._lines if len(self._lines) < 20 * _PAGE else {}
            self._lines = known | queue_lines(self._context.workspace, near, self._context.person.id)
        return self._lines[self.items[at]]

    def place(self, at: int) -> Place:
        if at not in self._places:
            self._places[at] = locate(self._context.workspace, self.hits[at], self._terms)
        return self._places[at]

    def row(self, at: int) -> Row:
        line = self.line(at)
        title, hidden = line.title or line.task or "Item", self._context.blind and not line.judgement
        if self.hits:
            place = self.place(at)
            return Row(title, f"{place.where} · id {line.name}", place.before, (place.match, place.after))
        flags = line.own_flags if hidden else line.flags
        pills = [JUDGED[line.judgement]] if line.judgement else []
        pills += [(f"⚑ {flags}", "warn")] * bool(flags)
        tier = f"tier {line.tier}" if line.tier and not hidden else ""
        aside = " · ".join(filter(None, (line.task if line.title else "", tier, f"id {line.name}")))
        return Row(title, aside, "" if hidden else _summary(line), pills=tuple(pills))

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.items)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else 1

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        spoken = (
            Qt.ItemDataRole.DisplayRole,
            Qt.ItemDataRole.AccessibleTextRole,
            Qt.ItemDataRole.ToolTipRole,
        )
        if role not in spoken or not index.isValid():
            return None
        row = self.row(index.row())
        parts = (row.title, row.aside, row.text + "".join(row.match), *(text for text, _ in row.pills))
        text = "\n".join(filter(None, parts))
        return tip(text) if role == Qt.ItemDataRole.ToolTipRole else text


def _summary(line: QueueLine) -> str:
    if line.reasons:
        return line.reasons[0]
    if line.scored:
        return f"{line.correct:,} of {line.scored:,} correct"
    return f"{counted(line.attempts, 'attempt')}, unscored" if line.attempts else "No attempts yet"
