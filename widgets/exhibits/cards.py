"""One exhibit on show, under its title."""

from collections.abc import Sequence

from PySide6.QtCore import Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from task_packs.model.anchors import text_anchor
from task_packs.model.exhibits import Prose
from task_packs.model.identity import digest
from task_packs.model.instances import Instance
from task_packs.model.places import Anchor
from widgets.parts import OneLine, column
from widgets.text.passages import Mark, Passage, in_pieces
from widgets.text.view import TextView

Marks = Sequence[tuple[Anchor, str]]
"""Places to highlight, each with its tone: `warn` for flags, `evidence` for what was pointed at."""

_LEAST = 130


class Card(QWidget):
    """Takes the height that its content needs, or scrolls within a fair share."""

    selection_changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.page = self.share = 0
        """The height on show, and the part of it that this card can count on."""
        self.title = OneLine(role="caption")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)

    def selected_anchor(self) -> Anchor | None:
        raise NotImplementedError

    def clear_selection(self) -> None:
        raise NotImplementedError

    def show_marks(self, marks: Marks) -> None:
        raise NotImplementedError

    def reveal(self, anchor: Anchor) -> None:
        raise NotImplementedError

    def fit(self) -> None:
        raise NotImplementedError

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.fit()

    def _want(self, height: int, *, whole: bool = False) -> None:
        """What is `whole`, such as a triangle, is never cut short to make room for its neighbour."""
        self.setMinimumHeight(min(height, max(self.page if whole else self.share, _LEAST)))
        self.setMaximumHeight(height)


class ProseCard(Card):
    """A prose exhibit, or an item's question."""

    def __init__(self) -> None:
        super().__init__()
        self.text = TextView("Question")
        self._holder: Instance | Prose | None = None
        self._hash = ""
        self.setLayout(column(self.title, self.text, spacing=4))
        self.setFocusProxy(self.text)
        self.text.height_changed.connect(self.fit)
        self.text.selection_changed.connect(self.selection_changed)

    def show_text(self, holder: Instance | Prose) -> None:
        prose = holder if isinstance(holder, Prose) else None
        text = holder.text if isinstance(holder, Prose) else holder.shown_question
        self._holder, shown, self._hash = holder, self._hash, prose.hash if prose else digest(text)
        self.title.setText(prose.title.upper() if prose else "")
        self.title.setVisible(bool(prose))
        self.text.setAccessibleName(prose.title if prose else "Question")
        self.text.clear_selection()
        # A guideline that the next item shares stays where the reader left it.
        if shown != self._hash:
            self.text.show_passages(list(in_pieces(Passage(0, text))))

    def prepare(self, text: str) -> None:
        self.text.prepare(in_pieces(Passage(0, text)))

    def selected_anchor(self) -> Anchor | None:
        chosen = self.text.selected()
        return text_anchor(self._holder, chosen[1]) if chosen and self._holder else None

    def clear_selection(self) -> None:
        self.text.clear_selection()

    def show_marks(self, marks: Marks) -> None:
        self.text.show_marks(
            [Mark(0, a.span, tone) for a, tone in marks if a.target_hash == self._hash and a.span]
        )

    def reveal(self, anchor: Anchor) -> None:
        self.text.reveal(0, anchor.span if anchor.target_hash == self._hash else None)

    def fit(self) -> None:
        self._want(
            self.text.content_height + (0 if self.title.isHidden() else self.title.sizeHint().height() + 4)
        )
