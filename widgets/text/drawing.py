"""Lays out and paints one passage."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from PySide6.QtCore import QPoint, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QAbstractTextDocumentLayout, QPainter, QPixmap, QTextCharFormat, QTextCursor

from widgets.chips import chip_size, draw_pill
from widgets.parts import fade_edge
from widgets.text.passages import PREVIEW_LINES, Passage, render
from widgets.text.rendered import Span
from widgets.theme import colour, font, metrics

_GAP, _INDENT, _PADDING, _SLIDER = 10, 11, 8, 10
_WRAPPED = Qt.TextFlag.TextWordWrap | Qt.AlignmentFlag.AlignTop


def estimate(passage: Passage, line: int, per_line: int) -> int:
    lines = PREVIEW_LINES if passage.preview else len(passage.text) // per_line + passage.text.count("\n") + 1
    return _GAP + line * (lines + bool(passage.heading))


@dataclass
class Boxes:
    """Measured from the passage's own top."""

    whole: QRect
    heading: QRect
    body: QRect
    slider: QRect
    link: QRect


class Drawn:
    boxes: Boxes

    def __init__(self, passage: Passage, *, first: bool) -> None:
        self.passage, self._gap = passage, 0 if first or passage.joined else _GAP
        self.page = render(passage)
        self.slid = 0
        """How far a table that is too wide has been moved sideways."""
        self._width = -1
        self._picture: QPixmap | None = None

    def fit(self, width: int) -> Boxes:
        if width == self._width:
            return self.boxes
        passage, line = self.passage, metrics().height() + 5
        pad = _PADDING if passage.shaded else 0
        left, inner = pad + _INDENT * bool(passage.bar), width - 2 * pad - _INDENT * bool(passage.bar)
        heading = QRect(left, self._gap + (0 if passage.joined else pad), inner, 0)
        if passage.heading:
            wrapped = metrics(self._heading_font).boundingRect(QRect(0, 0, inner, 0), _WRAPPED, self._title)
            lines = wrapped.height() // metrics(self._heading_font).height()
            self._tail = QPoint(wrapped.width() + 6, 0)
            if self._tail_width() and (lines > 1 or self._tail.x() + self._tail_width() > inner):
                self._tail = QPoint(0, wrapped.height() + 2)
            heading.setHeight(max(wrapped.height() + 5, self._tail.y() + line))
        body = QRect(left, heading.bottom() + 1, inner, self.page.fit(inner) if passage.text else 0)
        self.overflow = max(round(self.page.document.size().width()) - inner, 0) if passage.text else 0
        self.slid = min(self.slid, self.overflow)
        slider = QRect(left, body.bottom() + 1, inner, _SLIDER if self.overflow > 1 else 0)
        link = QRect(left, slider.bottom() + 1, inner, line if passage.link else 0)
        whole = QRect(0, self._gap, width, max(link.bottom() + 1 + pad - self._gap, 1))
        self._picture = None
        self._width, self.boxes = width, Boxes(whole, heading, body, slider, link)
        return self.boxes

    def slide(self, to: float) -> None:
        self.slid = round(min(max(to, 0), self.overflow))

    def paint_ahead(self, pixel_ratio: float) -> None:
        """Drawing the letters is most of the cost of showing a passage, so it is done beforehand."""
        picture = QPixmap(QSize(self._width, self.boxes.whole.bottom() + 1) * pixel_ratio)
        picture.setDevicePixelRatio(pixel_ratio)
        picture.fill(colour("panel"))
        with QPainter(picture) as painter:
            self.paint(painter, (), None, "")
        self._picture = picture

    def position_at(self, point: QPoint) -> int:
        inside = point - self.boxes.body.topLeft() + QPoint(self.slid, 0)
        return max(self.page.document.documentLayout().hitTest(inside, Qt.HitTestAccuracy.FuzzyHit), 0)

    def caret_box(self, position: int) -> QRect:
        block = self.page.document.findBlock(position)
        line = block.layout().lineForTextPosition(position - block.position()) if self.passage.text else None
        if not line or not line.isValid():
            return self.boxes.whole
        corner = self.page.document.documentLayout().blockBoundingRect(block).topLeft()
        x = line.cursorToX(position - block.position())[0]  # type: ignore[index]
        box = QRectF(corner.x() + x - self.slid, corner.y() + line.y(), 1, line.height())
        return box.toRect().translated(self.boxes.body.topLeft())

    def paint(
        self, painter: QPainter, shading: Sequence[tuple[Span, str]], caret: int | None, backdrop: str
    ) -> None:
        passage, boxes = self.passage, self.boxes
        if self._picture and not (shading or backdrop or self.slid) and caret is None:
            painter.drawPixmap(0, 0, self._picture)
            return
        if backdrop or passage.shaded:
            painter.fillRect(boxes.whole, colour(backdrop or "inset"))
        if passage.bar:
            painter.fillRect(0, boxes.whole.top(), 3, boxes.whole.height(), colour(passage.bar))
        if passage.heading:
            self._paint_heading(painter)
        if passage.text:
            self._paint_body(painter, shading, caret)
        if boxes.slider.height():
            if not (backdrop or passage.shaded):
                self._fade_tables(painter)
            share = boxes.body.width() / (boxes.body.width() + self.overflow)
            thumb = (
                boxes.slider.left() + self.slid * share,
                boxes.slider.top() + 3,
                boxes.body.width() * share,
            )
            painter.fillRect(QRectF(*thumb, 4), colour("faint"))
        if passage.link:
            painter.setFont(font("small"))
            painter.setPen(colour("accent"))
            painter.drawText(boxes.link, Qt.AlignmentFlag.AlignVCenter, passage.link)

    @property
    def _heading_font(self) -> str:
        return "caption" if self.passage.shaded else "small" if self.passage.folded is not None else "strong"

    @property
    def _title(self) -> str:
        return {None: "", True: "▸ ", False: "▾ "}[self.passage.folded] + self.passage.heading

    def _tail_width(self) -> int:
        badge, aside = self.passage.badge, self.passage.aside
        return (chip_size(badge[0]).width() + 4 if badge else 0) + metrics("small").horizontalAdvance(aside)

    def _paint_heading(self, painter: QPainter) -> None:
        box, badge = self.boxes.heading, self.passage.badge
        painter.setFont(font(self._heading_font))
        painter.setPen(colour("text" if self._heading_font == "strong" else "muted"))
        painter.drawText(box.adjusted(0, 2, 0, 0), _WRAPPED, self._title)
        tail = QRect(box.left() + self._tail.x(), box.top() + self._tail.y(), 0, metrics().height() + 4)
        if badge:
            tail.setWidth(chip_size(badge[0]).width())
            draw_pill(painter, tail, *badge)
            tail.translate(tail.width() + 4, 0)
        tail.setRight(box.right())
        painter.setFont(font("small"))
        painter.setPen(colour("muted"))
        painter.drawText(tail, Qt.AlignmentFlag.AlignVCenter, self.passage.aside)

    def _fade_tables(self, painter: QPainter) -> None:
        document, body = self.page.document, self.boxes.body
        for table in document.rootFrame().childFrames():
            box = document.documentLayout().frameBoundingRect(table).toRect()
            if box.right() - self.slid > body.width():
                fade_edge(painter, QRect(body.left(), body.top() + box.top(), body.width(), box.height()))

    def _paint_body(self, painter: QPainter, shading: Iterable[tuple[Span, str]], caret: int | None) -> None:
        context, selections = QAbstractTextDocumentLayout.PaintContext(), []
        for (first, last), name in shading:
            cursor, look = QTextCursor(self.page.document), QTextCharFormat()
            cursor.setPosition(first)
            cursor.setPosition(last, QTextCursor.MoveMode.KeepAnchor)
            look.setBackground(colour(name))
            if name == "warn_soft":
                look.setFontUnderline(True)
                look.setUnderlineColor(colour("flag"))
            selection = QAbstractTextDocumentLayout.Selection()
            selection.cursor, selection.format = cursor, look
            selections.append(selection)
        context.selections = selections
        context.cursorPosition = -1 if caret is None else caret
        painter.save()
        painter.setClipRect(self.boxes.body, Qt.ClipOperation.IntersectClip)
        painter.translate(self.boxes.body.left() - self.slid, self.boxes.body.top())
        context.clip = painter.clipBoundingRect()
        self.page.document.documentLayout().draw(painter, context)
        painter.restore()
