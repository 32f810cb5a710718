"""Paints marks in the colours of the current theme."""

from collections.abc import Iterable

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPolygonF

from widgets.charts.marks import SERIES, SERIES_ON_DARK, Dot, Ink, Line, Mark
from widgets.theme import colour, font, is_dark, metrics


def colour_of(ink: Ink, opacity: float = 1) -> QColor:
    series = SERIES_ON_DARK if is_dark() else SERIES
    found = QColor(series[ink % len(series)] if isinstance(ink, int) else colour(ink))
    found.setAlphaF(opacity)
    return found


def paint_marks(painter: QPainter, marks: Iterable[Mark]) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setFont(font("small"))
    small = metrics("small")
    for mark in marks:
        if isinstance(mark, Line):
            pen = QPen(colour_of(mark.ink, mark.opacity), mark.width, c=Qt.PenCapStyle.FlatCap)
            painter.setPen(pen)
            painter.drawLine(QPointF(mark.x1, mark.y1), QPointF(mark.x2, mark.y2))
        elif isinstance(mark, Dot):
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(colour_of(mark.ink))
            painter.drawPolygon(QPolygonF([QPointF(*corner) for corner in mark.corners]))
        else:
            back = small.horizontalAdvance(mark.text) * {"start": 0, "middle": 0.5, "end": 1}[mark.anchor]
            painter.setPen(colour_of(mark.ink))
            painter.drawText(QPointF(mark.x - back, mark.y + small.capHeight() / 2), mark.text)
