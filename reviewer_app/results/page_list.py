"""The pages of results, down the side. Those with nothing to show are dimmed."""

from collections.abc import Mapping

from PySide6.QtCore import QSignalBlocker, QSize, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QListWidget, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from widgets.charts.sheet_model import Index
from widgets.theme import colour, font, metrics

_APPLIES = Qt.ItemDataRole.UserRole


class PageList(QListWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Pages of results")
        self.setStyleSheet("QListWidget { border: none; }")
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setItemDelegate(_Entries(self))

    def sizeHint(self) -> QSize:
        return QSize(12 * metrics().height(), 0)

    def offer(self, pages: Mapping[str, bool], first: str) -> None:
        if not self.count():
            with QSignalBlocker(self):
                self.addItems([*pages])
                self.setCurrentRow([*pages].index(first))
        for at, applies in enumerate(pages.values()):
            self.item(at).setData(_APPLIES, applies)


class _Entries(QStyledItemDelegate):
    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(0, metrics().height() + 14)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        chosen = bool(option.state & QStyle.StateFlag.State_Selected)
        if chosen:
            focused = option.state & QStyle.StateFlag.State_HasFocus
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(colour("accent" if focused else "accent_soft"))
            painter.setBrush(colour("accent_soft"))
            painter.drawRoundedRect(option.rect.toRectF().adjusted(0.5, 0.5, -0.5, -0.5), 6, 6)
        painter.setFont(font("strong" if chosen else "body"))
        painter.setPen(colour("accent" if chosen else "text" if index.data(_APPLIES) else "muted"))
        painter.drawText(option.rect.adjusted(8, 0, 0, 0), Qt.AlignmentFlag.AlignVCenter, index.data())
