"""Draws the queue. It is a table, because Qt's list view visits every row when it is laid out."""

from PySide6.QtCore import QEvent, QRect, Qt
from PySide6.QtGui import QPainter, QResizeEvent
from PySide6.QtWidgets import (
    QFrame,
    QHeaderView,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
)

from reviewer_app.review.queue.rows import QueueModel, Row
from widgets.chips import chip_size, draw_pill
from widgets.listing import Index
from widgets.theme import colour, font, metrics

_PAD = 7


class _Painter(QStyledItemDelegate):
    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        model = index.model()
        assert isinstance(model, QueueModel)
        row, box = model.row(index.row()), option.rect.adjusted(0, 1, -1, -1)
        painter.save()
        if option.state & QStyle.StateFlag.State_Selected:
            focused = option.state & QStyle.StateFlag.State_HasFocus
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(colour("accent" if focused else "accent_soft"))
            painter.setBrush(colour("accent_soft"))
            painter.drawRoundedRect(box.toRectF().adjusted(0.5, 0.5, -0.5, -0.5), 6, 6)
        line = QRect(box.left() + _PAD, box.top() + _PAD - 2, box.width() - 2 * _PAD, metrics().height() + 2)
        _write(painter, line, row.title, "strong", "text")
        second = line.translated(0, line.height())
        for text, tone in reversed(row.pills):
            width = chip_size(text).width() - 6
            draw_pill(
                painter, QRect(second.right() - width, second.top(), width, second.height()), text, tone
            )
            second.setRight(second.right() - width - 2)
        _write(painter, second, row.aside, "small", "muted")
        _write_text(painter, line.translated(0, 2 * line.height()), row)
        painter.restore()


def _write(painter: QPainter, box: QRect, text: str, kind: str, tone: str, *, tail: bool = False) -> int:
    cut = Qt.TextElideMode.ElideLeft if tail else Qt.TextElideMode.ElideRight
    shown = metrics(kind).elidedText(text[:300], cut, box.width())
    painter.setFont(font(kind))
    painter.setPen(colour(tone))
    painter.drawText(box, Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextSingleLine, shown)
    return metrics(kind).horizontalAdvance(shown)


def _write_text(painter: QPainter, box: QRect, row: Row) -> None:
    match, after = row.match
    if not match:
        _write(painter, box, row.text + after, "small", "muted")
        return
    lead = QRect(box.left(), box.top(), box.width() // 4, box.height())
    box.setLeft(box.left() + _write(painter, lead, row.text, "small", "muted", tail=True))
    box.setLeft(box.left() + _write(painter, box, match, "caption", "evidence"))
    _write(painter, box, after, "small", "muted")


class QueueView(QTableView):
    def __init__(self, model: QueueModel) -> None:
        super().__init__(showGrid=False)
        self.setObjectName("queue")
        self.setAccessibleName("Queue")
        self.setModel(model)
        self.setItemDelegate(_Painter(self))
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setTabKeyNavigation(False)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.horizontalHeader().hide()
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.verticalHeader().hide()
        self._fit_rows()

    def keyboardSearch(self, search: str) -> None:
        """Letters are the window's shortcuts."""

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.scrollTo(self.currentIndex())

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.StyleChange:
            self._fit_rows()

    def _fit_rows(self) -> None:
        self.verticalHeader().setDefaultSectionSize(3 * (metrics().height() + 2) + 2 * _PAD - 2)
