"""Shows passages, their marks and the selection. It lays out only what is in view."""

from collections.abc import Iterable, Iterator, Sequence

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QPainter, QPaintEvent

from widgets.text.drawing import Drawn, estimate
from widgets.text.passages import Mark, Passage
from widgets.text.rendered import Span
from widgets.text.scrolling import LazyRows
from widgets.theme import metrics

Point = tuple[int, int]
"""A row, and a position in its document."""

_KEPT = 80
_TALLEST_PICTURE = 2000


class PassageColumn(LazyRows):
    toggled = Signal(int)
    """The `ref` of a passage to fold or unfold."""
    selection_changed = Signal()

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.passages: Sequence[Passage] = ()
        self.caret: Point | None = None
        self.held: Point | None = None
        """The selection's other end."""
        self._marks: Sequence[Mark] = ()
        self._drawn: dict[Passage, Drawn] = {}
        self._prepared: dict[Passage, Drawn] = {}

    def show_passages(self, passages: Sequence[Passage], *, keep: int | None = None) -> None:
        """With `keep`, the passages of that ref stay where they are on the screen."""
        was = next((y for row, y in self.visible_rows() if self.passages[row].ref == keep), 0)
        self.passages, self.heights = passages, self._estimates(passages)
        row = None if keep is None else self.row_of(keep)
        self.caret = self.held = None if row is None else (row, 0)
        if keep is None:
            self._drawn, self._prepared = self._prepared, {}
        self.scroll_to(row or 0, -max(was, 0))

    def add_passages(self, passages: Sequence[Passage]) -> None:
        self.passages, self.heights = [*self.passages, *passages], self.heights + self._estimates(passages)
        self.scroll_to(self.top, self.offset)

    def prepare(self, passages: Iterable[Passage]) -> None:
        """Lays out the first screenful of what will probably be shown next."""
        self._prepared, room = {}, self.viewport().height()
        for row, passage in enumerate(passages):
            drawn = self._prepared[passage] = Drawn(passage, first=row == 0)
            height = drawn.fit(max(self.viewport().width(), 60)).whole.bottom() + 1
            # At a fractional scale a picture would fall between pixels, and blur.
            if height < _TALLEST_PICTURE and self.devicePixelRatioF().is_integer():
                drawn.paint_ahead(self.devicePixelRatioF())
            room -= height
            if room < 0:
                return

    def show_marks(self, marks: Sequence[Mark]) -> None:
        if marks != self._marks:
            self._marks = marks
            self.viewport().update()

    def row_of(self, ref: int, offset: int = 0) -> int | None:
        rows = [row for row, p in enumerate(self.passages) if p.ref == ref and p.start <= offset]
        return max(rows, key=lambda row: self.passages[row].start, default=None)

    def reveal(self, ref: int, span: Span | None) -> None:
        row = self.row_of(ref, span[0] if span else 0)
        if row is None:
            return
        drawn = self.drawn(row)
        position = ((span and drawn.page.drawn_span(span)) or (0, 0))[0]
        top = drawn.caret_box(position).top() if span else 0
        self.scroll_to(row, top - self.viewport().height() // 4)
        self.place_caret((row, position))

    def place_caret(self, point: Point, *, extend: bool = False) -> None:
        self.caret, self.held = point, self.held if extend and self.held else point
        drawn = self.drawn(point[0])
        box = drawn.caret_box(point[1])
        if not drawn.boxes.body.left() <= box.left() <= drawn.boxes.body.right():
            drawn.slide(drawn.slid + box.left() - drawn.boxes.body.center().x())
        self.bring_into_view(point[0], box.top() if point[1] else 0, box.bottom() + 4)
        self.setAccessibleDescription(f"{drawn.passage.heading} {drawn.passage.text[:2000]}")
        self.viewport().update()
        self.selection_changed.emit()

    def clear_selection(self) -> None:
        self.caret = self.held = None
        self.viewport().update()

    def selected(self) -> tuple[int, Span | None] | None:
        """The stored text that is selected, or with only a caret the whole text that it is in."""
        spans = list(self._stored_spans())
        if spans:
            ref = spans[0][0].ref
            within = [span for passage, span in spans if passage.ref == ref]
            return ref, (within[0][0], within[-1][1])
        return (self.passages[self.caret[0]].ref, None) if self.caret else None

    def selected_text(self) -> str:
        """As stored, so that what is copied is what the taker wrote."""
        return "\n".join(p.text[start - p.start : end - p.start] for p, (start, end) in self._stored_spans())

    def drawn(self, row: int) -> Drawn:
        passage = self.passages[row]
        drawn = self._drawn.pop(passage, None) or Drawn(passage, first=row == 0)
        self._drawn[passage] = drawn
        if len(self._drawn) > _KEPT:
            del self._drawn[next(iter(self._drawn))]
        drawn.fit(max(self.viewport().width(), 60))
        return drawn

    def measure(self, row: int) -> int:
        return self.drawn(row).boxes.whole.bottom() + 1

    def paintEvent(self, event: QPaintEvent) -> None:
        current = self.passages[self.caret[0]].ref if self.caret and self.caret == self.held else None
        with QPainter(self.viewport()) as painter:
            painter.setClipRect(event.rect())
            for row, y in self.visible_rows():
                drawn = self.drawn(row)
                marks = [mark for mark in self._marks if mark.ref == drawn.passage.ref]
                spans = ((mark.span and drawn.page.drawn_span(mark.span), mark.tone) for mark in marks)
                shading = [(span, f"{tone}_soft") for span, tone in spans if span]
                # A mark that cannot be drawn on its words, since they are folded away, tints the passage.
                hidden = not shading and (drawn.passage.preview or drawn.passage.folded)
                backdrop = next((f"{mark.tone}_soft" for mark in marks if hidden or not mark.span), "")
                if drawn.passage.bar and drawn.passage.ref == current:
                    backdrop = backdrop or "accent_soft"
                if chosen := self._selected_in(row):
                    shading.append((chosen, "selection"))
                caret = self.caret[1] if self.caret and self.caret[0] == row and self.hasFocus() else None
                painter.save()
                painter.translate(0, y)
                drawn.paint(painter, shading, caret, backdrop)
                painter.restore()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.StyleChange and self._drawn:
            self._drawn, self._prepared = {}, {}
            self.scroll_to(self.top, self.offset)

    def _estimates(self, passages: Sequence[Passage]) -> list[int]:
        line = metrics().height() + 2
        per_line = max(self.viewport().width() // metrics().averageCharWidth(), 20)
        return [estimate(passage, line, per_line) for passage in passages]

    def _selected_in(self, row: int) -> Span | None:
        if not self.caret or not self.held or self.caret == self.held:
            return None
        first, last = sorted((self.caret, self.held))
        if not first[0] <= row <= last[0]:
            return None
        end = last[1] if row == last[0] else self.drawn(row).page.document.characterCount() - 1
        return first[1] if row == first[0] else 0, end

    def _stored_spans(self) -> Iterator[tuple[Passage, Span]]:
        if not self.caret or not self.held:
            return
        first, last = sorted((self.caret[0], self.held[0]))
        for row in range(first, last + 1):
            passage = self.passages[row]
            if first < row < last:
                if passage.text:
                    yield passage, (passage.start, passage.start + len(passage.text))
            elif (chosen := self._selected_in(row)) and (span := self.drawn(row).page.stored_span(*chosen)):
                yield passage, span
