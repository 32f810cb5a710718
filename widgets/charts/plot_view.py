"""A plot whose points open the items behind them, by mouse or by keyboard."""

import math

from PySide6.QtCore import QPointF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QToolTip, QWidget

from widgets.charts.blocks import Plot, Point
from widgets.charts.marks import Dot, Mark, plot_marks
from widgets.charts.painting import colour_of, paint_marks
from widgets.parts import tip
from widgets.theme import metrics

_REACH = 14


class PlotView(QWidget):
    opened = Signal(object, str)
    """The stat, and words for it."""

    def __init__(self, plot: Plot, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.plot, self._current = plot, 0
        self._pointed: Point | None = None
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setFixedHeight(metrics().height() * (20 if len(plot.points) < 10 or plot.steps else 26))
        self.setAccessibleName(plot.title)
        self.setAccessibleDescription(". ".join(point.spoken for point in plot.points))

    def marks(self) -> list[Mark]:
        small = metrics("small")
        return plot_marks(self.plot, self.width(), self.height(), small.height(), small.horizontalAdvance)

    def paintEvent(self, event: QPaintEvent) -> None:
        marks = self.marks()
        ringed = self._pointed or (self.plot.points[self._current] if self.hasFocus() else None)
        with QPainter(self) as painter:
            paint_marks(painter, marks)
            painter.setBrush(Qt.BrushStyle.NoBrush)
            for dot in marks:
                if isinstance(dot, Dot) and ringed and dot.point is ringed:
                    painter.setPen(QPen(colour_of(dot.ink), 1.5))
                    painter.drawEllipse(QPointF(dot.x, dot.y), 9, 9)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if (point := self._near(event.position())) is not self._pointed:
            self._pointed = point
            self.setCursor(Qt.CursorShape.PointingHandCursor if point else Qt.CursorShape.ArrowCursor)
            QToolTip.showText(event.globalPosition().toPoint(), tip(point.spoken if point else ""), self)
            self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and (point := self._near(event.position())):
            self._open(point)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Left, Qt.Key.Key_Right):
            step = 1 if event.key() == Qt.Key.Key_Right else -1
            self._current = (self._current + step) % len(self.plot.points)
            self.update()
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._open(self.plot.points[self._current])
        else:
            super().keyPressEvent(event)

    def _open(self, point: Point) -> None:
        self.opened.emit(point.y, f"{point.label}, {point.x.words}" if point.x.words else point.label)

    def _near(self, place: QPointF) -> Point | None:
        dots = [mark for mark in self.marks() if isinstance(mark, Dot) and mark.point]
        distances = [math.dist((dot.x, dot.y), (place.x(), place.y())) for dot in dots]
        return dots[distances.index(min(distances))].point if min(distances) < _REACH else None
